// A whole curve, from an edit of its question until its last point is in the page.
import { readFile } from "node:fs/promises";

import { median, ms } from "./figures.js";
import { edit } from "./stage.js";

/** This many runs put a chance within ±1 point, 19 times in 20. */
const RUNS = 10_000;

/**
 * @param {string} calc
 * @returns {Promise<object>}
 */
const starter = async (calc) => JSON.parse(await readFile(`engine/starters/v1/${calc}.json`, "utf8"));

/**
 * @param {import("./stage.js").Stage} stage
 * @returns {Promise<import("./figures.js").Table>}
 */
export async function measureCurves(stage) {
  /** @type {[string, object, string, number, number][]} */
  const curves = [
    ["An exact duel", { ...(await starter("duel")), simulations: 0 }, "b.hp", 100, 1],
    ["Armour", { ...(await starter("armor")), search: null }, "weapons.0.damage.chop", 100, 1],
    ["An encounter", { ...(await starter("encounter")), simulations: RUNS }, "b.0.hp", 20, 1],
    ["An army", { ...(await starter("army")), search: null, simulations: RUNS }, "garrison_pct", 20, 10],
  ];
  const table = [["A curve, on two workers", "Points", "Median"]];
  for (const [name, scenario, field, points, step] of curves) {
    const to = points * step;
    const page = await stage.open({ ...scenario, vary: { field, from: step, to, step } });
    const times = [];
    for (let turn = 1; turn <= 7; turn++) {
      // Short of the next step, so the points stay the same.
      times.push((await edit(page, "vary.to", to + turn / 10)).done);
      await page.waitForTimeout(250);
    }
    table.push([name, String(points), ms(median(times))]);
    await stage.clear();
  }
  return table;
}

/**
 * @param {import("./stage.js").Stage} stage
 * @returns {Promise<import("./figures.js").Table>}
 */
export async function measurePlanCurve(stage) {
  const opening = JSON.parse(await readFile("static/openings/dota.json", "utf8"));
  /** @type {[string, object, string, number][]} */
  const curves = [
    ["The whole match, by gold per minute", {}, "gpm", 40],
    ["What to hold by minute 30, by gold", { minute: 30 }, "gold", 1_200],
    ["What next from minute 20, by gold in hand", { minute: 20, inventory: ["power_treads"] }, "gold_in_hand", 400],
  ];
  const table = [["A Dota curve of 20 points under `plan`, on two workers", "Median"]];
  for (const [name, moment, field, step] of curves) {
    const [from, to] = [5 * step, 24 * step];
    const page = await stage.open({ ...opening, ...moment, vary: { field, from, to, step } });
    const times = [];
    for (let turn = 1; turn <= 3; turn++) times.push((await edit(page, "vary.to", to + turn)).done);
    table.push([name, ms(median(times))]);
    await stage.clear();
  }
  return table;
}
