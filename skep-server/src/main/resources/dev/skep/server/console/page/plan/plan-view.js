import { get } from "../api.js";
import { clamp, h, render } from "../dom.js";
import { counted, duration, size } from "../format.js";
import { problemState, waitingState } from "../widget/states.js";
import { drawArrows } from "./arrows.js";
import { stepsOf, stepView } from "./steps.js";

/** A wide plan shrinks to fit, for as long as it can be read. */
const SMALLEST_ZOOM = 0.8;

/** The stages from left to right, each in the column before the first stage that reads it. */
function inColumns(stages) {
  const distances = stages.map(() => 0);
  for (let reader = stages.length - 1; reader >= 0; reader--) {
    for (const { stage } of stepsOf(stages[reader].root)) {
      if (stage !== null) distances[stage] = Math.max(distances[stage], distances[reader] + 1);
    }
  }
  const farthest = Math.max(...distances);
  return Array.from({ length: farthest + 1 }, (_, column) =>
    [...stages.keys()].filter((stage) => distances[stage] === farthest - column),
  );
}

const nanosOf = (steps) => steps.reduce((sum, { measures }) => sum + (measures?.nanos ?? 0), 0);

function stageView({ distribution, edge, root }, number, context) {
  const time = context.nanos > 0 && h("span.time", duration(nanosOf(stepsOf(root)) / 1e6));
  return h("section.stage", { "data-stage": number }, [
    h("header", h("b", `Stage ${number + 1}`), h("span", { title: distribution }, distribution), time),
    stepView(root, context),
    h("footer", { class: { last: edge === null }, title: edge }, edge ?? "result"),
  ]);
}

function onePlan({ stages, spilledBytes }, source, showFiles) {
  const steps = stages.flatMap(({ root }) => stepsOf(root));
  const context = { source, showFiles, nanos: nanosOf(steps) };
  const facts = [
    counted(stages.length, "stage"),
    steps.some(({ measures }) => measures) ? `${duration(context.nanos / 1e6)} on all threads` : "no timings",
    spilledBytes > 0 && `${size(spilledBytes)} spilled to disk`,
  ];
  const columns = inColumns(stages).map((column) =>
    h("div.plan-column", ...column.map((number) => stageView(stages[number], number, context))),
  );
  const row = h("div.plan-columns", columns);
  const drawing = h("div.plan", row);
  const observer = new ResizeObserver(() => {
    if (drawing.clientWidth === 0) return;
    row.style.zoom = "";
    row.style.zoom = clamp(drawing.clientWidth / row.offsetWidth, SMALLEST_ZOOM, 1);
    drawArrows(drawing);
  });
  observer.observe(drawing);
  return [h("p.plan-facts", facts.filter(Boolean).join(" · ")), drawing];
}

/** The plans of one `run`'s `outcome`. */
export function planView(source, showFiles) {
  const element = h("div.plans", { tabindex: 0 }, waitingState("Drawing the plan"));
  get("plans", source).then(
    (plans) => render(element, ...plans.map((plan) => onePlan(plan, source, showFiles))),
    (problem) => render(element, problemState(problem)),
  );
  return element;
}
