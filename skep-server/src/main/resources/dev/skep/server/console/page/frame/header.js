import { noteDatabase, post, session } from "../api.js";
import { catalog } from "../catalog.js";
import { h, render } from "../dom.js";
import { EDITOR_LINK, tableLink } from "../route.js";
import { iconButton } from "../widget/controls.js";
import { icon } from "../widget/icons.js";
import { toast } from "../widget/states.js";
import { showKeys } from "./keys.js";
import { toggleTheme } from "./theme.js";

export class Header {
  #views = h("nav.views", { "aria-label": "Views" });
  #databases = h("select", { "aria-label": "Current database", onchange: () => this.#use() });
  #lastTable = null;

  constructor() {
    const browse = () => document.body.classList.toggle("browsing");
    this.element = h("header.top", [
      iconButton("menu", "Browse tables", browse, { class: { "narrow-only": true } }),
      h("a.brand", { href: EDITOR_LINK }, h("img", { src: "/console/logo.svg", alt: "" }), h("h1", "Skep")),
      this.#views,
      h("label.picker", { title: "Current database" }, icon("database"), this.#databases),
      h("span.user", session.user, session.readOnly && h("span.badge", "read-only")),
      iconButton("keys", "Keyboard", showKeys, { class: { "wide-only": true } }),
      iconButton("theme", "Light or dark", toggleTheme),
    ]);
    session.addEventListener("database", () => this.#listDatabases());
    catalog.addEventListener("change", () => this.#listDatabases());
    this.#listDatabases();
  }

  /** The last table stays among the views while the editor is shown. */
  showTable(table) {
    const last = (this.#lastTable = table ?? this.#lastTable);
    render(
      this.#views,
      h("a", { href: EDITOR_LINK, "aria-current": !table }, icon("code"), h("span", "Query")),
      last && h("a", { href: tableLink(last), "aria-current": !!table }, icon("comb"), h("span", last.table)),
    );
  }

  async #listDatabases() {
    const names = await catalog.databases().catch(() => []);
    const options = [...new Set([...names, session.database])].map((name) => h("option", name));
    render(this.#databases, options).value = session.database;
  }

  async #use() {
    const database = this.#databases.value;
    try {
      await post("use", { database });
      noteDatabase(database);
    } catch (problem) {
      this.#databases.value = session.database;
      toast(problem.message);
    }
  }
}
