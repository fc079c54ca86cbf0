import { session } from "../api.js";
import { catalog } from "../catalog.js";
import { h, latestOnly, render } from "../dom.js";
import { quoteName } from "../editor/hiveql.js";
import { count } from "../format.js";
import { tableLink } from "../route.js";
import { iconButton, searchBox, searchInput } from "../widget/controls.js";
import { icon } from "../widget/icons.js";
import { problemState } from "../widget/states.js";

/** The search finds the others. */
const TABLES_LISTED = 300;

/** Databases, tables and columns. An entry is `{key, level, name, kind, note, expandable, act}`. */
export class Tree {
  #search = searchInput("Find a table or column", () => this.#update());
  #list = h("div.tree", { role: "tree", "aria-label": "Tables", onkeydown: (event) => this.#onKey(event) });
  #expanded = new Set([session.database]);
  #entries = [];
  #focused = null;
  #marked = null;
  #update = latestOnly(
    () => this.#gather(),
    (entries) => this.#draw(entries),
    (problem) => render(this.#list, problemState(problem, this.#update)),
  );

  /** @param insert puts a name in the editor */
  constructor(insert) {
    this.insert = insert;
    const refresh = iconButton("refresh", "Refresh the list", () => catalog.refresh());
    this.element = h("aside.sidebar", h("div.sidebar-tools", searchBox(this.#search), refresh), this.#list);
    this.#search.addEventListener("keydown", (event) => {
      if (event.key === "ArrowDown") this.#focus(this.#entries[0]);
      else if (event.key === "Enter") this.#entries.find((entry) => entry.level === 2 && entry.act)?.act();
      else return;
      event.preventDefault();
    });
    catalog.addEventListener("change", this.#update);
    session.addEventListener("database", () => this.#expand(session.database, true));
  }

  focusSearch() {
    this.#search.focus();
    this.#search.select();
  }

  mark(table) {
    this.#marked = table && `${table.database}.${table.table}`;
    if (table) this.#expanded.add(table.database);
    this.#update();
  }

  async #gather() {
    const sought = this.#search.value.trim().toLowerCase();
    const databases = await catalog.databases();
    const lists = await Promise.all(
      databases.map((name) => (sought || this.#expanded.has(name) ? catalog.tables(name) : null)),
    );
    const entries = databases.flatMap((name, i) => this.#database(name, lists[i], sought));
    return entries.length > 0 ? entries : [{ key: "", level: 1, name: "Nothing has that name." }];
  }

  #database(name, tables, sought) {
    const own = { key: name, level: 1, name, kind: "database", expandable: true, open: tables !== null };
    if (tables === null) return [own];
    const found = tables.map((table) => this.#table(table, sought)).filter((entries) => entries.length > 0);
    if (sought && found.length === 0) return [];
    const hidden = found.length - TABLES_LISTED;
    const remark = found.length === 0 ? "No tables yet" : hidden > 0 && `${count(hidden)} more: search for one`;
    return [
      { ...own, note: count(found.length) },
      ...found.slice(0, TABLES_LISTED).flat(),
      ...(remark ? [{ key: `${name}.`, level: 2, name: remark }] : []),
    ];
  }

  #table({ database, name, view, columns, partitionColumns }, sought) {
    const key = `${database}.${name}`;
    const named = key.includes(sought);
    const shown = [...columns, ...partitionColumns].filter((column) =>
      named ? this.#expanded.has(key) : column.name.includes(sought),
    );
    if (!named && shown.length === 0) return [];
    const act = () => (location.hash = tableLink({ database, table: name }));
    return [
      { key, level: 2, name, kind: view ? "view" : "table", expandable: true, open: shown.length > 0, act },
      ...shown.map((column) => ({
        key: `${key}.${column.name}`,
        level: 3,
        name: column.name,
        kind: partitionColumns.includes(column) && "folder",
        note: column.type,
        act: () => this.insert(quoteName(column.name)),
      })),
    ];
  }

  #draw(entries) {
    const hadFocus = this.#list.contains(document.activeElement);
    this.#entries = entries;
    const current = entries.find((entry) => entry.key === this.#focused) ?? entries[0];
    const items = entries.map((entry) => this.#item(entry, entry === current));
    render(this.#list, items);
    if (hadFocus) this.#focus(current);
  }

  #item(entry, current) {
    const { key, level, name, kind, note, expandable, open, act } = entry;
    const toggle = (event) => {
      event.stopPropagation();
      this.#focused = key;
      if (expandable) this.#expand(key, !open);
    };
    return h(`div.entry.level-${level}`, [
      {
        role: "treeitem",
        tabindex: current ? 0 : -1,
        title: level === 3 ? `${name} ${note}` : name,
        "aria-level": level,
        "aria-expanded": expandable ? open : null,
        "aria-selected": key === this.#marked,
        class: { remark: !expandable && !act },
        onfocus: () => (this.#focused = key),
        onclick: act ?? toggle,
      },
      expandable && h("span.twisty", { onclick: toggle }, icon("chevron")),
      kind ? icon(kind) : level === 3 && h("span.icon"),
      h("span.name", name),
      note && h("span.note", note),
    ]);
  }

  #expand(key, open) {
    if (open) this.#expanded.add(key);
    else this.#expanded.delete(key);
    this.#update();
  }

  #focus(entry) {
    const item = this.#list.children[this.#entries.indexOf(entry)];
    if (!item) return;
    this.#list.querySelector("[tabindex='0']").tabIndex = -1;
    item.tabIndex = 0;
    item.focus();
  }

  #onKey(event) {
    const entries = this.#entries;
    const at = entries.findIndex((entry) => entry.key === this.#focused);
    if (at < 0 || event.target.role !== "treeitem") return;
    const { key, level, expandable, open, act } = entries[at];
    const parent = entries.findLast((entry, i) => i < at && entry.level < level);
    const action = {
      ArrowDown: () => this.#focus(entries[at + 1]),
      ArrowUp: () => (at === 0 ? this.#search.focus() : this.#focus(entries[at - 1])),
      ArrowRight: () => (open ? this.#focus(entries[at + 1]) : expandable && this.#expand(key, true)),
      ArrowLeft: () => (open ? this.#expand(key, false) : this.#focus(parent)),
      Home: () => this.#focus(entries[0]),
      End: () => this.#focus(entries.at(-1)),
      Enter: act ?? (() => this.#expand(key, !open)),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }
}
