import { follow, get, isOver, post, session } from "../api.js";
import { catalog } from "../catalog.js";
import { h, render } from "../dom.js";
import { Editor } from "../editor/editor.js";
import { COMMAND_KEY, count, duration, percent } from "../format.js";
import { EDITOR_LINK } from "../route.js";
import { button } from "../widget/controls.js";
import { Splitter } from "../widget/splitter.js";
import { toast } from "../widget/states.js";
import { addToHistory, showHistory } from "./history.js";
import { Results } from "./results.js";

const ENDINGS = { FINISHED: "Finished in", FAILED: "Failed after", CANCELLED: "Cancelled after" };

/** The editor, its tools and its results. */
export class Workbench {
  #editor = new Editor(() => this.#results.focus());
  #results = new Results({
    select: (range) => {
      this.#reveal();
      this.#editor.select(range);
    },
    propose: (sql) => this.propose(sql),
    enlarge: () => {
      document.body.classList.remove("browsing");
      this.element.classList.toggle("enlarged");
    },
  });
  #status = h("span.run-status", { role: "status" });
  #progress = h("div.progress", { role: "progressbar", "aria-label": "Progress" });
  #starters = [
    button("play", "Run", () => this.#run(), { class: { primary: true }, title: `${COMMAND_KEY} Enter` }),
    button("playAll", "Run all", () => this.#run({ all: true }), { title: `${COMMAND_KEY} Shift Enter` }),
    button("plan", "Explain", () => this.#run({ explain: true }), { title: `${COMMAND_KEY} E` }),
  ];
  #canceller = button("stop", "Cancel", () => this.#cancel(), { hidden: true, title: `${COMMAND_KEY} .` });
  #busy = false;
  /** Promises the first status of the latest run. */
  #started = null;

  constructor() {
    const history = button("clock", "History", () => showHistory(history, (sql) => this.propose(sql)));
    history.classList.add("quiet");
    const tools = h("div.toolbar", this.#starters, this.#canceller, this.#status, history, this.#progress);
    const splitter = new Splitter(this.#editor.element, { name: "editor", axis: "height", initial: 200, least: 60 });
    this.element = h("div.view.workbench", tools, this.#editor.element, splitter.element, this.#results.element);
    addEventListener("keydown", (event) => this.#onKey(event), { capture: true });
    if (session.run !== null) this.#watch(get("status", { run: session.run }), null);
  }

  focus() {
    this.#editor.focus();
  }

  insert(text) {
    this.#reveal();
    this.#editor.insert(text);
  }

  /** Adds `sql` to the editor, ready to be run. */
  propose(sql) {
    this.#reveal();
    this.#editor.append(sql);
  }

  runNow(sql) {
    this.propose(sql);
    this.#run();
  }

  #reveal() {
    location.hash = EDITOR_LINK;
    this.element.hidden = false;
    this.element.classList.remove("enlarged");
  }

  #onKey(event) {
    if (this.element.hidden || !(event.ctrlKey || event.metaKey) || document.querySelector("dialog")) return;
    if (event.key === "Enter") this.#run({ all: event.shiftKey });
    else if (event.key === "e") this.#run({ explain: true });
    else if (event.key === ".") this.#cancel();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  async #run({ all = false, explain = false } = {}) {
    if (this.#busy) return;
    const { text, selection } = this.#editor;
    this.#editor.closeHints();
    const status = await this.#watch(post("run", {}, { text, selection: all ? null : selection, explain }), text);
    if (!status) return;
    const { from, to } = all ? { from: 0, to: text.length } : selection.from < selection.to ? selection : status.range;
    addToHistory(text.slice(from, to).trim(), status);
  }

  /** Follows a run of `text`, and answers its last status, or null if it could not be started or followed. */
  async #watch(started, text) {
    this.#started = started;
    this.#setBusy(true);
    try {
      const last = await follow(await started, (status) => this.#show(status, text === this.#editor.text));
      if (last.outcomes.some(({ columns }) => columns.length === 0)) catalog.refresh();
      return last;
    } catch (problem) {
      this.#editor.unmark();
      render(this.#status);
      this.#results.refuse(problem);
      return null;
    } finally {
      this.#setBusy(false);
    }
  }

  #setBusy(busy) {
    this.#busy = busy;
    // Unlike `disabled`, this leaves the focus where it is.
    this.#starters.forEach((starter) => (starter.ariaDisabled = busy));
    this.#canceller.hidden = !busy;
    this.#progress.classList.toggle("moving", busy);
    this.#progress.style.setProperty("--done", 0);
  }

  /** @param unchanged whether the editor still has the text that is being run */
  #show(status, unchanged) {
    const { state, statement, statements, progress, millis, range, place, failure } = status;
    const done = (statement + progress) / statements;
    const which = statements > 1 ? `Statement ${count(statement + 1)} of ${count(statements)}` : "Running";
    const words = isOver(status)
      ? `${ENDINGS[state]} ${duration(millis)}`
      : `${state === "PENDING" ? "Queued" : `${which} · ${percent(done)}`} · ${duration(millis)}`;
    render(this.#status, h(`span.dot.${state.toLowerCase()}`), words);
    this.#progress.style.setProperty("--done", done);
    this.#progress.ariaValueNow = Math.round(100 * done);
    this.#editor.unmark();
    if (unchanged && !isOver(status)) this.#editor.mark(range, "running");
    if (unchanged && state === "FAILED") this.#editor.mark(place, "failed", failure.problem);
    this.#results.show(status);
  }

  #cancel() {
    if (this.#busy) this.#started.then(() => post("cancel")).catch(({ message }) => toast(message));
  }
}
