// The encounter, beside its rivals. A rival that gives another answer stops the run.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";

import { baseline } from "./encounter-baseline.js";
import { figure, median, ms } from "./figures.js";
import { edit, unfold } from "./stage.js";

/** @typedef {import("./encounter-baseline.js").Group} Group */
/** @typedef {{ a: Group[], b: Group[] }} Sides */
/** @typedef {import("./figures.js").Table} Table */
/** @typedef {import("./stage.js").Stage} Stage */

/** This many runs put any chance within ±0.5 points, 19 times in 20. */
const FINE = 40_000;

const HERO = { hp: 40, ac: 16, initiative: 2, attacks: 2, toHit: 7, dice: 1, sides: 8, bonus: 4 };
const ORC = { hp: 15, ac: 13, initiative: 1, attacks: 1, toHit: 5, dice: 1, sides: 12, bonus: 3 };
const OGRE = { hp: 59, ac: 11, initiative: -1, attacks: 1, toHit: 6, dice: 2, sides: 8, bonus: 4 };

/** @type {(times: number) => Sides} */
const warband = (times) => ({
  a: [{ ...HERO, count: 4 * times }],
  b: [
    { ...ORC, count: 6 * times },
    { ...OGRE, count: 2 * times },
  ],
});

/**
 * @param {Sides} sides
 * @param {number} simulations
 * @param {{ member?: object, attack?: object }} party further keys of the party's
 * @returns {object}
 */
function scenario({ a, b }, simulations, party = {}) {
  /** @type {(more: typeof party) => (group: Group) => object} */
  const member =
    (more) =>
    ({ count, hp, ac, initiative, attacks, toHit, dice, sides, bonus }) => {
      const attack = { count: attacks, to_hit: toHit, damage: `${dice}d${sides}+${bonus}`, ...more.attack };
      return { count, hp, ac, initiative, attacks: [attack], ...more.member };
    };
  return { calc: "encounter", a: a.map(member(party)), b: b.map(member({})), simulations };
}

/**
 * The median time of one worker once it is warm, and the party's chance.
 * @param {Stage} stage
 * @param {object} scenario
 * @returns {Promise<{ time: number, winA: number }>}
 */
async function solve(stage, scenario) {
  const solved = (await stage.solve(Array(6).fill(scenario))).slice(1);
  return { time: median(solved.map(({ time }) => time)), winA: Number(solved[0].report.simulated?.win_a) };
}

/**
 * @param {Stage} stage
 * @returns {Promise<Table>}
 */
export async function measureFirstAnswer(stage) {
  const a = ["fighter", "rogue", "cleric", "wizard"].map((name) => ({ class: name, level: 5 }));
  const b = [{ monster: "goblin", count: 6 }, { monster: "ogre" }];
  const page = await stage.open({ calc: "encounter", a, b, simulations: FINE });
  await unfold(page, "seed");
  const edits = [];
  for (let seed = 2; seed < 11; seed++) {
    edits.push(await edit(page, "seed", seed));
    await page.waitForTimeout(250);
  }
  const [first, fine] = [edits.map(({ answer }) => answer), edits.map(({ done }) => done)].map(median);
  return [
    ["In the page, on two workers", "A first answer", "Within ±0.5 points"],
    ["Four of level 5 against six goblins and an ogre", ms(first), ms(fine)],
  ];
}

/**
 * A member at the back makes the engine roll every die, and with nobody in front changes nothing else.
 * @param {Stage} stage
 * @returns {Promise<Table>}
 */
export async function measurePlainRules(stage) {
  const table = [["Thousand fights a second", "JavaScript baseline", "One worker", "Ratio", "Every die rolled"]];
  for (const times of [1, 10]) {
    const [sides, fights] = [warband(times), 400_000 / times];
    const ours = await solve(stage, scenario(sides, fights));
    const rolled = await solve(stage, scenario(sides, fights, { member: { rank: "back" } }));
    const page = await stage.blank();
    const runs = [];
    for (let run = 0; run < 4; run++) runs.push(await page.evaluate(baseline, { ...sides, fights }));
    for (const { winA } of [rolled, ...runs]) assert.ok(Math.abs(winA - ours.winA) < 4 / Math.sqrt(fights));
    const theirs = median(runs.slice(1).map(({ time }) => time));
    const [slow, fast, real] = [theirs, ours.time, rolled.time].map((time) => figure(fights / time));
    table.push([`${4 * times} against ${8 * times}`, slow, fast, `${figure(theirs / ours.time)} ×`, real]);
    await stage.clear();
  }
  return table;
}

/**
 * dnd5e-engine gives every mace its Sap, and every character death saves, so ours has them here too.
 * It needs Python 3.12: `DND5E_PYTHON` names one that has it, if `python3` does not.
 * @param {Stage} stage
 * @returns {Promise<Table>}
 */
export async function measureReferee(stage) {
  const python = process.env.DND5E_PYTHON ?? "python3";
  const head = ["Two against two", "The party wins", "Fights a second"];
  if (spawnSync(python, ["-c", "import dnd5e_engine"]).status !== 0) {
    return [head, ["dnd5e-engine is not installed: it needs Python 3.12", "", ""]];
  }
  const one = { count: 2, initiative: 0, attacks: 1, toHit: 5, dice: 1, bonus: 3 };
  const sides = { a: [{ ...one, hp: 20, ac: 15, sides: 6 }], b: [{ ...one, hp: 18, ac: 13, sides: 12 }] };
  const [few, many] = [1_000, 400_000];
  const input = JSON.stringify({ ...sides, fights: few });
  const theirs = JSON.parse(String(execFileSync(python, ["bench/dnd5e_encounter.py"], { input })));
  const party = { member: { death_saves: true }, attack: { mastery: "sap" } };
  const ours = await solve(stage, { ...scenario(sides, many, party), targets: { b: "weakest" } });
  assert.ok(Math.abs(theirs.winA - ours.winA) < 2 / Math.sqrt(few), `${theirs.winA} and ${ours.winA}`);
  /** @type {(name: string, fights: number, run: typeof ours) => string[]} */
  const row = (name, fights, { winA, time }) => [name, `${figure(100 * winA)}%`, figure((1e3 * fights) / time)];
  return [head, row("dnd5e-engine", few, theirs), row("One worker", many, ours)];
}
