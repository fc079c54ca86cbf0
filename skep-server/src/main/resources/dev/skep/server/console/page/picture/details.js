// The panel beside a picture.

import { get } from "../api.js";
import { h, render } from "../dom.js";
import { highlighted } from "../editor/hiveql.js";
import { count, counted, moment, sentence, size } from "../format.js";
import { iconButton } from "../widget/controls.js";
import { icon } from "../widget/icons.js";
import { emptyState, problemCard, waitingState } from "../widget/states.js";

const nameOf = (path) => path.slice(path.lastIndexOf("/") + 1);

function findingView({ kind, partition, path, problem, fix }, { propose }) {
  const inFile = partition && !path.endsWith(partition);
  return h("article.finding-card", [
    h("h4", icon("alert"), sentence(kind)),
    h("p.where", { title: path }, inFile ? `${partition}/${nameOf(path)}` : (partition ?? nameOf(path))),
    h("p", problem),
    h("button.fix", { onclick: () => propose(fix), title: "Put this statement in the editor" }, highlighted(fix)),
  ]);
}

export function findingsPanel({ summary, count: total, first }, actions) {
  if (total === 0) return emptyState("check", "The table is sound", summary);
  return [
    h("header", h("h3", counted(total, "finding"))),
    h(
      "p.remark",
      summary.replace(/: \d+ findings?\.$/, "."),
      total > first.length && ` These are the ${count(first.length)} gravest.`,
    ),
    first.map((finding) => findingView(finding, actions)),
  ];
}

function fileView({ path, bytes, modifiedMillis, read, faulty }, largest) {
  return h("li", { title: `${path}\n${moment(modifiedMillis)}`, class: { lit: read, faulty } }, [
    h("span.name", nameOf(path)),
    h("span.meter", { style: { "--share": bytes / largest } }),
    h("span.amount", size(bytes)),
  ]);
}

/** @param parameters those of the picture, and the `partition` */
export function filesPanel(parameters, grid, actions) {
  const body = h("div", waitingState("Listing the files"));
  const show = ({ count: total, largest: files, findings }) => {
    const largest = Math.max(...files.map(({ bytes }) => bytes));
    render(
      body,
      h("p.remark", counted(total, "file"), total > files.length && `, of which these are the largest`),
      findings.map((finding) => findingView(finding, actions)),
      h("ul.file-list", { class: { lighting: grid.read !== null } }, ...files.map((file) => fileView(file, largest))),
    );
  };
  get("files", parameters).then(show, (problem) => render(body, problemCard(problem)));
  return [h("header", h("h3", parameters.partition || "Files"), iconButton("close", "Close", actions.close)), body];
}
