import { session } from "../api.js";
import { catalog } from "../catalog.js";
import { debounced, h } from "../dom.js";
import { recall, remember, withoutSecrets } from "../store.js";
import { complete } from "./completion.js";
import { learnKeywords, MODE } from "./hiveql.js";

const SAVE_DELAY = 300;
const LETTERS_BEFORE_HINTS = 2;

/** The script being written. Ranges are `{from, to}`, in characters from its start. */
export class Editor {
  element = h("div.editor");
  #draft = `draft.${session.user}`;
  #mirror;
  #mark = null;

  /** @param leave moves the focus out, since Tab indents */
  constructor(leave) {
    this.#mirror = CodeMirror(this.element, {
      value: recall(this.#draft, ""),
      mode: MODE,
      theme: "skep",
      lineNumbers: true,
      matchBrackets: true,
      screenReaderLabel: "HiveQL editor",
      placeholder: "Write HiveQL: one statement, or a script",
      hintOptions: { hint: complete, completeSingle: false, closeCharacters: /[\s()[\]{};:>,.]/ },
      extraKeys: {
        "Ctrl-Space": "autocomplete",
        "Ctrl-/": "toggleComment",
        "Cmd-/": "toggleComment",
        Tab: (mirror) => mirror.execCommand(mirror.somethingSelected() ? "indentMore" : "insertSoftTab"),
        "Shift-Tab": "indentLess",
        Esc: leave,
      },
      tabSize: 2,
    });
    const save = () => remember(this.#draft, withoutSecrets(this.text));
    addEventListener("pagehide", save);
    this.#mirror.on("changes", debounced(SAVE_DELAY, save));
    this.#mirror.on("changes", () => this.unmark());
    this.#mirror.on("inputRead", (_, change) => this.#offerHints(change));
    new ResizeObserver(() => this.#mirror.refresh()).observe(this.element);
    catalog.words().then(
      ({ keywords }) => {
        learnKeywords(keywords);
        this.#mirror.setOption("mode", MODE);
      },
      () => {},
    );
  }

  #offerHints({ origin, text }) {
    const { string, type } = this.#mirror.getTokenAt(this.#mirror.getCursor());
    if (origin !== "+input" || this.#mirror.state.completionActive || type === "string" || type === "comment") return;
    if (text[0] === "." || (/^[a-z]\w*$/i.test(string) && string.length >= LETTERS_BEFORE_HINTS)) {
      this.#mirror.showHint();
    }
  }

  get text() {
    return this.#mirror.getValue();
  }

  get selection() {
    const [from, to] = ["from", "to"].map((end) => this.#mirror.indexFromPos(this.#mirror.getCursor(end)));
    return { from, to };
  }

  focus() {
    this.#mirror.refresh();
    this.#mirror.focus();
  }

  closeHints() {
    this.#mirror.closeHint();
  }

  insert(text) {
    this.#mirror.replaceSelection(text);
    this.focus();
  }

  /** Adds statements after what is there, and selects them. */
  append(sql) {
    const before = this.text.trimEnd();
    const lastLine = before.slice(before.lastIndexOf("\n") + 1);
    const ended = lastLine.endsWith(";") || lastLine.trimStart().startsWith("--");
    const gap = before === "" ? "" : `${ended ? "" : lastLine.includes("--") ? "\n;" : ";"}\n\n`;
    const added = sql.trimEnd().endsWith(";") ? sql : `${sql};`;
    this.#mirror.replaceRange(gap + added, ...this.#positions({ from: before.length, to: this.text.length }));
    this.select({ from: before.length + gap.length, to: this.text.length });
  }

  select(range) {
    this.focus();
    this.#mirror.setSelection(...this.#positions(range));
  }

  /** Marks the statement that is `running`, or the place that has `failed`, until the text changes. */
  mark(range, kind, message) {
    this.unmark();
    const [from, to] = this.#positions(range);
    const text = this.#mirror.markText(from, to, { className: kind, attributes: message && { title: message } });
    const line = this.#mirror.addLineClass(from.line, "wrap", `${kind}-line`);
    this.#mark = { text, line, kind };
    if (message) this.#mirror.scrollIntoView(from, 40);
  }

  unmark() {
    if (!this.#mark) return;
    this.#mark.text.clear();
    this.#mirror.removeLineClass(this.#mark.line, "wrap", `${this.#mark.kind}-line`);
    this.#mark = null;
  }

  #positions({ from, to }) {
    return [this.#mirror.posFromIndex(from), this.#mirror.posFromIndex(to)];
  }
}
