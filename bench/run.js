// Measures the site in dist/ beside its rivals, and prints the tables of docs/performance.md.
import { cpus } from "node:os";

import { measureDota, measureFight, measurePlan } from "./dota.js";
import { measureExact, measureSimulation, measureWorkers } from "./duel.js";
import { measureFirstAnswer, measurePlainRules, measureReferee } from "./encounter.js";
import { measureFirstVisit } from "./first-visit.js";
import { measureEdits, measureGrowth } from "./page.js";
import { openStage } from "./stage.js";
import { measureSuggestions, measureTuning } from "./suggest.js";
import { measureCurves, measurePlanCurve } from "./what-if.js";

const PARTS = {
  visit: measureFirstVisit,
  simulation: measureSimulation,
  workers: measureWorkers,
  exact: measureExact,
  encounter: measureFirstAnswer,
  plain: measurePlainRules,
  referee: measureReferee,
  suggestions: measureSuggestions,
  tuning: measureTuning,
  dota: measureDota,
  fight: measureFight,
  plan: measurePlan,
  edits: measureEdits,
  curves: measureCurves,
  "plan-curve": measurePlanCurve,
  growth: measureGrowth,
};

const wanted = process.argv.slice(2);
const stage = await openStage();
try {
  console.log(`Chromium ${stage.version} on ${cpus().length} × ${cpus()[0].model}\n`);
  for (const [name, measure] of Object.entries(PARTS)) {
    if (wanted.length > 0 && !wanted.includes(name)) continue;
    const [head, ...rows] = await measure(stage);
    const lines = [head, head.map((_, column) => (column === 0 ? "---" : "--:")), ...rows];
    console.log(`${lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n")}\n`);
    await stage.clear();
  }
} finally {
  await stage.close();
}
