// HiveQL for CodeMirror. The keywords are the parser's own, which the server gives.

import { h } from "../dom.js";

const TYPES =
  /^(tinyint|smallint|int|integer|bigint|float|double|decimal|numeric|string|varchar|char|boolean|binary|date|timestamp|array|map|struct|uniontype)$/;
const ATOMS = /^(null|true|false)$/;
/** Keywords that often come before a bracket, and are then no function's name. */
const NOT_CALLS =
  /^(in|as|on|by|and|or|not|from|join|over|values|exists|partition|select|where|using|all|when|then|else|tblproperties|serdeproperties|tablesample)$/;
const CLOSERS = { "'": /^(\\.|[^\\'])*'/, '"': /^(\\.|[^\\"])*"/, "`": /^[^`]*`/, "/*": /^.*?\*\// };
const ENCLOSED_STYLES = { "'": "string", '"': "string", "`": "name", "/*": "comment" };

export const MODE = "hiveql";

const keywords = new Set();

export const learnKeywords = (words) => words.forEach((word) => keywords.add(word.toLowerCase()));

export const quoteName = (name) =>
  /^[a-z]\w*$/i.test(name) && !keywords.has(name.toLowerCase()) ? name : `\`${name.replaceAll("`", "``")}\``;

function enclosed(stream, state) {
  const style = ENCLOSED_STYLES[state.opener];
  if (stream.match(CLOSERS[state.opener])) state.opener = null;
  else stream.skipToEnd();
  return style;
}

function word(stream) {
  const text = stream.current().toLowerCase();
  if (stream.string[stream.start - 1] === ".") return "name";
  if (ATOMS.test(text)) return "number";
  if (TYPES.test(text)) return "type";
  if (stream.peek() === "(" && !NOT_CALLS.test(text)) return "function";
  return keywords.has(text) ? "keyword" : "name";
}

function token(stream, state) {
  state.opener ??= stream.match(/^(['"`]|\/\*)/)?.[0] ?? null;
  if (state.opener) return enclosed(stream, state);
  if (stream.match(/^--.*/)) return "comment";
  if (stream.match(/^\$\{[^}]*\}/)) return "substitution";
  if (stream.match(/^\d+(\.\d*)?(e[+-]?\d+)?(bd|[ysld])?\b/i)) return "number";
  if (stream.match(/^\w+/)) return word(stream);
  stream.next();
  return null;
}

CodeMirror.defineMode(MODE, () => ({ startState: () => ({ opener: null }), token, lineComment: "--" }));

/** A statement in colour, outside the editor. */
export function highlighted(sql) {
  const element = h("code.sql");
  CodeMirror.runMode(sql, MODE, (text, style) => element.append(style ? h(`span.cm-${style}`, text) : text));
  return element;
}
