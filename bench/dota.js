// The Dota search in the worker, over all heroes and goals.
import { readFile } from "node:fs/promises";

import { median, ms, quantile } from "./figures.js";

/** @type {{ heroes: { id: string }[] }} */
const { heroes } = JSON.parse(await readFile("crates/dota/data/dota.json", "utf8"));

const GOALS = ["physical", "magic", "damage", "survival"];

const MOMENTS = [
  { level: 9, minute: 10, gpm: 450 },
  { level: 18, minute: 25, gpm: 550 },
  { level: 25, minute: 45, gpm: 650 },
];

/** Each pulls the build away from its goal. */
const FLOORS = [
  { damage_taken: 35 },
  { move_speed: 400, health: 2800, armor: 22, mana: 1200 },
  { ehp_physical: 6000, ehp_magic: 4500, attack_speed: 250, status_resistance: 10 },
];

/** The worker starts a search from its last answer. This one leaves it nothing to start from. */
const UNRELATED = { calc: "dota", items: [] };

/**
 * @param {import("./stage.js").Stage} stage
 * @returns {Promise<import("./figures.js").Table>}
 */
export async function measureDota(stage) {
  const search = (/** @type {string} */ hero, /** @type {object} */ moment, /** @type {object} */ goal) => ({
    calc: "dota",
    hero,
    ...moment,
    goal,
    search: { neutrals: true, top: 10 },
    // As the page asks.
    brief: true,
  });
  const warmUp = heroes.slice(0, 30).map(({ id }) => search(id, MOMENTS[1], { damage: 1, survival: 1 }));

  /** @type {(name: string, pairs: object[][]) => Promise<string[]>} times the second of each pair */
  const row = async (name, pairs) => {
    const all = await stage.solve([...warmUp, ...pairs.flat()]);
    const solved = all.slice(warmUp.length).filter((_, at) => at % 2 === 1);
    const times = solved.map(({ time }) => time);
    const proven = solved.filter(({ report }) => report.search?.proven).length;
    const spread = [median(times), quantile(times, 0.99), Math.max(...times)].map(ms);
    return [name, `${proven} of ${solved.length}`, ...spread];
  };
  const everyGoal = heroes.flatMap(({ id }) =>
    MOMENTS.flatMap((moment) => GOALS.map((goal) => [UNRELATED, search(id, moment, { [goal]: 1 })])),
  );
  const mix = (/** @type {string} */ id, /** @type {number} */ damage) =>
    search(id, MOMENTS[1], { damage, survival: 1 });
  return [
    ["Dota, whole shop and neutrals, top 10", "Proven", "Median", "99th percentile", "Worst"],
    await row("Every hero, goal and budget", everyGoal),
    await row(
      "Every hero, a mixed goal",
      heroes.map(({ id }) => [UNRELATED, mix(id, 2)]),
    ),
    await row(
      "The same, one slider step from the last answer",
      heroes.map(({ id }) => [mix(id, 1.5), mix(id, 2)]),
    ),
    await row(
      "Six heroes, the mixed goal, four floors or one on damage taken",
      ["axe", "lina", "lion", "pudge", "sniper", "sven"].flatMap((id) =>
        FLOORS.map((min) => [UNRELATED, { ...mix(id, 2), search: { neutrals: true, top: 10, min } }]),
      ),
    ),
  ];
}

/** @type {(times: number[]) => string[]} */
const spread = (times) => [median(times), Math.max(...times)].map(ms);

/**
 * @param {import("./stage.js").Stage} stage
 * @returns {Promise<import("./figures.js").Table>}
 */
export async function measureFight(stage) {
  const fights = heroes.map(({ id }) => ({
    calc: "dota",
    hero: id,
    level: 20,
    minute: 35,
    gold: 16_000,
    goal: { fight: 1 },
    search: {},
  }));
  const solved = (await stage.solve([fights[0], ...fights])).slice(1);
  return [
    ["Dota, the played fight: every hero, five enemies, whole shop", "Median", "Worst"],
    ["A first build", ...spread(solved.map(({ first }) => first))],
    ["The finished search", ...spread(solved.map(({ time }) => time))],
  ];
}

/**
 * @param {import("./stage.js").Stage} stage
 * @returns {Promise<import("./figures.js").Table>}
 */
export async function measurePlan(stage) {
  const plans = heroes.map(({ id }, at) => ({
    calc: "dota",
    hero: id,
    goal: { plan: 1 },
    enemies: [1, 2, 3, 4, 5].map((step) => ({ hero: heroes[(at + 21 * step) % heroes.length].id })),
  }));
  const solved = (await stage.solve([plans[0], ...plans])).slice(1);
  return [
    ["Dota, the plan: every hero, against five others", "Median", "Worst"],
    ["The first plan", ...spread(solved.map(({ first }) => first))],
    ["The finished one, with its reasons", ...spread(solved.map(({ time }) => time))],
  ];
}
