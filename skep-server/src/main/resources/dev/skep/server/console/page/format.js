const whole = new Intl.NumberFormat("en");
const threeDigits = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

export const count = (number) => whole.format(number);

export const counted = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

export function size(bytes) {
  const units = ["B", "kB", "MB", "GB", "TB"];
  const unit = bytes < 1000 ? 0 : Math.min(units.length - 1, Math.floor(Math.log2(bytes * 1.024) / 10));
  return `${threeDigits.format(bytes / 1024 ** unit)} ${units[unit]}`;
}

export function duration(millis) {
  if (millis < 10) return `${Number(millis.toFixed(1))} ms`;
  if (millis < 1000) return `${Math.round(millis)} ms`;
  if (millis < 60_000) return `${(millis / 1000).toFixed(1)} s`;
  return `${Math.floor(millis / 60_000)} min ${Math.floor(millis / 1000) % 60} s`;
}

/** Never rounds a part to all or nothing. */
export function percent(share) {
  if (share > 0 && share < 0.001) return "<0.1%";
  if (share < 1 && share > 0.999) return ">99.9%";
  return `${Number((100 * share).toFixed(share < 0.1 || share > 0.9 ? 1 : 0))}%`;
}

export const moment = (millis) => new Date(millis).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/** `TABLE_NOT_FOUND` as `Table not found`. */
export const sentence = (code) => code[0].toUpperCase() + code.slice(1).toLowerCase().replaceAll("_", " ");

export const oneLine = (text) => text.replace(/\s+/g, " ");

export const COMMAND_KEY = navigator.platform.startsWith("Mac") ? "⌘" : "Ctrl";
