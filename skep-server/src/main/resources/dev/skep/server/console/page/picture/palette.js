import { clamp, h } from "../dom.js";

const RAMP_STEPS = 5;
const HEADROOM = 3;
const NAMES = ["ink", "muted", "line", "sunken", "surface", "honey", "danger", "small", "skew", "shade", "glow"];

/** The style sheet's colours as they are now, light or dark, in a form that a canvas takes. */
export function readPalette(element) {
  const probe = element.appendChild(h("span"));
  const resolve = (name) => {
    probe.style.color = `var(--${name})`;
    return getComputedStyle(probe).color;
  };
  const channels = (name) =>
    resolve(name)
      .match(/[\d.]+/g)
      .map(Number);
  const ramp = (name) => {
    const stops = Array.from({ length: RAMP_STEPS }, (_, step) => channels(`${name}-${step}`));
    return (share) => {
      const place = clamp(share, 0, 1) * (RAMP_STEPS - 1);
      const step = Math.min(RAMP_STEPS - 2, Math.floor(place));
      return `rgb(${stops[step].map((low, i) => low + (stops[step + 1][i] - low) * (place - step)).join(" ")})`;
    };
  };
  const palette = {
    ...Object.fromEntries(NAMES.map((name) => [name, resolve(name)])),
    heat: ramp("heat"),
    unlit: ramp("unlit"),
    font: getComputedStyle(element).fontFamily,
  };
  probe.remove();
  return palette;
}

/** A row's cells are compared by their size in one partition, since the last row may have fewer. */
export const weight = (band, cell) => cell.bytes / (band.to - band.from);

/** The top of the scale. It leaves room above the average, so that an even table is not all at the extreme. */
export function heaviest({ bands }) {
  const weights = bands.flatMap((band) =>
    band.cells.filter(({ files }) => files > 0).map((cell) => weight(band, cell)),
  );
  const average = weights.reduce((sum, each) => sum + each, 0) / Math.max(1, weights.length);
  return weights.reduce((most, each) => Math.max(most, each), Math.max(1, HEADROOM * average));
}

/** The square root keeps small files visible beside a very large one. */
export function fillOf(cell, share, lighting, palette) {
  if (cell.files === 0) return palette.sunken;
  if (!lighting) return palette.heat(Math.sqrt(share));
  return cell.read > 0 ? palette.heat(0.45 + 0.4 * Math.sqrt(share)) : palette.unlit(Math.sqrt(share));
}

export const hasSmallFiles = (grid, band, cell) =>
  band.smallFiles > 0 && (grid.totals.buckets === 0 ? cell.files > 0 : cell.files > (band.to - band.from) * grid.span);

export const isStray = (grid, column) => grid.strays && column === grid.cells - 1;

export const isSkewed = (grid, column) =>
  !isStray(grid, column) && grid.skewed.some((bucket) => Math.floor(bucket / grid.span) === column);
