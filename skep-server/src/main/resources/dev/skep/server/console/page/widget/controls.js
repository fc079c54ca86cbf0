import { h, render } from "../dom.js";
import { icon } from "./icons.js";
import { toast } from "./states.js";

export const button = (iconName, label, onclick, ...more) =>
  h("button.button", { type: "button", onclick }, iconName && icon(iconName), h("span", label), more);

export const iconButton = (iconName, label, onclick, ...more) =>
  h("button.icon-button", { type: "button", title: label, "aria-label": label, onclick }, icon(iconName), more);

export const searchBox = (input) => h("label.search", icon("search"), input);

export const searchInput = (label, oninput) =>
  h("input", { type: "search", placeholder: label, "aria-label": label, spellcheck: "false", oninput });

export const copy = (text) =>
  navigator.clipboard.writeText(text).then(
    () => toast("Copied."),
    () => toast("The browser does not let this page copy."),
  );

/** Opens a list of links or buttons beneath `anchor`, or closes it if it is open. */
export function openMenu(anchor, items) {
  const box = anchor.getBoundingClientRect();
  const menu = h("div.menu", items, {
    popover: "auto",
    style: { top: `${box.bottom + 6}px`, right: `${Math.max(8, innerWidth - box.right)}px` },
    onclick: (event) => event.target.closest("a, button") && menu.hidePopover(),
    ontoggle: (event) => event.newState === "closed" && menu.remove(),
    onkeydown: (event) => {
      const next = { ArrowDown: "nextElementSibling", ArrowUp: "previousElementSibling" }[event.key];
      if (!next) return;
      event.preventDefault();
      event.target[next]?.focus();
    },
  });
  anchor.after(menu);
  menu.showPopover();
  menu.querySelector("a, button")?.focus();
}

export function openDialog(title, content) {
  const dialog = h("dialog", { "aria-label": title, onclose: () => dialog.remove() });
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  render(
    dialog,
    h(
      "header",
      h("h2", title),
      iconButton("close", "Close", () => dialog.close()),
    ),
    content,
  );
  document.body.append(dialog);
  dialog.showModal();
}
