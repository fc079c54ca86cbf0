import { connect, session } from "./api.js";
import { catalog } from "./catalog.js";
import { h } from "./dom.js";
import { Header } from "./frame/header.js";
import { showKeys } from "./frame/keys.js";
import { applyTheme } from "./frame/theme.js";
import { Tree } from "./frame/tree.js";
import { Workbench } from "./query/workbench.js";
import { currentTable } from "./route.js";
import { TablePage } from "./table/table-page.js";
import { Splitter } from "./widget/splitter.js";
import { problemState, toast } from "./widget/states.js";

function start() {
  const workbench = new Workbench();
  const tree = new Tree((name) => workbench.insert(name));
  const header = new Header();
  const tableSlot = h("div.view");
  const splitter = new Splitter(tree.element, { name: "sidebar", axis: "width", initial: 264, least: 160 });
  const main = h("main", workbench.element, tableSlot);
  document.body.replaceChildren(header.element, h("div.frame", tree.element, splitter.element, main));

  const route = () => {
    const table = currentTable();
    document.body.classList.remove("browsing");
    document.title = table ? `${table.database}.${table.table} · Skep` : "Skep";
    header.showTable(table);
    tree.mark(table);
    workbench.element.hidden = table !== null;
    tableSlot.hidden = table === null;
    tableSlot.replaceChildren(table ? new TablePage(table, workbench).element : "");
    if (!table) workbench.focus();
  };
  addEventListener("hashchange", route);
  route();

  addEventListener("keydown", (event) => {
    if ((event.ctrlKey || event.metaKey) && event.key === "k") {
      document.body.classList.add("browsing");
      tree.focusSearch();
    } else if (event.key === "?" && !event.target.closest("input, textarea, dialog")) {
      showKeys();
    } else {
      return;
    }
    event.preventDefault();
  });
  session.addEventListener("renewed", () => {
    toast("The session had ended, so this is a new one. Settings and temporary tables are gone.");
    catalog.refresh();
  });
}

applyTheme();
connect().then(start, (problem) => document.body.replaceChildren(problemState(problem, () => location.reload())));
