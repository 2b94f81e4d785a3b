// Making a fight to order: suggestions, and the tuning chart.
import { median, ms } from "./figures.js";
import { edit, settle, unfold } from "./stage.js";

/** @typedef {import("./figures.js").Table} Table */
/** @typedef {import("./stage.js").Stage} Stage */

const party = (/** @type {number} */ level) =>
  ["fighter", "rogue", "cleric", "wizard"].map((name) => ({ class: name, level }));

/**
 * Each party asks for each risk, by an edit of the seed. The first answer is the first suggestion.
 * @param {Stage} stage
 * @returns {Promise<Table>}
 */
export async function measureSuggestions(stage) {
  const table = [["Suggestions for four, in the page", "The first: median; worst", "All five: median; worst"]];
  for (const level of [1, 5, 11, 17]) {
    const edits = [];
    for (const risk of ["easy", "moderate", "hard", "deadly"]) {
      const page = await stage.open({ calc: "encounter", a: party(level), suggest: { risk } });
      await unfold(page, "seed");
      edits.push(await edit(page, "seed", 2));
      await stage.clear();
    }
    const columns = [edits.map(({ answer }) => answer), edits.map(({ done }) => done)];
    table.push([`Level ${level}`, ...columns.map((times) => `${ms(median(times))}; ${ms(Math.max(...times))}`)]);
  }
  return table;
}

/**
 * The chart reaches twice the group's count, so ten orcs give 20 points.
 * @param {Stage} stage
 * @returns {Promise<Table>}
 */
export async function measureTuning(stage) {
  const table = [["Tuning 1 to 20 orcs, each within ±1 point", "Median"]];
  for (const level of [2, 5]) {
    const page = await stage.open({ calc: "encounter", a: party(level), b: [{ monster: "orc", count: 10 }] });
    await page.getByRole("tab", { name: "Tuning" }).click();
    await settle(page);
    await unfold(page, "seed");
    const times = [];
    for (let seed = 2; seed < 7; seed++) times.push((await edit(page, "seed", seed)).done);
    table.push([`Four of level ${level}`, ms(median(times))]);
    await stage.clear();
  }
  return table;
}
