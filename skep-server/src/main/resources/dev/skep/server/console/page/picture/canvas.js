import { clamp, h, render } from "../dom.js";
import { count, counted, size } from "../format.js";
import { Comb } from "./comb.js";
import { Heatmap } from "./heatmap.js";
import { isSkewed, isStray, readPalette } from "./palette.js";

const MOVES = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-10, 0],
  PageDown: [10, 0],
};
const LEAST_DRAG = 8;

/** Draws a grid as a heatmap or a comb, and follows the pointer and the keys over it. A spot is `{row, column}`. */
export class Canvas {
  #canvas = h("canvas");
  #tip = h("div.tip", { role: "status", hidden: true });
  #pen = this.#canvas.getContext("2d");
  #grid;
  #shape;
  #palette;
  /** The drawing without the marks that follow the pointer. */
  #background;
  #spot = null;
  #drag = null;
  #selected = null;

  /** `choose` takes a band, `zoom` a range of partitions, and `back` nothing. */
  constructor(actions) {
    this.actions = actions;
    this.element = h("div.canvas", this.#canvas, this.#tip, {
      role: "application",
      tabindex: 0,
      "aria-label": "The table's files. Arrows move, Enter zooms in and Escape zooms out.",
      onpointerdown: (event) => this.#onDown(event),
      onpointermove: (event) => this.#point(this.#spotAt(event) ?? (this.#drag && this.#spot)),
      onpointerup: (event) => this.#onUp(event),
      onpointerleave: () => this.#point(null),
      onblur: () => this.#point(null),
      onkeydown: (event) => this.#onKey(event),
      ontheme: () => this.#paint(),
    });
    new ResizeObserver(() => this.#paint()).observe(this.element);
  }

  show(grid) {
    this.#grid = grid;
    this.#spot = null;
    this.#paint();
  }

  select(partition) {
    this.#selected = partition;
    if (this.#shape) this.#point(this.#spot);
  }

  #paint() {
    const { clientWidth: width, clientHeight: height } = this.element;
    if (!this.#grid || width === 0 || height === 0) return;
    const pen = this.#pen;
    Object.assign(this.#canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    this.#palette = readPalette(this.element);
    pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(pen, { font: `11px ${this.#palette.font}`, textBaseline: "middle" });
    const Shape = this.#grid.to - this.#grid.from === 1 ? Comb : Heatmap;
    this.#shape = new Shape(this.#grid, pen, width, height);
    this.#shape.paint(this.#palette);
    this.#background = new OffscreenCanvas(this.#canvas.width, this.#canvas.height);
    this.#background.getContext("2d").drawImage(this.#canvas, 0, 0);
    this.#point(this.#spot);
  }

  #spotAt(event) {
    const { left, top } = this.element.getBoundingClientRect();
    return this.#shape.spotAt(event.x - left, event.y - top);
  }

  #point(spot) {
    this.#spot = spot;
    const [pen, shape] = [this.#pen, this.#shape];
    const { clientWidth: width, clientHeight: height } = this.element;
    pen.clearRect(0, 0, width, height);
    pen.drawImage(this.#background, 0, 0, width, height);
    Object.assign(pen, { strokeStyle: this.#palette.ink, lineWidth: 1.5 });
    const selected = this.#grid.bands.findIndex(({ first, last }) => first === this.#selected && last === first);
    const rows = this.#drag && spot && spot.row !== this.#drag.row ? [spot.row, this.#drag.row] : [selected];
    if (rows[0] >= 0) {
      shape.traceRows(Math.min(...rows), Math.max(...rows));
      pen.stroke();
    }
    this.#tip.hidden = !spot;
    if (!spot) return;
    shape.trace(spot, 1);
    pen.stroke();
    render(this.#tip, description(this.#grid, spot));
    const box = shape.box(spot);
    const { offsetWidth, offsetHeight } = this.#tip;
    const below = box.y + box.height + 8;
    this.#tip.style.left = `${clamp(box.x + (box.width - offsetWidth) / 2, 0, width - offsetWidth)}px`;
    this.#tip.style.top = `${below + offsetHeight > height ? Math.max(0, box.y - offsetHeight - 8) : below}px`;
  }

  #onDown(event) {
    const spot = this.#spotAt(event);
    if (!spot || event.button !== 0) return;
    this.#drag = { row: spot.row, y: event.y };
    this.element.setPointerCapture(event.pointerId);
    this.#point(spot);
  }

  #onUp(event) {
    const [drag, spot, { bands }] = [this.#drag, this.#spot, this.#grid];
    this.#drag = null;
    if (!drag || !spot) return;
    if (Math.abs(event.y - drag.y) < LEAST_DRAG || spot.row === drag.row) this.actions.choose(bands[drag.row]);
    else this.actions.zoom(bands[Math.min(drag.row, spot.row)].from, bands[Math.max(drag.row, spot.row)].to);
  }

  #onKey(event) {
    const move = MOVES[event.key];
    if (move) this.#point(this.#spot ? this.#shape.moved(this.#spot, ...move) : { row: 0, column: 0 });
    else if (event.key === "Enter" && this.#spot) this.actions.choose(this.#grid.bands[this.#spot.row]);
    else if (event.key === "Escape") this.actions.back();
    else return;
    event.preventDefault();
  }
}

function columnName(grid, column) {
  if (isStray(grid, column)) return "In no bucket";
  const [noun, base] = grid.totals.buckets > 0 ? ["Bucket", 0] : ["File", 1];
  const first = column * grid.span + base;
  const last = Math.min(first + grid.span, grid.totals.buckets || Infinity) - 1;
  return grid.span === 1 ? `${noun} ${first}` : `${noun}s ${first} to ${last}`;
}

function description(grid, { row, column }) {
  const { from, to, first, last, cells, smallFiles, findings } = grid.bands[row];
  const { bytes, files, read } = cells[column];
  const several = to - from > 1;
  return [
    first && h("b", first),
    several && h("small", `and ${count(to - from - 1)} more, to ${last}`),
    h("p", `${columnName(grid, column)}: ${files === 0 ? "empty" : `${size(bytes)} in ${counted(files, "file")}`}`),
    grid.read &&
      files > 0 &&
      h("p", { class: { lit: read > 0 } }, read > 0 ? `${counted(read, "file")} read` : "Not read"),
    isSkewed(grid, column) && h("p.skew", "Far larger than the other buckets"),
    smallFiles > 0 && h("p.small", several ? `Small files in ${counted(smallFiles, "partition")}` : "Small files"),
    findings > 0 && h("p.finding", counted(findings, "finding")),
  ];
}
