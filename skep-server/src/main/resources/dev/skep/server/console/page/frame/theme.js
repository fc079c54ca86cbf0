import { recall, remember } from "../store.js";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

export function applyTheme() {
  document.documentElement.style.colorScheme = recall("theme", "");
  // A canvas has no style sheet to follow.
  document.querySelectorAll(".canvas").forEach((canvas) => canvas.dispatchEvent(new Event("theme")));
}

/** Going back to the system's scheme follows the system again. */
export function toggleTheme() {
  const system = systemIsDark.matches ? "dark" : "light";
  const other = (document.documentElement.style.colorScheme || system) === "dark" ? "light" : "dark";
  remember("theme", other === system ? "" : other);
  applyTheme();
}

systemIsDark.addEventListener("change", applyTheme);
