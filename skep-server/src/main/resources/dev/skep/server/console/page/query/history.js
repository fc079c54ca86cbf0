import { session } from "../api.js";
import { h } from "../dom.js";
import { highlighted } from "../editor/hiveql.js";
import { duration, moment, oneLine } from "../format.js";
import { recall, remember, withoutSecrets } from "../store.js";
import { openMenu } from "../widget/controls.js";
import { icon } from "../widget/icons.js";

const KEPT = 50;
const LONGEST_KEPT = 20_000;
const SHOWN_LENGTH = 120;

const storeName = () => `history.${session.user}`;

export function addToHistory(script, { state, millis }) {
  if (script.length > LONGEST_KEPT) return;
  const entry = { sql: withoutSecrets(script), at: Date.now(), millis, failed: state !== "FINISHED" };
  remember(storeName(), [entry, ...recall(storeName(), []).filter(({ sql }) => sql !== entry.sql)].slice(0, KEPT));
}

export function showHistory(anchor, choose) {
  const items = recall(storeName(), []).map(({ sql, at, millis, failed }) =>
    h("button.past", { onclick: () => choose(sql), class: { failed } }, [
      icon(failed ? "alert" : "check"),
      highlighted(oneLine(sql).slice(0, SHOWN_LENGTH)),
      h("small", `${moment(at)} · ${duration(millis)}`),
    ]),
  );
  const forget = h("button", { onclick: () => remember(storeName(), []) }, h("small", "Clear the history"));
  openMenu(anchor, items.length > 0 ? [items, forget] : h("p", "What you run is listed here, in this browser alone."));
}
