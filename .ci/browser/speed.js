// usage: CONSOLE=URL node speed.js WAREHOUSE
// Times what a reader waits for, from the key or click until the page shows the answer. It judges nothing.

import { mkdirSync, writeFileSync } from "node:fs";
import { launch, openConsole } from "./browser.js";

const PARTITIONS = 100_000;
const ROUNDS = 5;
const folder = `${process.argv[2]}/readings`;

for (let i = 0; i < PARTITIONS; i++) {
  const partition = `${folder}/day=${Math.floor(i / 24)}/hour=${i % 24}`;
  mkdirSync(partition, { recursive: true });
  writeFileSync(`${partition}/000000_0`, `${i}\n`);
}

const browser = await launch();
const { page, run, write } = await openConsole(browser, process.env.CONSOLE);
page.setDefaultTimeout(300_000);
await run(`CREATE EXTERNAL TABLE readings (n INT) PARTITIONED BY (day INT, hour INT) LOCATION '${folder}';
  MSCK REPAIR TABLE readings;
  CREATE TABLE million STORED AS PARQUET AS
  SELECT * FROM (SELECT * FROM flights UNION ALL SELECT * FROM flights UNION ALL SELECT * FROM flights) t LIMIT 1000000`);

const times = new Map();

/** Looks at every frame, where a locator would look ever more rarely. */
const see = (selector, text = "") =>
  page.evaluate(
    async ([wanted, words]) => {
      const isShown = (element) => element.textContent !== "" && element.textContent.includes(words);
      while (![...document.querySelectorAll(wanted)].some(isShown)) await new Promise(requestAnimationFrame);
    },
    [selector, text],
  );

async function time(name, act, ...shown) {
  const start = performance.now();
  await act();
  if (shown.length > 0) await see(...shown);
  times.set(name, [...(times.get(name) ?? []), performance.now() - start]);
}

for (let round = 0; round < ROUNDS; round++) {
  // A statement that gives no rows makes the server forget its listings.
  await run("USE apiary");
  const open = () => page.getByRole("treeitem", { name: "readings" }).click();
  await time("List and draw 100,000 partitions", open, ".caption", "100,000 partitions");
  await time("Zoom in", () => page.locator(".canvas").click(), ".caption", " of 100,000");
  await page.getByRole("link", { name: "Query" }).click();

  await write("SELECT * FROM million");
  await time(
    "Keep a million rows of six columns",
    () => page.keyboard.press("Control+Enter"),
    ".rows [aria-rowcount='1000001']",
  );
  await see(".run-status", "Finished");
  const last = ["[aria-rowindex='1000001'] .cell"];
  await time("Go to the last row", () => page.getByRole("grid").press("Control+End"), ...last);
  await page.getByRole("button", { name: "Download" }).click();
  await time("Download them as CSV", async () => {
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("CSV").click()]);
    await download.path();
  });
}
await browser.close();

for (const [name, all] of times) {
  const median = all.toSorted((one, other) => one - other)[Math.floor(ROUNDS / 2)];
  console.log(`${name}: first ${Math.round(all[0])} ms, median ${Math.round(median)} ms`);
}
