// The page as a user meets it: edits, and larger questions.
import { readFile } from "node:fs/promises";

import { figure, median, ms, quantile } from "./figures.js";
import { edit, settle } from "./stage.js";

/** @typedef {import("./figures.js").Table} Table */
/** @typedef {import("./stage.js").Page} Page */
/** @typedef {import("./stage.js").Stage} Stage */

const DOTA_MEASURE = JSON.parse(await readFile("engine/starters/v1/dota.json", "utf8"));
const TROOPS = "attackers.0.stacks.0.count";

/**
 * The army's starter without its search, as one battle at the worst rolls.
 * @param {Stage} stage
 * @returns {Promise<Page>}
 */
async function oneBattle(stage) {
  const page = await stage.open("army");
  await page.locator('[id="field.search"]').uncheck();
  await page.locator('[id="field.rolls"]').selectOption({ label: "Worst" });
  await settle(page);
  return page;
}

/**
 * @param {Stage} stage
 * @returns {Promise<Table>}
 */
export async function measureEdits(stage) {
  /** @type {[string, () => Promise<Page>, string, number][]} */
  const edits = [
    ["Duel: hit points", () => stage.open("duel"), "a.hp", 45],
    ["Armour: a weapon's damage", () => stage.open("armor"), "weapons.0.damage.chop", 41],
    ["One army battle: troops", () => oneBattle(stage), TROOPS, 1_001],
    ["Dota, under a measure: gold per minute", () => stage.open(DOTA_MEASURE), "gpm", 601],
  ];
  const table = [["From an edit to the new answer", "Median", "9 in 10"]];
  for (const [name, open, path, first] of edits) {
    const page = await open();
    const times = [];
    for (let step = 0; step < 45; step++) {
      times.push((await edit(page, path, first + step)).answer);
      await page.waitForTimeout(250);
    }
    table.push([name, ms(median(times.slice(5))), ms(quantile(times.slice(5), 0.9))]);
    await stage.clear();
  }
  return table;
}

/** Put before the worker's script, to keep hold of its memory. */
const KEEP_MEMORY = `{
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = async (...args) => {
    const source = await instantiate(...args);
    self.memory = source.instance.exports.memory;
    return source;
  };
}`;

/**
 * @param {Stage} stage
 * @returns {Promise<Table>}
 */
export async function measureGrowth(stage) {
  const page = await stage.blank(1);
  await page.route("**/worker-duel.js", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: KEEP_MEMORY + (await response.text()) });
  });
  await page.goto(`${stage.url}?calc=duel`);
  await settle(page);
  const times = [];
  const memory = [];
  for (const fights of [1e6, 1e7, 1e8]) {
    times.push(ms((await edit(page, "simulations", fights)).done));
    memory.push(`${figure(Number(await page.workers()[0].evaluate("self.memory.buffer.byteLength")) / 1e6)} MB`);
  }

  /** @type {(scenario: (size: number) => object) => Promise<string[]>} */
  const grow = async (scenario) => {
    const cells = [];
    for (const size of [1, 10, 100]) {
      const solved = await stage.solve(Array(9).fill(scenario(size)));
      cells.push(ms(median(solved.map(({ time }) => time))));
    }
    return cells;
  };
  const duel = (/** @type {number} */ size) => {
    const fighter = { hp: 100 * size, ac: 15, attacks: [{ count: 2, to_hit: 6, damage: "2d6+4" }] };
    return { calc: "duel", a: fighter, b: fighter, simulations: 0 };
  };
  const battle = (/** @type {number} */ size) => {
    const side = [
      { stacks: ["warrior", "cavalry", "archer"].map((unit) => ({ unit, level: 3, count: 1_000 * size })) },
    ];
    return { calc: "army", attackers: side, defenders: side, rolls: "random", simulations: 10_000 };
  };
  return [
    ["Growth, on one worker", "× 1", "× 10", "× 100"],
    ["Simulated fights, from 10⁶", ...times],
    ["The worker's memory after them", ...memory],
    ["Hit points in an exact duel, from 100", ...(await grow(duel))],
    ["Troops in 10⁴ battles, from 3,000 a side", ...(await grow(battle))],
  ];
}
