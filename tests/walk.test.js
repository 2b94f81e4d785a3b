// Random steps through the frame, after each of which all that was entered must still be in reach.
// SEED and STEPS choose another walk.
import { assert, test, until } from "./harness.js";

const [SEED, STEPS] = [Number(process.env.SEED ?? 30), Number(process.env.STEPS ?? 40)];

/** Here a scenario is two numbers. Edits take turns, as typing on in one field is one step of undo. */
const CALCULATORS = {
  duel: {
    tab: "Duel",
    fields: ["a.hp", "b.hp"],
    scenario: (a, b) => ({ calc: "duel", a: { hp: a }, b: { hp: b }, simulations: 0 }),
  },
  army: {
    tab: "Army",
    fields: ["attackers.0.stacks.0.count", "defenders.0.stacks.0.count"],
    scenario: (a, b) => {
      const side = (count) => [{ stacks: [{ unit: "warrior", count }] }];
      return { calc: "army", attackers: side(a), defenders: side(b), rolls: "worst" };
    },
  },
};

/** Lehmer's generator. Gives a function that picks an entry of a list. */
function picker(seed) {
  let state = seed;
  return (list) => list[(state = (state * 48_271) % 2_147_483_647) % list.length];
}

/** Runs in the page: every scenario that Undo and Redo lead to. It ends where it began. */
async function tour(fields) {
  const read = () => fields.map((path) => document.getElementById(`field.${path}`).value).join();
  const [undo, redo] = document.querySelectorAll(".toolbar .button");
  const [seen, { port1, port2 }] = [new Set([read()]), new MessageChannel()];
  const go = async (button, most = Infinity) => {
    let steps = 0;
    for (; steps < most && !button.ariaDisabled; steps++) {
      button.click();
      await new Promise((resolve) => ((port1.onmessage = resolve), port2.postMessage(null)));
      seen.add(read());
    }
    return steps;
  };
  await go(undo, await go(redo));
  const back = await go(undo);
  await go(redo, back);
  return [...seen];
}

/** A tab, and what it should hold. Each scenario is `{ calc, numbers }`. */
class Walk {
  entered = { duel: new Set(), army: new Set() };
  drafts = {};
  entries = [];
  at = -1;
  library = new Map();
  deleted = [];
  edits = { duel: 0, army: 0 };
  last = 10;

  constructor(app, open, pick) {
    Object.assign(this, { app, open, pick });
  }

  get now() {
    return this.entries[this.at];
  }

  fresh(calc) {
    const [a, b] = [++this.last, ++this.last];
    return [{ calc, numbers: `${a},${b}` }, CALCULATORS[calc].scenario(a, b)];
  }

  /** The page has come to show this, in a new entry of the history or in the same. */
  show(scenario, isNewEntry) {
    if (isNewEntry) this.entries.length = ++this.at;
    this.entries[this.at] = this.drafts[scenario.calc] = scenario;
    this.entered[scenario.calc].add(scenario.numbers);
  }

  async read() {
    const values = CALCULATORS[this.now.calc].fields.map((path) => this.app.field(path).inputValue());
    return (await Promise.all(values)).join();
  }

  async check() {
    const { calc, numbers } = this.now;
    await until(async () => (await this.read()) === numbers);
    const reached = await this.app.page.evaluate(tour, CALCULATORS[calc].fields);
    assert.deepEqual(
      [...this.entered[calc]].filter((entered) => !reached.includes(entered)),
      [],
    );
    const stored = () => Object.keys(localStorage).filter((key) => key.startsWith("oddsmith.saved.")).length;
    await until(async () => (await this.app.page.evaluate(stored)) === this.library.size);
  }

  /** Does something in the dialog of `app`, which must list what is saved. */
  async inDialog(app, act) {
    await app.button("Saved").click();
    await app.page.getByRole("dialog").waitFor();
    await until(async () => (await app.savedNames()).sort().join() === [...this.library.keys()].sort().join());
    await act(async (name) => app.page.locator("dialog li").nth((await app.savedNames()).indexOf(name)));
    await app.page.keyboard.press("Escape");
  }

  async saveIn(app, scenario) {
    const name = `Saved ${++this.last}`;
    await this.inDialog(app, () => app.save(name));
    this.library.set(name, scenario);
  }
}

/** Each gives `false` if it cannot be taken now. */
const ACTIONS = {
  async edit(walk) {
    const { calc, numbers } = walk.now;
    const [which, values] = [walk.edits[calc]++ % 2, numbers.split(",")];
    values[which] = String(++walk.last);
    await walk.app.field(CALCULATORS[calc].fields[which]).fill(values[which]);
    walk.show({ calc, numbers: values.join() });
  },
  async undo(walk) {
    if (await walk.app.button("Undo").getAttribute("aria-disabled")) return false;
    await walk.app.button("Undo").click();
    const scenario = { ...walk.now, numbers: await walk.read() };
    assert.ok(walk.entered[scenario.calc].has(scenario.numbers));
    walk.show(scenario);
  },
  async link(walk, calc = walk.pick(Object.keys(CALCULATORS))) {
    const [scenario, document] = walk.fresh(calc);
    await walk.app.visit(document);
    walk.show(scenario, true);
  },
  async turn(walk) {
    const calc = walk.now.calc === "duel" ? "army" : "duel";
    await walk.app.tab(CALCULATORS[calc].tab).click();
    walk.show(walk.drafts[calc], true);
  },
  async back(walk) {
    if (walk.at === 0) return false;
    await walk.app.page.goBack();
    walk.show(walk.entries[--walk.at]);
  },
  async forward(walk) {
    if (walk.at + 1 === walk.entries.length) return false;
    await walk.app.page.goForward();
    walk.show(walk.entries[++walk.at]);
  },
  reload: (walk) => walk.app.page.reload(),
  // Long enough for the address to be written.
  pause: (walk) => walk.app.page.waitForTimeout(400),
  save: (walk) => walk.saveIn(walk.app, walk.now),
  async reopen(walk) {
    if (walk.library.size === 0) return false;
    const [name, scenario] = walk.pick([...walk.library]);
    await walk.inDialog(walk.app, async (row) => (await row(name)).getByRole("button", { name: "Open" }).click());
    walk.show(scenario, scenario.calc !== walk.now.calc);
  },
  async delete(walk) {
    if (walk.library.size === 0) return false;
    const [name, scenario] = walk.pick([...walk.library]);
    await walk.inDialog(walk.app, async (row) => (await row(name)).getByRole("button", { name: "Delete" }).dblclick());
    walk.library.delete(name);
    walk.deleted.push([name, scenario]);
  },
  async undelete(walk) {
    if (walk.deleted.length === 0) return false;
    await walk.inDialog(walk.app, () => walk.app.button("Undo delete").click());
    walk.library.set(...walk.deleted.pop());
  },
  async secondTab(walk) {
    const [scenario, document] = walk.fresh("duel");
    const other = await walk.open(document, { beside: walk.app });
    await walk.saveIn(other, scenario);
    await other.page.close();
  },
};

const OFTEN = ["edit", "edit", "undo", "back", "back", "forward", "forward"];

test(`a random walk of seed ${SEED} loses nothing`, async ({ open }) => {
  const pick = picker(SEED);
  const walk = new Walk(undefined, open, pick);
  const [first, document] = walk.fresh("army");
  walk.app = await open(document);
  walk.show(first, true);
  await ACTIONS.link(walk, "duel");

  const taken = [];
  const take = async (name) => {
    taken.push(name);
    try {
      if ((await ACTIONS[name](walk)) === false) taken.pop();
      else await walk.check();
    } catch (cause) {
      throw new Error(`after ${taken.join(", ")}`, { cause });
    }
  };
  // Steps are drawn from a bag that is filled again when empty, so that a short walk has every kind.
  for (let bag = []; taken.length < STEPS;) {
    if (bag.length === 0) bag = [...Object.keys(ACTIONS), ...OFTEN];
    await take(bag.splice(pick([...bag.keys()]), 1)[0]);
  }
  while (walk.deleted.length > 0) await take("undelete");
  await take("turn");
  assert.deepEqual(
    Object.keys(ACTIONS).filter((name) => !taken.includes(name)),
    [],
  );
});
