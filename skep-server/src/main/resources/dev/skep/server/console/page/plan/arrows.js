import { svg } from "../dom.js";

const HEAD = 5;

/** Draws a curve from each stage's foot to the steps that take its rows. */
export function drawArrows(plan) {
  plan.querySelector(".arrows")?.remove();
  const origin = plan.getBoundingClientRect();
  const paths = [...plan.querySelectorAll(".step:not([data-from=''])")].flatMap((step) =>
    step.dataset.from.split(" ").map((stage) => {
      const source = plan.querySelector(`[data-stage="${stage}"] footer`).getBoundingClientRect();
      const target = step.getBoundingClientRect();
      const [x1, y1] = [source.right - origin.left, source.top + source.height / 2 - origin.top];
      const [x2, y2] = [target.left - origin.left - 1, target.top + 18 - origin.top];
      const turn = step.closest(".stage").getBoundingClientRect().left - origin.left - 28;
      const head = `m${-HEAD} ${-HEAD}l${HEAD} ${HEAD}l${-HEAD} ${HEAD}`;
      const curve = `H${turn - 20}C${turn + 12} ${y1} ${turn - 12} ${y2} ${turn + 20} ${y2}`;
      return svg("path", { d: `M${x1} ${y1}${curve}H${x2}${head}` });
    }),
  );
  plan.prepend(svg("svg", { class: { arrows: true }, "aria-hidden": true }, paths));
}
