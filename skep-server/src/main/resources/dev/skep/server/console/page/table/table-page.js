import { follow, get, post } from "../api.js";
import { catalog } from "../catalog.js";
import { h, render } from "../dom.js";
import { highlighted, quoteName } from "../editor/hiveql.js";
import { count, duration, size } from "../format.js";
import { Picture } from "../picture/picture.js";
import { button, copy, iconButton } from "../widget/controls.js";
import { icon } from "../widget/icons.js";
import { emptyState, problemCard, problemState, toast, waitingState } from "../widget/states.js";
import { Tabs } from "../widget/tabs.js";
import { columnsView, partitionsView } from "./lists.js";

const PREVIEW_ROWS = 100;

/** One table or view. */
export class TablePage {
  element = h("div.table-page", waitingState("Opening the table"));
  #tabs = new Tabs();
  #traits = h("div.traits");
  #figures = h("dl.figures");
  #banner = h("div.banner");
  #checker = button("check", "Check", () => (this.#checking ? this.#cancelCheck() : this.#check()), {
    title: "CHECK TABLE reads every value of every file, and changes nothing",
  });
  /** Promises the first status of the check that is running, if one is. */
  #checking = null;
  #picture = null;

  /** @param id its `database` and `table` */
  constructor(id, workbench) {
    Object.assign(this, { id, workbench });
    this.#open();
  }

  async #open() {
    try {
      const table = (await catalog.tables(this.id.database)).find(({ name }) => name === this.id.table);
      if (table) this.#show(table);
      else render(this.element, emptyState("search", "There is no such table", `${this.id.database}.${this.id.table}`));
    } catch (problem) {
      render(
        this.element,
        problemState(problem, () => this.#open()),
      );
    }
  }

  #show(table) {
    const { database, name, view, comment, columns, partitionColumns } = (this.table = table);
    const propose = (sql) => this.workbench.propose(sql);
    const preview = () =>
      this.workbench.runNow(`SELECT * FROM ${quoteName(database)}.${quoteName(name)} LIMIT ${PREVIEW_ROWS}`);
    if (!view) this.#picture = new Picture(this.id, { propose, onLoad: (grid) => this.#describe(grid) });
    const tabs = [
      !view && { name: "Picture", make: () => this.#picture.element },
      { name: "Columns", badge: count(columns.length + partitionColumns.length), make: () => columnsView(table) },
      !view && partitionColumns.length > 0 && { name: "Partitions", make: () => partitionsView(this.id, propose) },
      { name: "Definition", make: () => this.#definition() },
    ];
    this.#tabs.show(tabs.filter(Boolean));
    const refresh = iconButton("refresh", "List the files again", () => this.#picture.load(true));
    render(
      this.element,
      h("header", [
        h("div.title", h("h2", h("span", `${database}.`), name), comment && h("p", comment), this.#traits),
        this.#figures,
      ]),
      h("div.tab-bar", this.#tabs.strip, [
        h("div.result-tools", !view && [refresh, this.#checker], button("play", "Preview rows", preview)),
      ]),
      this.#banner,
      this.#tabs.panel,
    );
    this.#showTraits(null);
  }

  #showTraits(bucketing) {
    const { view, partitionColumns } = this.table;
    const trait = (iconName, words, names) => h("span", icon(iconName), words, names && h("b", names.join(", ")));
    render(
      this.#traits,
      view && trait("view", "view"),
      partitionColumns.length > 0 &&
        trait(
          "folder",
          "partitioned by",
          partitionColumns.map(({ name }) => name),
        ),
      bucketing && trait("comb", `${count(bucketing.count)} buckets by`, bucketing.columns),
      bucketing?.sortedBy.length > 0 &&
        trait(
          "menu",
          "sorted by",
          bucketing.sortedBy.map(({ name }) => name),
        ),
    );
  }

  #describe({ bucketing, totals, partitioned, location }) {
    const figure = (name, value) => h("div", h("dt", name), h("dd", value));
    this.#showTraits(bucketing);
    render(
      this.#figures,
      { title: location },
      partitioned && figure("Partitions", count(totals.partitions)),
      figure("Files", count(totals.files)),
      totals.rows >= 0 && figure("Rows", count(totals.rows)),
      figure("Size", size(totals.bytes)),
    );
  }

  #definition() {
    const element = h("div.definition", { tabindex: 0 }, waitingState("Asking the catalog"));
    get("definition", this.id).then(
      ({ statement }) =>
        render(
          element,
          h("pre", highlighted(statement)),
          button("copy", "Copy", () => copy(statement)),
        ),
      (problem) => render(element, problemState(problem)),
    );
    return element;
  }

  async #check() {
    const label = (iconName, text) => render(this.#checker, icon(iconName), h("span", text));
    render(this.#banner);
    this.#checking = post("check", this.id);
    try {
      const report = ({ millis }) => label("stop", `Cancel the check (${duration(millis)})`);
      const { state, failure } = await follow(await this.#checking, report);
      if (state === "FAILED") throw failure;
      this.#tabs.choose("Picture");
      this.#picture.load();
    } catch (problem) {
      render(this.#banner, problemCard(problem));
    }
    this.#checking = null;
    label("check", "Check");
  }

  #cancelCheck() {
    this.#checking.then(() => post("cancel")).catch(({ message }) => toast(message));
  }
}
