// A shared link, opened for the first time on a slow phone.
import assert from "node:assert/strict";

import { serve } from "../scripts/server.js";
import { gzippedSizes, visit } from "../scripts/sizes.js";
import { figure, median, ms } from "./figures.js";
import { edit, settle, unfold } from "./stage.js";

/** @typedef {import("./figures.js").Table} Table */
/** @typedef {import("./stage.js").Page} Page */
/** @typedef {import("./stage.js").Stage} Stage */

const BYTES_A_SECOND = 1.6e6 / 8;
const NETWORK = { offline: false, latency: 150, downloadThroughput: BYTES_A_SECOND, uploadThroughput: BYTES_A_SECOND };
const CPU_SLOWDOWN = 4;
const VISITS = 3;

/**
 * Each calculator, and the edit that starts its long run.
 * @type {[name: string, calc: string, path: string, value: number][]}
 */
const CALCULATORS = [
  ["Duel", "duel", "simulations", 1e8],
  ["Armour", "armor", "weapons.0.damage.chop", 41],
  ["Army", "army", "simulations", 1e6],
  ["Encounter", "encounter", "simulations", 1e6],
  ["Dota", "dota", "gpm", 500],
];

/**
 * A tab with nothing cached, which lists the durations of its long tasks in `tasks`.
 * @param {Stage} stage
 * @returns {Promise<Page>}
 */
async function slowPhone(stage) {
  const page = await stage.blank();
  await page.setViewportSize({ width: 390, height: 844 });
  const session = await page.context().newCDPSession(page);
  await session.send("Network.enable");
  await session.send("Network.emulateNetworkConditions", NETWORK);
  await session.send("Emulation.setCPUThrottlingRate", { rate: CPU_SLOWDOWN });
  await page.addInitScript(() => {
    /** @type {number[]} */
    const tasks = [];
    Reflect.set(window, "tasks", tasks);
    const observer = new PerformanceObserver((list) => tasks.push(...list.getEntries().map((task) => task.duration)));
    observer.observe({ type: "longtask" });
  });
  return page;
}

/**
 * The link to the scenario that a calculator opens on, as its page writes it.
 * @param {Stage} stage
 * @param {string} calc
 * @returns {Promise<string>}
 */
async function queryOf(stage, calc) {
  const page = await stage.open(calc);
  await page.waitForURL(/[&#]s=/);
  const { search, hash } = new URL(page.url());
  await stage.clear();
  return search + hash;
}

/**
 * @param {Stage} stage
 * @returns {Promise<Table>}
 */
export async function measureFirstVisit(stage) {
  const [site, sizes] = [await serve("dist", { gzip: true }), await gzippedSizes("dist")];
  const bytesOf = (/** @type {string[]} */ paths) => paths.reduce((sum, path) => sum + Number(sizes.get(path)), 0);
  const kilobytes = (/** @type {number} */ bytes) => `${Math.round(bytes / 1e3).toLocaleString("en")} KB`;
  const table = [["By a link, on a slow phone", "First answer", "Gzipped before it", "Longest task"]];
  try {
    for (const [name, calc, path, value] of CALCULATORS) {
      const link = site.url + (await queryOf(stage, calc));
      /** @type {number[][]} */
      const visits = [];
      while (visits.length < VISITS) {
        const page = await slowPhone(stage);
        const { time, paths } = await visit(page, link);
        assert.ok(time / 1e3 > bytesOf(paths) / BYTES_A_SECOND, "a download was not slowed");
        await settle(page);
        await unfold(page, path);
        await edit(page, path, value);
        await settle(page);
        visits.push([time, bytesOf(paths), Number(await page.evaluate("Math.max(0, ...tasks)"))]);
        await stage.clear();
      }
      const [time, bytes, task] = [0, 1, 2].map((column) => median(visits.map((figures) => figures[column])));
      table.push([name, `${figure(time / 1e3)} s`, kilobytes(bytes), ms(task)]);
    }
  } finally {
    await site.close();
  }
  return [...table, ["The whole site", "", kilobytes(bytesOf([...sizes.keys()])), ""]];
}
