// The built site in Chromium, and the two ways to time it: through its form, or its worker alone.
import { readdir } from "node:fs/promises";

import { launch } from "../scripts/browser.js";
import { serve } from "../scripts/server.js";

/** @typedef {import("playwright-core").Page} Page */

/**
 * @typedef {object} Stage
 * @property {string} version
 * @property {string} url
 * @property {(cores?: number) => Promise<Page>} blank a new tab, in a browser that claims so many cores
 * @property {(what: string | object, cores?: number) => Promise<Page>} open a calculator or a scenario, once it is answered
 * @property {(scenarios: object[]) => Promise<Solved[]>} solve one after another, in one warm worker
 * @property {() => Promise<void>} clear closes the tabs
 * @property {() => Promise<void>} close
 */

/**
 * @typedef {object} Solved
 * @property {number} first from posting the scenario to receiving its first report
 * @property {number} time from posting the scenario to receiving its whole report
 * @property {{ exact?: { win_a: number }, simulated?: { win_a: number }, search?: { proven: boolean } }} report cut down to these keys
 */

/** @returns {Promise<Stage>} */
export async function openStage() {
  const [site, browser] = [await serve("dist"), await launch()];
  const build = (await readdir("dist")).find((name) => name.startsWith("build-"));

  /** @type {Stage["blank"]} */
  const blank = async (cores = 2) => {
    const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, serviceWorkers: "block" });
    context.setDefaultTimeout(600_000);
    await context.addInitScript(`Object.defineProperty(navigator, "hardwareConcurrency", { value: ${cores} })`);
    return context.newPage();
  };
  return {
    version: browser.version(),
    url: site.url,
    blank,
    async open(what, cores) {
      const page = await blank(cores);
      const calc = typeof what === "string" ? what : Reflect.get(what, "calc");
      // The page takes up the draft that it finds in this tab's storage.
      const draft = JSON.stringify([`oddsmith.draft.${calc}`, JSON.stringify(what)]);
      if (typeof what !== "string") await page.addInitScript(`sessionStorage.setItem(...${draft})`);
      await page.goto(`${site.url}?calc=${calc}`);
      await settle(page);
      return page;
    },
    async solve(scenarios) {
      const page = await blank();
      await page.goto(`${site.url}licences.txt`);
      return page.evaluate(solveInWorker, {
        address: `${build}/worker-${Reflect.get(scenarios[0], "calc")}.js`,
        scenarios,
      });
    },
    clear: async () => void (await Promise.all(browser.contexts().map((context) => context.close()))),
    close: async () => void (await Promise.all([browser.close(), site.close()])),
  };
}

/**
 * Waits until the work is done and the charts are drawn.
 * @param {Page} page
 * @returns {Promise<void>}
 */
export async function settle(page) {
  await page.locator('#results[aria-busy="false"]').waitFor();
  await page.waitForTimeout(700);
}

/**
 * Runs in the browser.
 * @param {{ address: string, scenarios: object[] }} task
 * @returns {Promise<Solved[]>}
 */
async function solveInWorker({ address, scenarios }) {
  const worker = new Worker(address, { type: "module" });
  const solved = [];
  for (const [job, scenario] of scenarios.entries()) {
    const question = { document: JSON.stringify(scenario), extras: "{}" };
    const start = performance.now();
    let first = Infinity;
    const { exact, simulated, search } = await new Promise((resolve, reject) => {
      worker.onmessage = async ({ data, ports: [port] }) => {
        if (port) return port.postMessage(await (await fetch(address.replace(/[^/]+$/, data.file))).text());
        const [, news] = data;
        if (news.Refused) reject(new Error(JSON.stringify(news.Refused)));
        if (news.Progress?.report) first = Math.min(first, performance.now() - start);
        if (news.Progress?.done) resolve(news.Progress.report);
      };
      worker.postMessage({ Solve: { job, question, helpers: 0 } });
    });
    const time = performance.now() - start;
    const chance = (/** @type {{ win_a: number } | undefined} */ outcome) => outcome && { win_a: outcome.win_a };
    solved.push({ first, time, report: { exact: chance(exact), simulated: chance(simulated), search } });
  }
  return solved;
}

/**
 * Opens the fold that holds the field for a path, if one does.
 * @param {Page} page
 * @param {string} path
 * @returns {Promise<void>}
 */
export async function unfold(page, path) {
  for (const summary of await page.locator(`[data-paths~="${path}"]:not([open]) > summary`).all())
    await summary.click();
  await page.locator(`[id="field.${path}"]`).waitFor();
}

/**
 * Types a value into a field. Times it until the answer is in the page and laid out, and until all
 * work on it is done.
 * @param {Page} page
 * @param {string} path
 * @param {string | number} value
 * @returns {Promise<{ answer: number, done: number }>}
 */
export function edit(page, path, value) {
  return page.evaluate(
    async ([path, value]) => {
      const element = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
      const [input, headline, results] = [`field.${path}`, "headline", "results"].map(element);
      /** @type {(holds: () => boolean) => Promise<void>} */
      const until = (holds) =>
        new Promise((resolve) => {
          const observer = new MutationObserver(() => holds() && resolve(observer.disconnect()));
          observer.observe(element("main"), { subtree: true, attributes: true, characterData: true, childList: true });
          if (holds()) resolve(observer.disconnect());
        });
      const nextTask = () =>
        new Promise((resolve) => {
          const { port1, port2 } = new MessageChannel();
          port1.onmessage = resolve;
          port2.postMessage(null);
        });
      const start = performance.now();
      input.value = value;
      input.dispatchEvent(new Event("input", { bubbles: true }));
      await nextTask();
      await until(() => !headline.classList.contains("stale"));
      if (headline.classList.contains("refused")) throw new Error(headline.innerText);
      results.getBoundingClientRect();
      const answer = performance.now() - start;
      await until(() => results.ariaBusy === "false");
      return { answer, done: performance.now() - start };
    },
    [path, String(value)],
  );
}
