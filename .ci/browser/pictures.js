// usage: CONSOLE=URL node pictures.js FOLDER
// Takes the manual's screenshots, of the warehouse that apiary.hql makes.

import { launch, openConsole } from "./browser.js";

const QUERY = `-- What did four colonies bring home in high summer?
SELECT h.apiary, f.flower, count(*) AS flights, round(sum(f.nectar) / 1000, 1) AS grams
FROM flights f JOIN hives h ON f.hive = h.id
WHERE f.week BETWEEN '2025-05-26' AND '2025-07-07' AND f.hive IN (2, 5, 7, 12)
GROUP BY h.apiary, f.flower ORDER BY grams DESC;`;
const WARM_UP_RUNS = 30;

const browser = await launch();
const viewport = { width: 1200, height: 720 };
const take = (page, name) => page.screenshot({ path: `${process.argv[2]}/${name}.png` });

const light = await openConsole(browser, process.env.CONSOLE, { viewport });
await light.page.getByRole("treeitem", { name: "flights" }).locator(".twisty").click();
for (let i = 0; i < 3; i++) await light.page.getByLabel("Resize the editor").press("ArrowUp");
await light.run(`${QUERY}\n`.repeat(WARM_UP_RUNS));
await light.run(QUERY);
await light.tab("Files");
await light.page.locator(".legend .lit").waitFor();
await take(light.page, "console");

const dark = await openConsole(browser, process.env.CONSOLE, {
  viewport: { ...viewport, height: 760 },
  colorScheme: "dark",
});
await dark.run(QUERY);
await dark.tab("Plan");
await dark.page.getByLabel("Enlarge the results").click();
await dark.page.getByText("Skips").nth(1).waitFor();
await take(dark.page, "console-plan");
await browser.close();
