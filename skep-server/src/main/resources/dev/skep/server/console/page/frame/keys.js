import { h } from "../dom.js";
import { COMMAND_KEY } from "../format.js";
import { openDialog } from "../widget/controls.js";

const KEYS = {
  Anywhere: [
    ["Find a table", `${COMMAND_KEY} K`],
    ["This list", "?"],
  ],
  Editor: [
    ["Run the selection, or the statement at the cursor", `${COMMAND_KEY} Enter`],
    ["Run the whole script", `${COMMAND_KEY} Shift Enter`],
    ["Explain without running", `${COMMAND_KEY} E`],
    ["Cancel", `${COMMAND_KEY} .`],
    ["Complete a name", "Ctrl Space"],
    ["Comment lines", `${COMMAND_KEY} /`],
    ["Leave the editor", "Esc"],
  ],
  Rows: [
    ["Move", "↑ ↓ ← →"],
    ["Go to the last row", `${COMMAND_KEY} End`],
    ["Show the whole row", "Enter"],
    ["Copy the value", `${COMMAND_KEY} C`],
  ],
  Picture: [
    ["Move", "↑ ↓ ← →"],
    ["Zoom in, or list the files", "Enter"],
    ["Zoom out", "Esc"],
  ],
};

export const keys = (text) => h("span.keys", ...text.split(" ").map((key) => h("kbd", key)));

export function showKeys() {
  const sections = Object.entries(KEYS).map(([place, actions]) => [
    h("h3", place),
    actions.map(([action, text]) => h("p", action, keys(text))),
  ]);
  openDialog("Keyboard", h("div.key-list", sections));
}
