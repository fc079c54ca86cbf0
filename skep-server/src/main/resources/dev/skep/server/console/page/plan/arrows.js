import { svg } from "../dom.js";

const HEAD = 4;
const CORNER = 9;
/** How far before the stage that it enters a line turns, so that different stages' lines keep apart. */
const LANES = [16, 10, 22];

/** Draws a line from each stage's foot to the steps that take its rows. */
export function drawArrows(plan) {
  plan.querySelector(".arrows")?.remove();
  const origin = plan.getBoundingClientRect();
  const paths = [...plan.querySelectorAll(".step:not([data-from=''])")].flatMap((step) =>
    step.dataset.from.split(" ").map((stage) => {
      const source = plan.querySelector(`[data-stage="${stage}"] footer`).getBoundingClientRect();
      const target = step.getBoundingClientRect();
      const [x1, y1] = [source.right - origin.left, source.top + source.height / 2 - origin.top];
      const [x2, y2] = [target.left - origin.left - 1, target.top + 16 - origin.top];
      const turn = step.closest(".stage").getBoundingClientRect().left - origin.left - LANES[stage % LANES.length];
      const radius = Math.min(CORNER, Math.abs(y2 - y1) / 2);
      const bend = Math.sign(y2 - y1) * radius;
      const head = `m${-HEAD} ${-HEAD}l${HEAD} ${HEAD}l${-HEAD} ${HEAD}`;
      const curve = `H${turn - radius}q${radius} 0 ${radius} ${bend}V${y2 - bend}q0 ${bend} ${radius} ${bend}`;
      return svg("path", { d: `M${x1} ${y1}${curve}H${x2}${head}` });
    }),
  );
  plan.prepend(svg("svg", { class: { arrows: true }, "aria-hidden": true }, paths));
}
