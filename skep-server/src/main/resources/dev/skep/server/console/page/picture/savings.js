import { count, size } from "../format.js";

/** A database's name has no dot. */
export function tableOf(scan) {
  const [database, table] = scan.table.split(/\.(.*)/s);
  return { database, table };
}

/** What a statement read of a table, out of how much, and the share of its bytes that it skipped. */
export function savings({ read, totals, partitioned }) {
  const amount = (name, format = count) => ({
    name,
    text: `${format(read[name])} of ${format(totals[name])}`,
    share: totals[name] === 0 ? 0 : read[name] / totals[name],
  });
  return {
    skipped: totals.bytes === 0 ? 0 : 1 - read.bytes / totals.bytes,
    amounts: [
      partitioned && amount("partitions"),
      totals.buckets > 0 && amount("buckets"),
      amount("files"),
      amount("bytes", size),
    ].filter(Boolean),
  };
}
