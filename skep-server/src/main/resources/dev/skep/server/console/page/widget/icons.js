import { svg } from "../dom.js";

/** Strokes on a grid of 16 by 16. */
const PATHS = {
  alert: "M8 2.2 14.3 13.3H1.7zM8 6.5v3M8 11.4v.1",
  back: "M13 8H3M7 4 3 8l4 4",
  check: "m3 8.5 3.2 3.2L13 4.8",
  chevron: "m6 4 4 4-4 4",
  clock: "M14 8A6 6 0 1 1 2 8a6 6 0 0 1 12 0M8 4.8V8l2.2 1.4",
  close: "m4 4 8 8M12 4l-8 8",
  code: "M5.5 4.5 2 8l3.5 3.5M10.5 4.5 14 8l-3.5 3.5",
  comb: "m8 1.8 5.4 3.1v6.2L8 14.2l-5.4-3.1V4.9z",
  copy: "M5.5 5.5h8v8h-8zM10.5 5.5v-3h-8v8h3",
  database:
    "M13 4c0 1.1-2.2 2-5 2s-5-.9-5-2 2.2-2 5-2 5 .9 5 2v8c0 1.1-2.2 2-5 2s-5-.9-5-2V4M3 8c0 1.1 2.2 2 5 2s5-.9 5-2",
  download: "M8 2.5v8M4.8 7.5 8 10.7l3.2-3.2M3 13.5h10",
  expand: "M9.5 2.5h4v4M6.5 13.5h-4v-4M13.5 2.5 9.5 6.5M2.5 13.5l4-4",
  folder: "M2 4h4l1.5 1.7H14V13H2z",
  keys: "M1.5 4h13v8h-13zM4 6.7v.1M6.7 6.7v.1M9.3 6.7v.1M12 6.7v.1M5.3 9.5h5.4",
  menu: "M2.5 4h11M2.5 8h11M2.5 12h11",
  plan: "M1.5 2.5h4v3.5h-4zM1.5 10h4v3.5h-4zM10.5 6.2h4v3.6h-4zM5.5 4.2H8v7.6H5.5M8 8h2.5",
  play: "M4.5 2.8v10.4L13 8z",
  playAll: "M2 3.5v9L8 8zM8.5 3.5v9l6-4.5z",
  refresh: "M13.3 9.5A5.5 5.5 0 1 1 12.6 5M13 2v3.3H9.7",
  search: "M11.5 7a4.5 4.5 0 1 1-9 0 4.5 4.5 0 0 1 9 0M10.3 10.3l3.5 3.5",
  stop: "M4 4h8v8H4z",
  table: "M2 3h12v10H2zM2 6.5h12M6.5 6.5V13",
  theme: "M14 8A6 6 0 1 1 2 8a6 6 0 0 1 12 0M8 2v12M8 4.5h3.5M8 7h5M8 9.5h5M8 12h3",
  view: "M1.5 8S4 3.5 8 3.5 14.5 8 14.5 8 12 12.5 8 12.5 1.5 8 1.5 8M9.8 8a1.8 1.8 0 1 1-3.6 0 1.8 1.8 0 0 1 3.6 0",
};

export const icon = (name) =>
  svg("svg", { class: { icon: true, [`icon-${name}`]: true }, viewBox: "0 0 16 16", "aria-hidden": true }, [
    svg("path", { d: PATHS[name] }),
  ]);
