import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

const QUIET = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** Headless, with a new empty profile. */
export function launch() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: QUIET });
}

/** A page of the console, with the steps that tests share. Script errors and policy violations go to `faults`. */
export async function openConsole(browser, url, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("dialog", (dialog) => faults.push(`A script opened a dialog: ${dialog.message()}`));
  page.on("console", (line) => /Content Security|Trusted/.test(line.text()) && faults.push(line.text()));
  page.on("request", (request) => request.url().startsWith(url) || faults.push(`It fetched ${request.url()}`));
  await page.goto(url);
  await page.getByLabel("Current database").selectOption("apiary");
  await page.locator(".entry", { hasText: "flights" }).waitFor({ state: "attached" });

  const write = async (sql) => {
    await page.locator(".CodeMirror").click();
    await page.keyboard.press("Control+a");
    await page.keyboard.insertText(sql);
  };
  const press = async (keys) => {
    await Promise.all([page.waitForResponse(/\/run\?/), page.keyboard.press(keys)]);
    await page.locator(".toolbar .primary[aria-disabled=false]").waitFor();
  };
  const run = (sql) => write(sql).then(() => press("Control+Shift+Enter"));
  const tab = (name) => page.getByRole("tab", { name }).click();
  return { page, faults, write, press, run, tab };
}
