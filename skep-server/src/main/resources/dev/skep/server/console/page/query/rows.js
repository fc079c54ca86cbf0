import { get } from "../api.js";
import { h } from "../dom.js";
import { count } from "../format.js";
import { copy, iconButton, openDialog } from "../widget/controls.js";
import { Grid } from "../widget/grid.js";
import { toast } from "../widget/states.js";

/** Hive calls the columns of `*` by their table too, which says nothing when all have the same. */
function withShortNames(columns) {
  const prefix = /^\w+\./.exec(columns[0].name)?.[0];
  return prefix && columns.every(({ name }) => name.startsWith(prefix))
    ? columns.map((column) => ({ ...column, name: column.name.slice(prefix.length) }))
    : columns;
}

function showRow(row, columns, values) {
  const fields = columns.map(({ name, type }, i) => [
    h("dt", name, h("small", type)),
    h("dd", h("pre", { class: { null: values[i] === null } }, values[i] ?? "NULL"), [
      values[i] !== null && iconButton("copy", `Copy ${name}`, () => copy(values[i])),
    ]),
  ]);
  openDialog(`Row ${count(row + 1)}`, h("dl.fields", fields));
}

/** @param source the `run` and its `outcome` */
export function rowsGrid(source, fullColumns) {
  const columns = withShortNames(fullColumns);
  // The grid has only the start of a long value.
  const withWholeRow = (row, act) => get("row", { ...source, row }).then(act, ({ message }) => toast(message));
  return new Grid({
    label: "Rows",
    columns,
    load: (from, wanted) => get("rows", { ...source, from, count: wanted }),
    open: ({ row }) => withWholeRow(row, (values) => showRow(row, columns, values)),
    copy: ({ row, column }) => withWholeRow(row, (values) => copy(values[column] ?? "NULL")),
  });
}
