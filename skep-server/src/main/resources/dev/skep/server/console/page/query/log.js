import { isOver } from "../api.js";
import { h } from "../dom.js";
import { highlighted } from "../editor/hiveql.js";
import { counted, duration, oneLine } from "../format.js";
import { icon } from "../widget/icons.js";
import { waitingState } from "../widget/states.js";

const STATEMENTS_SHOWN = 300;

function summary({ columns, rows, written }) {
  if (columns.length > 0) return counted(rows, "row");
  return written > 0 ? `${counted(written, "row")} written` : "";
}

function entry(outcome, running, onclick) {
  const { sql, complete, millis, notices } = outcome;
  return h("li", { class: { failed: !complete && !running } }, [
    h("button", { onclick }, [
      complete ? icon("check") : running ? h("span.spinner") : icon("alert"),
      highlighted(oneLine(sql)),
      h("span.amount", summary(outcome)),
      h("span.time", millis > 0 && duration(millis)),
    ]),
    notices.map((notice) => h("p", notice)),
  ]);
}

/** Each statement of a run. `pick` takes one that has something to show, and `select` another's range. */
export function logView(status, pick, select) {
  const { outcomes, state, statement, statements, sql, range } = status;
  const running = !isOver(status);
  const unrun = running || state === "FINISHED" ? 0 : statements - statement - 1;
  const rest = unrun > 0 && `${counted(unrun, "later statement")} did not run.`;
  if (outcomes.length === 0 && running) {
    return waitingState(state === "PENDING" ? "Waiting for the server to be free" : "Running");
  }
  // A statement has an outcome only from its first row, and one that writes from its end.
  const unfinished = state !== "FINISHED" && outcomes.at(-1)?.range.from !== range.from;
  const first = Math.max(0, outcomes.length - STATEMENTS_SHOWN);
  const entries = outcomes.slice(first).map((outcome, i) => {
    const shows = outcome.columns.length > 0 || outcome.planned;
    return entry(outcome, running, () => (shows ? pick(first + i) : select(outcome.range)));
  });
  const log = h("div.log", first > 0 && h("p", `${counted(first, "earlier statement")} succeeded.`), [
    h("ol", entries, unfinished && entry({ sql, columns: [], notices: [] }, running, () => select(range))),
    rest && h("p", rest),
  ]);
  requestAnimationFrame(() => (log.scrollTop = log.scrollHeight));
  return log;
}
