import { get } from "../api.js";
import { h, render } from "../dom.js";
import { highlighted } from "../editor/hiveql.js";
import { count, counted, duration, percent, size } from "../format.js";
import { savings, tableOf } from "../picture/savings.js";

/** A step that takes this share of the time stands out. */
const HOT = 0.3;
const ROWS_READ = /^rows read after skipping by statistics: (\d+)/;
const NOTHING_DROPPED = /^dropped by run-time filters: 0 splits, then 0 rows/;

export const stepsOf = (step) => [step, ...step.inputs.flatMap(stepsOf)];

function measuresView({ rows, nanos, peakBytes }, total) {
  const share = total === 0 ? 0 : nanos / total;
  return [
    h("div.measures", h("span", counted(rows, "row")), peakBytes > 0 && h("span", size(peakBytes)), [
      h("span.time", { title: `${percent(share)} of the time` }, duration(nanos / 1e6)),
    ]),
    h("div.meter", { class: { hot: share >= HOT }, style: { "--share": share } }),
  ];
}

function detailView(detail) {
  const read = ROWS_READ.exec(detail);
  const [label, value] = read ? ["rows decoded", count(Number(read[1]))] : detail.split(/: (.*)/s);
  return !NOTHING_DROPPED.test(detail) && h("p.detail", { title: detail }, h("span", label), " ", value);
}

/** What was read is known at once. What it is a share of takes a listing of the whole table. */
function pruningView(scan, { source, showFiles }) {
  const element = h("button.pruning", { onclick: showFiles, title: "Show these files" }, [
    h("span.saved", `${counted(scan.files, "file")}, ${size(scan.bytes)}`),
  ]);
  // A plan may have hundreds of scans, so each waits until it is in view.
  const observer = new IntersectionObserver((entries) => {
    if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
    observer.disconnect();
    get("picture", { ...source, ...tableOf(scan), scan: scan.number, bands: 0 }).then(
      (grid) => grid.read.gone === 0 && render(element, savingsView(savings(grid))),
      ({ message }) => (element.title = message),
    );
  });
  observer.observe(element);
  return element;
}

const savingsView = ({ skipped, amounts }) => [
  h("span.saved", skipped > 0 ? `Skips ${percent(skipped)} of the table` : "Reads the whole table"),
  amounts.map(({ name, text, share }) => [
    h("span", name),
    h("span.meter", { style: { "--share": share } }),
    h("span.amount", text),
  ]),
];

/** A step beneath its inputs. An earlier stage's rows arrive as an arrow, straight at the step that takes them. */
export function stepView(step, context) {
  const { name, subject, details, measures, scan, inputs } = step;
  const own = inputs.filter((input) => input.stage === null);
  const arriving = [step, ...inputs].filter(({ stage }) => stage !== null).map(({ stage }) => stage);
  const card = h("div.step", { "data-from": arriving.join(" "), class: { scan: scan !== null } }, [
    h("h3", scan ? h("span", name, " ", h("span.table", scan.table)) : name, [
      inputs.length > own.length && h("small", `from stage ${arriving.map((at) => at + 1).join(", ")}`),
    ]),
    subject && !scan && h("p.subject", { title: subject }, highlighted(subject)),
    details.map(detailView),
    scan && pruningView(scan, context),
    measures && measuresView(measures, context.nanos),
  ]);
  return h("div.flow", own.length > 0 && h("div.inputs", ...own.map((input) => stepView(input, context))), card);
}
