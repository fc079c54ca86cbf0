import { session } from "../api.js";
import { catalog } from "../catalog.js";
import { h } from "../dom.js";
import { quoteName } from "./hiveql.js";

const MOST_SHOWN = 60;
/** How far from the cursor to look for the statement's tables. */
const CONTEXT_LINES = 200;
const TABLE_USE = /\b(?:from|join|table|into|update|using)\s+(?!table\b)(?:(\w+)\.)?(\w+)(?=(?:\s+as)?(?:\s+(\w+))?)/gi;
const BEFORE_TABLE = /\b(from|join|table|into|update|describe|desc|partitions)\s+$/i;

const choices = (names, kind, insert = quoteName) => names.map((name) => ({ name, kind, text: insert(name) }));

const tablesIn = async (database) =>
  (await catalog.tables(database)).flatMap(({ name, view }) => choices([name], view ? "view" : "table"));

const columnsOf = ({ columns, partitionColumns }) =>
  [...columns, ...partitionColumns].flatMap(({ name, type }) => choices([name], type));

/** The tables that the statement around the cursor names, each with its alias. */
async function tablesUsed(editor, cursor) {
  const before = editor.getRange({ line: Math.max(0, cursor.line - CONTEXT_LINES), ch: 0 }, cursor);
  const after = editor.getRange(cursor, { line: cursor.line + CONTEXT_LINES, ch: 0 });
  const statement = (before.split(";").at(-1) + after.split(";")[0]).replaceAll("`", "").toLowerCase();
  const databases = await catalog.databases();
  const used = [];
  for (const [, database = session.database, name, alias] of statement.matchAll(TABLE_USE)) {
    const table = databases.includes(database) && (await catalog.tables(database)).find((each) => each.name === name);
    if (table) used.push({ ...table, alias });
  }
  return used;
}

async function candidates(editor, cursor, before, typed) {
  const used = await tablesUsed(editor, cursor);
  const databases = await catalog.databases();
  const qualifier = /(\w+)`?\.$/.exec(before)?.[1].toLowerCase();
  if (qualifier) {
    const table = used.find(({ name, alias }) => name === qualifier || alias === qualifier);
    return table ? columnsOf(table) : databases.includes(qualifier) ? tablesIn(qualifier) : [];
  }
  if (/\buse\s+$/i.test(before)) return choices(databases, "database");
  const tables = [...(await tablesIn(session.database)), ...choices(databases, "database")];
  const { keywords, functions } = await catalog.words();
  const inTypedCase = (word) => (/^[a-z]/.test(typed) ? word.toLowerCase() : word.toUpperCase());
  const words = choices(keywords.map(inTypedCase), "keyword", String);
  if (BEFORE_TABLE.test(before)) return [...tables, ...(typed ? words : [])];
  const calls = functions.filter((name) => /^[a-z]/.test(name));
  return [...used.flatMap(columnsOf), ...words, ...choices(calls, "function", (name) => `${name}(`), ...tables];
}

/** A source of hints for CodeMirror. */
export async function complete(editor) {
  const cursor = editor.getCursor();
  const line = editor.getLine(cursor.line).slice(0, cursor.ch);
  const typed = /\w*$/.exec(line.slice(-200))[0];
  const before = line.slice(0, line.length - typed.length).slice(-200);
  const all = await candidates(editor, cursor, before, typed).catch(() => []);
  const matching = all.filter(({ name }) => name.toLowerCase().startsWith(typed.toLowerCase()));
  const list = [...new Map(matching.map((choice) => [choice.text, choice])).values()].slice(0, MOST_SHOWN);
  return {
    // A word that is whole needs nothing more, and Enter should then start a line.
    list: list.some(({ name }) => name.toLowerCase() === typed.toLowerCase())
      ? []
      : list.map(({ name, kind, text }) => ({
          text,
          render: (item) => item.append(h("span", name), h("small", kind)),
        })),
    from: { line: cursor.line, ch: cursor.ch - typed.length },
    to: cursor,
  };
}
