// One partition, or a table that has none: a cell of honeycomb for each bucket or file.

import { clamp } from "../dom.js";
import { size } from "../format.js";
import { fillOf, hasSmallFiles, heaviest, isSkewed, isStray } from "./palette.js";

const LARGEST_RADIUS = 62;
const MARGIN = 12;

export class Comb {
  constructor(grid, pen, width, height) {
    Object.assign(this, { grid, pen });
    const radiusFor = (across) => {
      const rows = Math.ceil(grid.cells / across);
      const wide = (width - 2 * MARGIN) / (Math.sqrt(3) * (across + (rows > 1 ? 0.5 : 0)));
      return Math.min(wide, (height - 2 * MARGIN) / (1.5 * rows + 0.5));
    };
    const choices = Array.from({ length: grid.cells }, (_, i) => i + 1);
    const even = (across) => (grid.cells % across === 0 ? 1.15 : 1);
    this.across = choices.reduce((best, each) =>
      radiusFor(each) * even(each) > radiusFor(best) * even(best) ? each : best,
    );
    this.radius = clamp(radiusFor(this.across), 2, LARGEST_RADIUS);
    const rows = Math.ceil(grid.cells / this.across);
    this.step = Math.sqrt(3) * this.radius;
    this.left = (width - this.step * (this.across + (rows > 1 ? 0.5 : 0))) / 2;
    this.top = (height - this.radius * (1.5 * rows + 0.5)) / 2;
  }

  #centre(column) {
    const row = Math.floor(column / this.across);
    return [
      this.left + this.step * ((column % this.across) + (row % 2 ? 1 : 0.5)),
      this.top + this.radius * (1 + 1.5 * row),
    ];
  }

  box({ column }) {
    const [x, y] = this.#centre(column);
    return { x: x - this.step / 2, y: y - this.radius, width: this.step, height: 2 * this.radius };
  }

  spotAt(x, y) {
    const distances = this.grid.bands[0].cells.map((_, column) => {
      const [centreX, centreY] = this.#centre(column);
      return Math.hypot(x - centreX, y - centreY);
    });
    const nearest = Math.min(...distances);
    return nearest <= this.radius ? { row: 0, column: distances.indexOf(nearest) } : null;
  }

  moved({ column }, down, across) {
    return { row: 0, column: clamp(column + down * this.across + across, 0, this.grid.cells - 1) };
  }

  trace({ column }, grow = 0) {
    const [x, y] = this.#centre(column);
    const radius = this.radius * 0.94 + grow;
    const corner = (i) => [x + radius * Math.sin((i * Math.PI) / 3), y - radius * Math.cos((i * Math.PI) / 3)];
    this.pen.beginPath();
    for (let i = 0; i <= 6; i++) this.pen.arcTo(...corner(i), ...corner(i + 1), i === 0 ? 0 : radius / 8);
    this.pen.closePath();
  }

  /** There is only the one row. */
  traceRows() {
    this.pen.beginPath();
  }

  paint(palette) {
    const { grid, pen } = this;
    const [band] = grid.bands;
    const most = heaviest(grid);
    band.cells.forEach((cell, column) => {
      const [x, y] = this.#centre(column);
      this.trace({ column });
      pen.save();
      pen.fillStyle = fillOf(cell, cell.bytes / most, grid.read !== null, palette);
      if (cell.read > 0 && grid.read.files < grid.totals.files) {
        Object.assign(pen, { shadowColor: palette.glow, shadowBlur: 14 * devicePixelRatio });
      }
      pen.fill();
      const ink = inkOn(pen.fillStyle);
      pen.restore();
      const outline = cell.faulty > 0 ? palette.danger : isSkewed(grid, column) && palette.skew;
      if (outline) Object.assign(pen, { strokeStyle: outline, lineWidth: 3 }).stroke();
      if (hasSmallFiles(grid, band, cell)) {
        pen.beginPath();
        pen.arc(x, y - this.radius * 0.6, Math.min(3.5, this.radius / 5), 0, 2 * Math.PI);
        Object.assign(pen, { strokeStyle: palette.surface, lineWidth: 2, fillStyle: palette.small }).stroke();
        pen.fill();
      }
      if (this.radius >= 15) this.#label(column, cell, ink, palette);
    });
  }

  #label(column, cell, ink, palette) {
    const { grid, pen } = this;
    const [x, y] = this.#centre(column);
    const roomy = this.radius >= 32;
    const name = isStray(grid, column) ? "none" : column * grid.span + (grid.totals.buckets ? 0 : 1);
    Object.assign(pen, { textAlign: "center", fillStyle: ink, font: `600 ${roomy ? 15 : 11}px ${palette.font}` });
    pen.fillText(name, x, roomy ? y - 7 : y);
    pen.font = `11px ${palette.font}`;
    if (roomy) pen.fillText(cell.files === 0 ? "empty" : size(cell.bytes), x, y + 11);
  }
}

/** @param fill as a canvas gives it back: `#rrggbb` */
function inkOn(fill) {
  const [red, green, blue] = fill.match(/\w\w/g).map((digits) => parseInt(digits, 16));
  return 0.3 * red + 0.59 * green + 0.11 * blue > 135 ? "#2a1c05" : "#fff8e8";
}
