// Partitions down, buckets across, with the totals of each in the margins.

import { clamp } from "../dom.js";
import { size } from "../format.js";
import { fillOf, hasSmallFiles, heaviest, isSkewed, isStray, weight } from "./palette.js";

const TOP = 52;
const BOTTOM = 8;
const MARKS = 30;
const ROW = { least: 3, most: 34 };
const WIDEST_CELL = 220;
const LINE = 15;
const MOST_GLOWING = 200;

export const bandsThatFit = (height) => Math.max(20, Math.floor((height - TOP - BOTTOM) / ROW.least));

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

function shortened(pen, text, width) {
  let kept = text.length;
  const cut = () => (kept === text.length ? text : `…${text.slice(-kept)}`);
  while (kept > 1 && pen.measureText(cut()).width > width) kept = Math.floor(kept * 0.9);
  return cut();
}

export class Heatmap {
  constructor(grid, pen, width, height) {
    Object.assign(this, { grid, pen });
    const widest = Math.max(...grid.bands.map(({ first }) => pen.measureText(first).width));
    const margin = width < 520 ? 0 : 128;
    this.left = Math.round(Math.min(widest + 4, width * 0.3)) + MARKS;
    this.across = Math.min(WIDEST_CELL, (width - this.left - margin - 4) / grid.cells);
    this.down = clamp((height - TOP - BOTTOM) / grid.bands.length, 1, ROW.most);
    this.right = margin && this.left + this.across * grid.cells + 12;
  }

  box({ row, column }) {
    const gap = Math.min(this.across, this.down) >= 14 ? 3 : 1;
    const span = (start, step, i, space) => {
      const from = Math.round(start + step * i);
      return [from, Math.max(1, Math.round(start + step * (i + 1)) - from - space)];
    };
    const [x, width] = span(this.left, this.across, column, this.across >= 4 ? gap : 0);
    const [y, height] = span(TOP, this.down, row, this.down >= 4 ? gap : 0);
    return { x, y, width, height };
  }

  spotAt(x, y) {
    const row = Math.floor((y - TOP) / this.down);
    const column = clamp(Math.floor((x - this.left) / this.across), 0, this.grid.cells - 1);
    return row >= 0 && row < this.grid.bands.length ? { row, column } : null;
  }

  moved({ row, column }, down, across) {
    return {
      row: clamp(row + down, 0, this.grid.bands.length - 1),
      column: clamp(column + across, 0, this.grid.cells - 1),
    };
  }

  trace(spot, grow = 0) {
    const { x, y, width, height } = this.box(spot);
    this.pen.beginPath();
    const radius = Math.min(4, Math.floor(Math.min(width, height) / 4));
    this.pen.roundRect(x - grow, y - grow, width + 2 * grow, height + 2 * grow, radius + grow);
  }

  /** The outline of some whole rows. */
  traceRows(first, last) {
    this.pen.beginPath();
    const height = (last - first + 1) * this.down;
    this.pen.roundRect(this.left - 3, TOP + first * this.down - 2.5, this.across * this.grid.cells + 4, height + 3, 4);
  }

  paint(palette) {
    this.#paintCells(palette);
    this.#paintColumns(palette);
    this.#paintRows(palette);
  }

  #paintCells(palette) {
    const { grid, pen } = this;
    const most = heaviest(grid);
    const spots = grid.bands.flatMap((band, row) => band.cells.map((cell, column) => ({ row, column, band, cell })));
    const lit = spots.filter(({ cell }) => cell.read > 0);
    const fill = (spot, grow = 0) => {
      const { x, y, width, height } = this.box(spot);
      pen.fillStyle = fillOf(spot.cell, weight(spot.band, spot.cell) / most, grid.read !== null, palette);
      if (grow === 0 && Math.min(width, height) < 4) return pen.fillRect(x, y, width, height);
      this.trace(spot, grow);
      pen.fill();
    };
    spots.forEach((spot) => fill(spot));
    if (lit.length <= MOST_GLOWING && lit.length < spots.length / 2) {
      // A few thin cells would be lost among the rest.
      const grow = this.down < 6 ? 1 : 0;
      pen.save();
      Object.assign(pen, { shadowColor: palette.glow, shadowBlur: 12 * devicePixelRatio });
      lit.forEach((spot) => fill(spot, grow));
      pen.restore();
      lit.forEach((spot) => fill(spot, grow));
    }
    spots.forEach((spot) => this.#mark(spot, palette));
  }

  #mark(spot, palette) {
    if (spot.cell.faulty > 0) {
      this.trace(spot);
      Object.assign(this.pen, { strokeStyle: palette.danger, lineWidth: 2 }).stroke();
    }
    if (Math.min(this.down, this.across) >= 9 && hasSmallFiles(this.grid, spot.band, spot.cell)) {
      const { x, y, width, height } = this.box(spot);
      this.#dot(x + width / 2, y + height / 2, 2.5, palette.small, palette.surface);
    }
  }

  #paintColumns(palette) {
    const { grid, pen } = this;
    const totals = grid.bands[0].cells.map((_, column) => sum(grid.bands.map(({ cells }) => cells[column].bytes)));
    const most = Math.max(1, ...totals);
    const every = 2 ** Math.max(0, Math.ceil(Math.log2((6 + 7 * `${grid.cells * grid.span}`.length) / this.across)));
    pen.textAlign = "center";
    totals.forEach((total, column) => {
      const { x, width } = this.box({ row: 0, column });
      const [skewed, stray] = [isSkewed(grid, column), isStray(grid, column)];
      const height = Math.max(1, (26 * total) / most);
      pen.fillStyle = skewed ? palette.skew : palette.shade;
      pen.beginPath();
      pen.roundRect(x, TOP - 21 - height, width, height, [2, 2, 0, 0]);
      pen.fill();
      pen.fillStyle = skewed ? palette.skew : palette.muted;
      const label = stray ? (this.across > 30 ? "none" : "?") : column * grid.span + (grid.totals.buckets ? 0 : 1);
      if (stray || column % every === 0) pen.fillText(label, x + width / 2, TOP - 10);
    });
    Object.assign(pen, { textAlign: "right", fillStyle: palette.muted });
    pen.fillText(grid.totals.buckets > 0 ? "bucket" : "file", this.left - MARKS, TOP - 10);
  }

  #paintRows(palette) {
    const { grid, pen } = this;
    const totals = grid.bands.map(({ cells }) => sum(cells.map(({ bytes }) => bytes)));
    const most = Math.max(1, ...totals);
    const every = this.down >= LINE ? 1 : Math.ceil((LINE + 7) / this.down);
    grid.bands.forEach((band, row) => {
      const { y, height } = this.box({ row, column: 0 });
      const middle = y + height / 2;
      const lit = band.cells.some(({ read }) => read > 0);
      if (row % every === 0) {
        Object.assign(pen, { textAlign: "right", fillStyle: lit && every === 1 ? palette.ink : palette.muted });
        pen.fillText(shortened(pen, band.first, this.left - MARKS), this.left - MARKS, middle);
      }
      if (band.smallFiles > 0) this.#dot(this.left - 9, middle, 3, palette.small);
      if (band.findings > 0) this.#triangle(this.left - 20, middle, palette.danger);
      if (!this.right) return;
      const thickness = Math.min(height, 8);
      const length = Math.max(1, ((every === 1 ? 56 : 104) * totals[row]) / most);
      pen.fillStyle = lit ? palette.honey : palette.shade;
      pen.fillRect(this.right, Math.round(middle - thickness / 2), length, thickness);
      Object.assign(pen, { textAlign: "left", fillStyle: palette.muted });
      if (every === 1) pen.fillText(size(totals[row]), this.right + length + 6, middle);
    });
  }

  #dot(x, y, radius, colour, rim) {
    this.pen.beginPath();
    this.pen.arc(x, y, radius, 0, 2 * Math.PI);
    if (rim) Object.assign(this.pen, { strokeStyle: rim, lineWidth: 2 }).stroke();
    Object.assign(this.pen, { fillStyle: colour }).fill();
  }

  #triangle(x, y, colour) {
    Object.assign(this.pen, { fillStyle: colour }).fill(new Path2D(`M${x} ${y - 4.5}l4.5 8h-9z`));
  }
}
