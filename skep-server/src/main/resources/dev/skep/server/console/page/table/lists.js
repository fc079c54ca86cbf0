import { get } from "../api.js";
import { debounced, h, latestOnly, render } from "../dom.js";
import { count, counted, size } from "../format.js";
import { filesPanel } from "../picture/details.js";
import { searchBox, searchInput } from "../widget/controls.js";
import { Grid } from "../widget/grid.js";
import { icon } from "../widget/icons.js";
import { emptyState, problemState, waitingState } from "../widget/states.js";

const FILTER_DELAY = 150;
const PARTITION_COLUMNS = [
  { name: "Partition" },
  { name: "Files", number: true },
  { name: "Rows", number: true },
  { name: "Size", number: true },
  { name: "Remarks" },
];

export function columnsView({ columns, partitionColumns }) {
  const rows = [...columns, ...partitionColumns].map((column, i) =>
    h("tr", [
      h("td.position", i + 1),
      h("th", { scope: "row" }, column.name, i >= columns.length && h("span.badge", icon("folder"), "partition")),
      h("td", h("code.cm-type", column.type)),
      h("td", column.comment),
    ]),
  );
  const headings = ["", "Name", "Type", "Comment"].map((name) => h("th", { scope: "col" }, name));
  return h("div.columns", { tabindex: 0 }, h("table", h("thead", h("tr", headings)), h("tbody", rows)));
}

function partitionRow({ first, rows, cells, smallFiles, findings }) {
  const total = (name) => cells.reduce((sum, cell) => sum + cell[name], 0);
  const remarks = [smallFiles > 0 && "small files", findings > 0 && counted(findings, "finding")].filter(Boolean);
  return [first, count(total("files")), rows < 0 ? "" : count(rows), size(total("bytes")), remarks.join(", ")];
}

/** The picture's rows, one for each partition, in words. */
export function partitionsView(id, propose) {
  const caption = h("div.caption");
  const body = h("div.rows", waitingState("Listing the partitions"));
  const side = h("aside.details", { hidden: true });
  const show = ({ filter, found }) => {
    const load = async (from, wanted) =>
      (await get("picture", { ...id, filter, from, to: from + wanted, bands: wanted })).bands.map(partitionRow);
    const open = ({ row }) => {
      const parameters = { ...id, partition: grid.pages.row(row)?.[0] };
      render(side, filesPanel(parameters, found, { propose, close: () => (side.hidden = true) })).hidden = false;
    };
    const grid = new Grid({ label: "Partitions", columns: PARTITION_COLUMNS, load, open });
    grid.rows = found.matched;
    render(caption, counted(found.matched, "partition"));
    render(body, found.matched > 0 ? grid.element : emptyState("folder", "No partitions"));
  };
  const update = latestOnly(
    async (filter) => ({ filter, found: await get("picture", { ...id, filter, bands: 0 }) }),
    show,
    (problem) => render(body, problemState(problem)),
  );
  const input = searchInput(
    "Filter partitions",
    debounced(FILTER_DELAY, () => update(input.value.trim())),
  );
  update("");
  return h(
    "div.picture.partitions",
    h("div.picture-main", h("div.picture-tools", caption, searchBox(input)), body),
    side,
  );
}
