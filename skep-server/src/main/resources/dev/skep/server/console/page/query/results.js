import { address, isOver, post } from "../api.js";
import { h, render } from "../dom.js";
import { COMMAND_KEY, count, oneLine } from "../format.js";
import { keys } from "../frame/keys.js";
import { FilesRead } from "../picture/files-read.js";
import { planView } from "../plan/plan-view.js";
import { button, iconButton, openMenu } from "../widget/controls.js";
import { emptyState, problemCard, waitingState } from "../widget/states.js";
import { Tabs } from "../widget/tabs.js";
import { logView } from "./log.js";
import { rowsGrid } from "./rows.js";

const FORMATS = [
  ["csv", "CSV", "for spreadsheets"],
  ["tsv", "TSV", "with tabs"],
  ["json", "JSON", "for programs"],
];
const RESULTS_OFFERED = 200;
const ALL_TABS = ["Rows", "Plan", "Files", "Log"];

const isWorthShowing = ({ columns, planned }) => columns.length > 0 || planned;

/** What a run has given: one statement's rows, plan and files, and the log of them all. */
export class Results {
  #tabs = new Tabs();
  #tools = h("div.result-tools");
  #bar = h("div.tab-bar", { hidden: true }, this.#tabs.strip, this.#tools);
  #banner = h("div.banner");
  #status = null;
  /** The outcome that the reader has picked, or null to follow the latest. */
  #picked = null;
  #shown = {};
  #grid = null;
  /** The tab that was open when the run began. */
  #habit;

  /** `select` takes a range of the script, `propose` a statement, and `enlarge` nothing. */
  constructor(actions) {
    this.actions = actions;
    this.element = h("section.results", { "aria-label": "Results" }, this.#bar, this.#banner, this.#tabs.panel);
    const advice = [
      keys(`${COMMAND_KEY} Enter`),
      " runs the statement at the cursor. Choose a table to see its files.",
    ];
    render(this.#tabs.panel, emptyState("comb", "Results appear here", advice));
  }

  focus() {
    (this.element.querySelector(".grid") ?? this.element.previousElementSibling).focus();
  }

  /** Shows why a run did not start, above what the last one gave. */
  refuse(problem) {
    const cancel = () =>
      post("cancel").then(
        () => render(this.#banner),
        (again) => this.refuse(again),
      );
    render(this.#banner, problemCard(problem, problem.code === "CONFLICT" && button("stop", "Cancel it", cancel)));
  }

  show(status) {
    const isNew = status.run !== this.#status?.run || isOver(this.#status);
    if (isNew) [this.#picked, this.#shown, this.#grid, this.#habit] = [null, {}, null, this.#tabs.chosen];
    this.#status = status;
    const { state, failure, place } = status;
    const goThere = button(null, "Show where", () => this.actions.select(place));
    render(this.#banner, state === "FAILED" && problemCard(failure, goThere));
    this.#bar.hidden = false;
    this.#update();
  }

  #pick(outcome) {
    this.#picked = outcome;
    this.#update(this.#tabs.chosen === "Log" ? "Rows" : this.#tabs.chosen);
  }

  #update(wanted) {
    const status = this.#status;
    const index = this.#picked ?? status.outcomes.findLastIndex(isWorthShowing);
    const outcome = status.outcomes[index];
    const source = { run: status.run, outcome: index };
    const over = isOver(status);
    const changed = index !== this.#shown.index;
    const noRows = outcome?.rows === 0 && !over;
    const stale = changed ? ALL_TABS : noRows !== this.#shown.noRows ? ["Rows", "Log"] : ["Log"];
    const tabs = [
      outcome?.columns.length > 0 && {
        name: "Rows",
        badge: count(outcome.rows) + (outcome.complete ? "" : "+"),
        make: () => (noRows ? waitingState("Waiting for the first rows") : this.#rows(source, outcome)),
      },
      outcome?.planned && { name: "Plan", make: () => planView(source, () => this.#tabs.choose("Files")) },
      outcome?.planned && { name: "Files", make: () => new FilesRead(source, this.actions.propose).element },
      { name: "Log", make: () => logView(status, (picked) => this.#pick(picked), this.actions.select) },
    ];
    this.#tabs.show(tabs.filter(Boolean), wanted ?? this.#bestTab(outcome, changed), stale);
    if (this.#grid && outcome) this.#grid.rows = outcome.rows;
    if (changed || over || outcome?.complete !== this.#shown.complete) this.#showTools(source, outcome);
    this.#shown = { index, noRows, complete: outcome?.complete, planned: outcome?.planned };
  }

  #bestTab(outcome, changed) {
    const { state, outcomes } = this.#status;
    const justPlanned = outcome?.planned && (changed || !this.#shown.planned);
    if (state === "FAILED" && !(outcome === outcomes.at(-1) && outcome?.rows > 0 && !outcome.complete)) return "Log";
    if (justPlanned && /^explain\b/i.test(outcome.sql)) return this.#habit === "Files" ? "Files" : "Plan";
    // A reader who is tuning a query by its plan or its files stays with them.
    if (justPlanned && (this.#habit === "Plan" || this.#habit === "Files")) return this.#habit;
    if (!changed) return this.#tabs.chosen;
    return outcome?.columns.length > 0 ? "Rows" : "Log";
  }

  #rows(source, outcome) {
    this.#grid = rowsGrid(source, outcome.columns);
    this.#grid.rows = outcome.rows;
    const none = outcome.rows === 0 && outcome.complete;
    return h("div.rows", this.#grid.element, none && emptyState("table", "No rows", "The statement gave none."));
  }

  #showTools(source, outcome) {
    const ended = outcome?.complete || isOver(this.#status);
    const download = button("download", outcome?.complete ? "Download" : "Download these", () =>
      openMenu(
        download,
        FORMATS.map(([format, name, use]) =>
          h("a", { href: address("download", { ...source, format }), download: "" }, name, h("small", use)),
        ),
      ),
    );
    download.classList.add("quiet");
    render(
      this.#tools,
      this.#picker(source.outcome),
      outcome?.columns.length > 0 && ended && (outcome.complete || outcome.rows > 0) && download,
      iconButton("expand", "Enlarge the results", this.actions.enlarge),
    );
  }

  #picker(index) {
    const options = this.#status.outcomes
      .map((outcome, i) => ({ outcome, i }))
      .filter(({ outcome, i }) => isWorthShowing(outcome) || i === index)
      .slice(-RESULTS_OFFERED)
      .map(({ outcome, i }) => h("option", { value: i, selected: i === index }, `${i + 1}. ${oneLine(outcome.sql)}`));
    const onchange = (event) => this.#pick(Number(event.target.value));
    return options.length > 1 && h("label.picker", h("select", { "aria-label": "Statement", onchange }, options));
  }
}
