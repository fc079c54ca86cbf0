import { clamp, h } from "../dom.js";
import { recall, remember } from "../store.js";

const KEY_STEP = 24;
const LEFT_FOR_THE_REST = 160;

/** The handle that resizes the pane before it, through that pane's `--size`. */
export class Splitter {
  constructor(pane, { name, axis, initial, least }) {
    const across = axis === "width";
    const resize = (wanted) => {
      const most = (pane.parentElement?.getBoundingClientRect()[axis] ?? Infinity) - LEFT_FOR_THE_REST;
      const size = Math.round(clamp(wanted, least, most));
      pane.style.setProperty("--size", `${size}px`);
      this.element.setAttribute("aria-valuenow", size);
      remember(name, size);
    };
    this.element = h(`div.splitter.${axis}`, {
      role: "separator",
      tabindex: 0,
      "aria-label": `Resize the ${name}`,
      "aria-orientation": across ? "vertical" : "horizontal",
      onpointerdown: (event) => {
        event.preventDefault();
        this.element.setPointerCapture(event.pointerId);
      },
      onpointermove: (event) => {
        const box = pane.getBoundingClientRect();
        if (this.element.hasPointerCapture(event.pointerId)) resize(across ? event.x - box.left : event.y - box.top);
      },
      onkeydown: (event) => {
        const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
        if (step) resize(pane.getBoundingClientRect()[axis] + step * KEY_STEP);
      },
    });
    resize(recall(name, initial));
  }
}
