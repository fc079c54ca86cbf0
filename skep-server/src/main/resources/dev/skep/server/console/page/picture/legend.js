import { h } from "../dom.js";
import { counted, size } from "../format.js";
import { heaviest } from "./palette.js";

const key = (kind, text) => h("span", h(`i.key.${kind}`), text);

/** Only the marks that the picture has. */
export function legend(grid) {
  const { read, skewed, totals, findings, partitioned, bands } = grid;
  const places = partitioned ? ` in ${counted(totals.smallFiles, "partition")}` : "";
  const zoomable = bands.length > 1;
  return [
    read
      ? [key("lit", "read"), key("unlit", "not read")]
      : h("span", "0", h("i.ramp"), size(Math.round(heaviest(grid)))),
    skewed.length > 0 &&
      key("skew", `skew in ${skewed.length > 1 ? "buckets" : "bucket"} ${skewed.slice(0, 8).join(", ")}`),
    totals.smallFiles > 0 && key("small", `small files${places}`),
    findings?.count > 0 && key("finding", counted(findings.count, "finding")),
    h("span.hint", zoomable ? "Click a row to look closer, or drag to zoom" : "Click for the files"),
  ];
}
