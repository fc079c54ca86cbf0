import { clamp, h, render } from "../dom.js";
import { count } from "../format.js";
import { Pages } from "./pages.js";
import { problemState } from "./states.js";

const ROW = 28;
const HEADER = 46;
const PADDING = 26;
const WIDTHS = { least: 72, most: 420 };
const MEASURED_ROWS = 100;
/** Browsers lay out nothing much taller, so beyond it a pixel of scrolling passes more than a pixel of rows. */
const MAX_HEIGHT = 15_000_000;

/** A table of any length and width, of which only the cells in view exist. */
export class Grid {
  #window = h("div.grid-window");
  #extent = h("div.grid-extent", this.#window);
  #rows = 0;
  #widths = null;
  #active = { row: 0, column: 0 };
  #top = 0;
  #scrolledTo = 0;

  /** Columns have `name`, and perhaps `type` and `number`. `open` and `copy` take the active row and column. */
  constructor({ label, columns, load, open, copy }) {
    Object.assign(this, { columns, open, copy });
    this.pages = new Pages(
      load,
      () => this.#draw(),
      (problem) => render(this.element, problemState(problem)),
    );
    this.element = h("div.grid", this.#extent, {
      role: "grid",
      tabindex: 0,
      "aria-label": label,
      "aria-colcount": columns.length,
      onscroll: () => this.#onScroll(),
      onkeydown: (event) => this.#onKey(event),
      onclick: (event) => this.#onClick(event),
    });
    new ResizeObserver(() => this.#scrollTo(this.#top)).observe(this.element);
  }

  set rows(rows) {
    if (rows === this.#rows) return;
    this.#rows = rows;
    this.element.setAttribute("aria-rowcount", rows + 1);
    this.#extent.style.height = `${Math.min(MAX_HEIGHT, HEADER + rows * ROW)}px`;
    this.#scrollTo(this.#top);
  }

  /** Pixels of rows for each pixel of scrolling. */
  get #scale() {
    const [all, seen] = [HEADER + this.#rows * ROW, this.element.clientHeight];
    return all <= MAX_HEIGHT ? 1 : (all - seen) / (MAX_HEIGHT - seen);
  }

  get #gutter() {
    return 24 + 7.5 * count(this.#rows).length;
  }

  #scrollTo(top) {
    if (this.element.clientHeight === 0) return;
    this.#top = clamp(top, 0, Math.max(0, HEADER + this.#rows * ROW - this.element.clientHeight));
    this.element.scrollTop = this.#top / this.#scale;
    this.#scrolledTo = this.element.scrollTop;
    this.#draw();
  }

  #onScroll() {
    if (this.element.scrollTop !== this.#scrolledTo) this.#top = this.element.scrollTop * this.#scale;
    this.#scrolledTo = this.element.scrollTop;
    this.#draw();
  }

  #measure() {
    const ruler = new OffscreenCanvas(0, 0).getContext("2d");
    ruler.font = `600 13px ${getComputedStyle(this.element).fontFamily}`;
    const rows = Array.from({ length: Math.min(MEASURED_ROWS, this.#rows) }, (_, row) => this.pages.row(row) ?? []);
    return this.columns.map(({ name, type = "" }, column) => {
      const texts = [name, type.slice(0, 16), ...rows.map((values) => values[column] ?? "")];
      const widest = Math.max(...texts.map((text) => ruler.measureText(text.replace(/\d/g, "0")).width));
      return Math.ceil(clamp(widest + PADDING, WIDTHS.least, WIDTHS.most));
    });
  }

  #draw() {
    const { clientWidth, clientHeight, scrollLeft } = this.element;
    if (clientHeight === 0) return;
    if (!this.#widths && (this.#rows === 0 || this.pages.row(0))) this.#widths = this.#measure();
    if (!this.#widths) return;
    const shown = [];
    let left = this.#gutter;
    this.#widths.forEach((width, column) => {
      const style = { left: `${left - scrollLeft}px`, width: `${width}px` };
      if (left + width > scrollLeft && left < scrollLeft + clientWidth) shown.push({ column, style });
      left += width;
    });
    this.#extent.style.width = `${left}px`;
    const rows = [];
    const end = Math.min(this.#rows, Math.ceil((this.#top + clientHeight - HEADER) / ROW));
    for (let row = Math.floor(this.#top / ROW); row < end; row++) rows.push(this.#row(row, shown));
    render(this.#window, this.#header(shown), rows, {
      style: { width: `${clientWidth}px`, "--gutter": `${this.#gutter}px` },
    });
    this.element.setAttribute("aria-activedescendant", "active-cell");
  }

  #header(shown) {
    const cells = shown.map(({ column, style }) => {
      const { name, type, number } = this.columns[column];
      return h("div.cell", { role: "columnheader", title: `${name} ${type ?? ""}`, class: { number }, style }, [
        h("b", name),
        h("small", type),
        h("span.grip", { onpointerdown: (event) => this.#resize(column, event) }),
      ]);
    });
    return h("div.grid-header", { role: "row" }, cells, h("div.gutter"));
  }

  #row(row, shown) {
    const values = this.pages.row(row);
    const cells = shown.map(({ column, style }) => {
      const [value, active] = [values?.[column], row === this.#active.row && column === this.#active.column];
      return h("div.cell", value === null ? "NULL" : value?.replace(/\r\n?|\n/g, "↵"), {
        role: "gridcell",
        id: active && "active-cell",
        "data-column": column,
        class: { number: this.columns[column].number, null: value === null, active },
        style,
      });
    });
    return h("div.grid-row", cells, h("div.gutter", { role: "rowheader" }, count(row + 1)), {
      role: "row",
      "aria-rowindex": row + 2,
      style: { top: `${HEADER + row * ROW - this.#top}px` },
    });
  }

  #resize(column, start) {
    start.preventDefault();
    const [before, dragging] = [this.#widths[column], new AbortController()];
    const onMove = (event) => {
      this.#widths[column] = Math.max(WIDTHS.least, before + event.x - start.x);
      this.#draw();
    };
    addEventListener("pointermove", onMove, { signal: dragging.signal });
    addEventListener("pointerup", () => dragging.abort(), { once: true });
  }

  #onClick(event) {
    const cell = event.target.closest("[role=gridcell]");
    // A drag selects text, which drawing again would undo.
    if (!cell || (event.detail === 1 && !getSelection().isCollapsed)) return;
    this.#activate(cell.parentElement.ariaRowIndex - 2, Number(cell.dataset.column));
    if (event.detail === 2) this.open(this.#active);
  }

  #onKey(event) {
    if (!this.#widths || this.#rows === 0) return;
    const { row, column } = this.#active;
    const command = event.ctrlKey || event.metaKey;
    const page = Math.floor((this.element.clientHeight - HEADER) / ROW);
    const target = {
      ArrowUp: [command ? 0 : row - 1, column],
      ArrowDown: [command ? Infinity : row + 1, column],
      ArrowLeft: [row, column - 1],
      ArrowRight: [row, column + 1],
      PageUp: [row - page, column],
      PageDown: [row + page, column],
      Home: command ? [0, column] : [row, 0],
      End: command ? [Infinity, column] : [row, Infinity],
    }[event.key];
    if (target) this.#activate(...target);
    else if (event.key === "Enter" && !command) this.open(this.#active);
    else if (event.key === "c" && command && this.copy && getSelection().isCollapsed) this.copy(this.#active);
    else return;
    event.preventDefault();
  }

  #activate(wantedRow, wantedColumn) {
    const [row, column] = [clamp(wantedRow, 0, this.#rows - 1), clamp(wantedColumn, 0, this.columns.length - 1)];
    this.#active = { row, column };
    const { clientWidth, clientHeight, scrollLeft } = this.element;
    const left = this.#widths.slice(0, column).reduce((sum, width) => sum + width, 0);
    this.element.scrollLeft = clamp(scrollLeft, left + this.#widths[column] + this.#gutter - clientWidth, left);
    this.#scrollTo(clamp(this.#top, HEADER + (row + 1) * ROW - clientHeight, row * ROW));
  }
}
