// What stands where there is nothing else to show.

import { h } from "../dom.js";
import { sentence } from "../format.js";
import { icon } from "./icons.js";

const TOAST_MILLIS = 4000;
const HEADINGS = {
  SYNTAX: "Cannot parse",
  IO: "Cannot read or write",
  INVALID_ARGUMENT: "Error",
  OFFLINE: "No connection",
};

export const emptyState = (iconName, title, ...advice) =>
  h("div.state", h("div.state-icon", icon(iconName)), h("strong", title), h("p", advice));

export const waitingState = (text) => h("div.state.waiting", { role: "status" }, h("div.spinner"), h("p", text));

/** A message's later lines point at a place, so they keep their spacing. */
export function problemCard({ code, problem, message, fix }, ...actions) {
  const [first, ...rest] = (problem ?? message).split("\n");
  return h("div.problem", { role: "alert" }, icon("alert"), [
    h("div", [
      h("strong", HEADINGS[code] ?? (code ? sentence(code) : "Error")),
      h("p", first),
      rest.length > 0 && h("pre", rest.join("\n")),
      fix && h("p.fix", fix),
    ]),
    actions,
  ]);
}

export const problemState = (problem, retry) =>
  h("div.state", problemCard(problem, retry && h("button.button", { onclick: retry }, "Try again")));

export function toast(text) {
  document.querySelector(".toast")?.remove();
  const element = h("div.toast", { role: "status" }, text);
  (document.querySelector("dialog") ?? document.body).append(element);
  setTimeout(() => element.remove(), TOAST_MILLIS);
}
