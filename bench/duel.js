// The duel's two methods, each beside its rival. A rival that gives another answer stops the run.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

import { baseline } from "./baseline.js";
import { figure, median, ms } from "./figures.js";
import { edit } from "./stage.js";

/** @typedef {import("./baseline.js").Fighter} Fighter */
/** @typedef {import("./figures.js").Table} Table */
/** @typedef {import("./stage.js").Stage} Stage */

/**
 * `rounds` is where icepool stops: about the fewest that leave less than 10⁻⁹ of the fights.
 * @type {Record<"small" | "starter" | "giants", { name: string, a: Fighter, b: Fighter, rounds: number }>}
 */
const DUELS = {
  small: {
    name: "Goblin and orc",
    a: { hp: 7, ac: 15, attacks: 1, toHit: 4, dice: 1, sides: 6, bonus: 2 },
    b: { hp: 15, ac: 13, attacks: 1, toHit: 5, dice: 1, sides: 12, bonus: 3 },
    rounds: 18,
  },
  starter: {
    name: "Fighter and owlbear",
    a: { hp: 44, ac: 18, attacks: 2, toHit: 7, dice: 2, sides: 6, bonus: 4 },
    b: { hp: 59, ac: 13, attacks: 2, toHit: 7, dice: 2, sides: 8, bonus: 5 },
    rounds: 12,
  },
  giants: {
    name: "Giants of 546 and 676 hit points",
    a: { hp: 546, ac: 22, attacks: 3, toHit: 17, dice: 4, sides: 10, bonus: 10 },
    b: { hp: 676, ac: 25, attacks: 5, toHit: 19, dice: 4, sides: 8, bonus: 10 },
    rounds: 10,
  },
};

/**
 * @param {{ a: Fighter, b: Fighter }} duel
 * @param {number} simulations
 * @returns {object}
 */
function scenario({ a, b }, simulations) {
  const side = (/** @type {Fighter} */ { hp, ac, attacks, toHit, dice, sides, bonus }) => ({
    hp,
    ac,
    attacks: [{ count: attacks, to_hit: toHit, damage: `${dice}d${sides}+${bonus}` }],
  });
  return { calc: "duel", a: side(a), b: side(b), simulations };
}

/**
 * @param {Stage} stage
 * @returns {Promise<Table>}
 */
export async function measureSimulation(stage) {
  const [ours, theirs] = [20e6, 2e6];
  const rate = (/** @type {number} */ fights, /** @type {number[]} */ times) => fights / median(times) / 1e3;
  const table = [["Million fights a second", "JavaScript baseline", "One worker", "Ratio"]];
  for (const duel of Object.values(DUELS)) {
    const solved = await stage.solve(Array(6).fill(scenario(duel, ours)));
    const page = await stage.blank();
    const times = [];
    for (let run = 0; run < 6; run++) {
      const { time, winA } = await page.evaluate(baseline, { ...duel, fights: theirs });
      assert.ok(Math.abs(winA - Number(solved[0].report.exact?.win_a)) < 0.002);
      times.push(time);
    }
    const [slow, fast] = [
      rate(theirs, times.slice(1)),
      rate(
        ours,
        solved.slice(1).map(({ time }) => time),
      ),
    ];
    table.push([duel.name, figure(slow), figure(fast), `${figure(fast / slow)} ×`]);
    await stage.clear();
  }
  return table;
}

/**
 * @param {Stage} stage
 * @returns {Promise<Table>}
 */
export async function measureWorkers(stage) {
  const pages = [await stage.open("duel", 1), await stage.open("duel", 2)];
  /** @type {number[][]} */
  const times = [[], []];
  for (let run = 0; run < 6; run++) {
    for (const [at, page] of pages.entries()) times[at].push((await edit(page, "simulations", 1e8 + run)).done);
  }
  const [one, two] = times.map((runs) => median(runs.slice(1)));
  return [
    ["In the page", "One worker", "Two workers", "Ratio"],
    ["10⁸ fights, fighter and owlbear", ms(one), ms(two), `${figure(one / two)} ×`],
  ];
}

/**
 * @param {Stage} stage
 * @returns {Promise<Table>}
 */
export async function measureExact(stage) {
  const table = [["Exact duel", "icepool", "Worker", "Ratio"]];
  for (const duel of Object.values(DUELS)) {
    const solved = (await stage.solve(Array(1_200).fill(scenario(duel, 0)))).slice(200);
    // The browser's clock is too coarse for one run.
    const ours = solved.reduce((sum, { time }) => sum + time, 0) / solved.length;
    const icepool = () => {
      const answer = execFileSync("python3", ["bench/icepool_duel.py"], { input: JSON.stringify(duel) });
      const { time, winA } = JSON.parse(String(answer));
      assert.ok(Math.abs(winA - Number(solved[0].report.exact?.win_a)) < 1e-8, `${duel.name}: ${winA}`);
      return time;
    };
    const first = icepool();
    const theirs = first > 5_000 ? first : median([first, icepool(), icepool()]);
    table.push([duel.name, ms(theirs), ms(ours), `${figure(theirs / ours)} ×`]);
  }
  return table;
}
