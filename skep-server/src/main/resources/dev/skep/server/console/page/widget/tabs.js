import { h, render } from "../dom.js";

/** A strip of tabs and their panel. A tab is `{name, badge, make}`, and its content is made when it is first chosen. */
export class Tabs {
  strip = h("div.tabs", { role: "tablist", onkeydown: (event) => this.#onKey(event) });
  panel = h("div.panel", { role: "tabpanel" });
  #tabs = [];
  #made = new Map();
  #chosen;

  get chosen() {
    return this.#chosen;
  }

  /** Keeps the content that has been made, but for that of the tabs named in `stale`. */
  show(tabs, wanted = this.#chosen, stale = []) {
    this.#tabs = tabs;
    stale.forEach((name) => this.#made.delete(name));
    this.choose(tabs.some((tab) => tab.name === wanted) ? wanted : tabs[0].name);
  }

  choose(name) {
    const focused = this.strip.contains(document.activeElement);
    const buttons = this.#tabs.map((tab) =>
      h("button", tab.name, tab.badge !== undefined && h("span.badge", tab.badge), {
        role: "tab",
        "aria-selected": tab.name === name,
        tabindex: tab.name === name ? 0 : -1,
        onpointerdown: () => this.choose(tab.name),
        onclick: () => this.choose(tab.name),
      }),
    );
    render(this.strip, buttons);
    if (focused) this.strip.querySelector("[aria-selected=true]").focus();
    this.#chosen = name;
    if (!this.#made.has(name)) this.#made.set(name, this.#tabs.find((tab) => tab.name === name).make());
    if (this.panel.firstChild !== this.#made.get(name))
      render(this.panel, this.#made.get(name), { "aria-label": name });
  }

  #onKey(event) {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (!step) return;
    const position = this.#tabs.findIndex((tab) => tab.name === this.#chosen);
    this.choose(this.#tabs.at((position + step) % this.#tabs.length).name);
  }
}
