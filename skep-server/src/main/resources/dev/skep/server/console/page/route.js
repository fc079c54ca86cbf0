// The address names a table or the editor. It never holds a statement, so no link can run one.

export const EDITOR_LINK = "#";

export const tableLink = ({ database, table }) => `#${new URLSearchParams({ database, table })}`;

export function currentTable() {
  const parameters = new URLSearchParams(location.hash.slice(1));
  const [database, table] = [parameters.get("database"), parameters.get("table")];
  return database && table ? { database, table } : null;
}
