import { get } from "../api.js";
import { clamp, debounced, h, latestOnly, render } from "../dom.js";
import { count, counted, percent, size } from "../format.js";
import { button, searchBox, searchInput } from "../widget/controls.js";
import { emptyState, problemState, waitingState } from "../widget/states.js";
import { Canvas } from "./canvas.js";
import { filesPanel, findingsPanel } from "./details.js";
import { bandsThatFit } from "./heatmap.js";
import { legend } from "./legend.js";
import { savings } from "./savings.js";

const FILTER_DELAY = 150;
/** A zoom keeps at least this many partitions in view. */
const LEAST_ZOOM = 16;

/** A table's files, partitions by buckets, with its filter, zoom, legend and side panel. */
export class Picture {
  #filter = searchInput(
    "Filter partitions",
    debounced(FILTER_DELAY, () => this.#zoomTo([])),
  );
  #search = searchBox(this.#filter);
  #caption = h("div.caption");
  #stage = h("div.picture-stage", waitingState("Listing the table's files"));
  #legend = h("div.legend");
  #side = h("aside.details", { hidden: true });
  #canvas = new Canvas({
    choose: (band) => this.#choose(band),
    zoom: (from, to) => this.#zoomTo([...this.#zooms, { from, to }]),
    back: () => this.#back(),
  });
  /** The ranges of partitions that the reader has zoomed through. */
  #zooms = [];
  #grid = null;
  #partition = null;

  /**
   * @param options.reads the `run` and `outcome` whose files to light, if any
   * @param options.lead an element to begin the toolbar with
   * @param options.onLoad takes each answer of the server
   */
  constructor(table, { reads, propose, lead, onLoad }) {
    Object.assign(this, { propose, onLoad, parameters: { ...table, ...reads } });
    this.#search.hidden = true;
    this.element = h("div.picture", [
      h("div.picture-main", h("div.picture-tools", lead, this.#caption, this.#search), this.#stage, this.#legend),
      this.#side,
    ]);
    const observer = new ResizeObserver(() => {
      if (this.#stage.clientHeight === 0) return;
      observer.disconnect();
      this.load();
    });
    observer.observe(this.#stage);
  }

  load = latestOnly(
    (fresh) =>
      get("picture", {
        ...this.parameters,
        ...this.#zooms.at(-1),
        filter: this.#filter.value.trim(),
        bands: bandsThatFit(this.#stage.clientHeight),
        fresh,
      }),
    (grid) => this.#show(grid),
    (problem) =>
      render(
        this.#stage,
        problemState(problem, () => this.load()),
      ),
  );

  #show(grid) {
    this.#grid = grid;
    this.#search.hidden = grid.totals.partitions < 2;
    render(this.#caption, this.#zooms.length > 0 && button("back", "Zoom out", () => this.#back()), caption(grid));
    const empty = emptiness(grid);
    if (empty) render(this.#stage, empty);
    else if (!this.#canvas.element.isConnected) render(this.#stage, this.#canvas.element);
    if (!empty) this.#canvas.show(grid);
    render(this.#legend, !empty && legend(grid));
    this.#showSide();
    this.onLoad?.(grid);
  }

  #zoomTo(zooms) {
    this.#zooms = zooms;
    this.load();
  }

  #back() {
    if (this.#partition !== null) this.#select(null);
    else if (this.#zooms.length > 0) this.#zoomTo(this.#zooms.slice(0, -1));
  }

  #choose({ from, to, first }) {
    if (to - from === 1) return this.#select(first);
    const length = Math.max(to - from, LEAST_ZOOM);
    const start = clamp(Math.round((from + to - length) / 2), 0, this.#grid.matched - length);
    this.#zoomTo([...this.#zooms, { from: start, to: start + length }]);
  }

  #select(partition) {
    this.#partition = partition;
    this.#showSide();
  }

  #showSide() {
    const [grid, partition] = [this.#grid, this.#partition];
    const actions = { propose: this.propose, close: () => this.#select(null) };
    this.#side.hidden = partition === null && grid.findings === null;
    this.#canvas.select(partition);
    if (partition !== null) render(this.#side, filesPanel({ ...this.parameters, partition }, grid, actions));
    else if (grid.findings) render(this.#side, findingsPanel(grid.findings, actions));
  }
}

function emptiness({ totals, matched }) {
  if (totals.partitions === 0) return emptyState("folder", "No partitions yet", "INSERT or MSCK REPAIR adds them.");
  if (totals.files === 0) return emptyState("comb", "No files yet", "INSERT or LOAD DATA fills the table.");
  return matched === 0 ? emptyState("search", "No partition has that in its name") : null;
}

function caption(grid) {
  const { read, totals, matched, from, to, bands, partitioned } = grid;
  const together = bands[0]?.to - bands[0]?.from;
  const range = to - from < matched ? `${count(from + 1)} to ${count(to)} of ` : "";
  const place =
    partitioned && `${range}${counted(matched, "partition")}${together > 1 ? `, ${count(together)} to a row` : ""}`;
  if (!read) return h("span", place || counted(totals.files, "file"));
  if (read.gone > 0) return h("span", `${counted(read.gone, "file")} that the statement read no longer exist.`);
  const { skipped } = savings(grid);
  return h("span", [
    h("b", `${count(read.files)} of ${counted(totals.files, "file")} read`),
    ` · ${size(read.bytes)} of ${size(totals.bytes)}`,
    skipped > 0 && ` · ${percent(skipped)} skipped`,
    range && ` · ${place}`,
  ]);
}
