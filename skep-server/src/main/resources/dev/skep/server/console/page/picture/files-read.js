import { get } from "../api.js";
import { h, render } from "../dom.js";
import { stepsOf } from "../plan/steps.js";
import { emptyState, problemState, waitingState } from "../widget/states.js";
import { Picture } from "./picture.js";
import { tableOf } from "./savings.js";

/** The tables that a statement read, one at a time, with its files lit. */
export class FilesRead {
  element = h("div.files-read", waitingState("Finding the files"));

  /** @param source the `run` and its `outcome` */
  constructor(source, propose) {
    Object.assign(this, { source, propose });
    get("plans", source).then(
      (plans) => this.#start(plans),
      (problem) => render(this.element, problemState(problem)),
    );
  }

  #start(plans) {
    const scans = plans.flatMap(({ stages }) => stages.flatMap(({ root }) => stepsOf(root))).map(({ scan }) => scan);
    const largestFirst = scans.filter(Boolean).sort((one, other) => other.bytes - one.bytes);
    this.tables = [...new Set(largestFirst.map(({ table }) => table))];
    if (this.tables.length > 0) this.#show(this.tables[0]);
    else render(this.element, emptyState("comb", "No files were scanned", "The statement needed no table's rows."));
  }

  #show(chosen) {
    const options = this.tables.map((table) => h("option", { selected: table === chosen }, table));
    const onchange = (event) => {
      this.#show(event.target.value);
      this.element.querySelector("select").focus();
    };
    const lead = h("label.picker", h("select", { "aria-label": "Table", onchange }, options));
    const picture = new Picture(tableOf({ table: chosen }), { reads: this.source, propose: this.propose, lead });
    render(this.element, picture.element);
  }
}
