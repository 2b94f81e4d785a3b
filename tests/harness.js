// What the browser tests share: one Chromium a file, and for each test the built site on a sub-path.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFile, readdir } from "node:fs/promises";
import { after, test as nodeTest } from "node:test";

import { launch } from "../scripts/browser.js";
import { serve } from "../scripts/server.js";

export { assert };

let browser;
after(async () => (await browser)?.close());

export const CALCULATORS = (await readdir("static/examples")).map((file) => file.replace(".jsonl", ""));

export async function examplesOf(calc) {
  const lines = (await readFile(`static/examples/${calc}.jsonl`, "utf8")).trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}

/** Runs the command, and gives what it prints. */
export function oddsmith(args, input = "", { mayRefuse = false } = {}) {
  const command = `${process.env.CARGO_TARGET_DIR ?? "target"}/debug/oddsmith`;
  const { status, stdout, stderr } = spawnSync(command, args, { input, encoding: "utf8", maxBuffer: 1 << 28 });
  assert.ok(status === 0 || (mayRefuse && status === 1), `${stdout}${stderr}`);
  return stdout.trim();
}

export const queryOf = (scenario) => oddsmith(["link", "-"], JSON.stringify(scenario));

/**
 * A test that gets `open(query | scenario, options)`, which gives an App. It fails if any page logs
 * an error, or asks another origin for anything.
 */
export function test(name, body) {
  nodeTest(name, { timeout: 400_000 }, async () => {
    browser ??= launch();
    const site = await serve("dist");
    const [contexts, faults] = [[], []];
    const newContext = async (options) => {
      const context = await (
        await browser
      ).newContext({
        viewport: { width: 1440, height: 900 },
        locale: "en-US",
        serviceWorkers: "block",
        permissions: ["clipboard-read", "clipboard-write"],
        ...options,
      });
      context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      context.on("weberror", (error) => faults.push(String(error.error())));
      context.on("request", (request) => {
        if (!request.url().includes(new URL(site.url).origin)) faults.push(`asked for ${request.url()}`);
      });
      contexts.push(context);
      return context;
    };
    const open = async (what = "", { beside, before, ...options } = {}) => {
      const app = new App(await (beside?.page.context() ?? (await newContext(options))).newPage(), site);
      if (before) await app.page.addInitScript(before);
      return app.visit(what);
    };
    try {
      await body({ open, site, faults });
      assert.deepEqual(faults, []);
    } finally {
      await Promise.all(contexts.map((context) => context.close()));
      await site.close();
    }
  });
}

/** The page, as a user sees it. */
class App {
  constructor(page, site) {
    Object.assign(this, { page, site });
  }

  async visit(what) {
    await this.page.goto(new URL(typeof what === "string" ? what : queryOf(what), this.site.url).href);
    await this.page.locator('#form[aria-busy="false"]').waitFor();
    return this;
  }

  /** The control for a dotted path. */
  field(path) {
    return this.page.locator(`[id="field.${path}"]`);
  }

  /** The reason shown at a field. */
  fault(path) {
    return this.page.locator(`[id="field.${path}:fault"]`).textContent();
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  tab(name) {
    return this.page.getByRole("navigation").getByRole("link", { name });
  }

  async settled() {
    await this.page.locator('#results[aria-busy="false"]').waitFor({ timeout: 120_000 });
  }

  async type(path, text) {
    await this.field(path).fill(text);
    await this.settled();
  }

  /** Searches a picker, and takes its first match. */
  async pick(path, query) {
    await this.field(path).fill(query);
    await this.page.getByRole("option", { selected: true }).and(this.page.locator("li")).waitFor();
    await this.field(path).press("Enter");
    await this.settled();
  }

  async unfold(title, nth = 0) {
    await this.page.locator("summary", { hasText: title }).nth(nth).click();
  }

  /** Opens every fold, and then those that were inside them. */
  async unfoldAll() {
    const closed = this.page.locator("details.fold:not([open])");
    do {
      await closed.evaluateAll((folds) => folds.forEach((fold) => (fold.open = true)));
      await this.page.evaluate(() => new Promise((resolve) => setTimeout(() => requestAnimationFrame(resolve))));
      await this.page.locator('#form[aria-busy="false"]').waitFor();
    } while ((await closed.count()) > 0);
  }

  async headline() {
    await this.settled();
    return this.page.locator("#headline").textContent();
  }

  figure(title) {
    return this.page.locator("figure", { has: this.page.getByRole("heading", { name: title, exact: true }) });
  }

  /** The text of a table's cells, row by row, without its head. */
  async rows(title) {
    await this.figure(title).locator("tbody tr").first().waitFor();
    return this.figure(title)
      .locator("tbody tr")
      .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));
  }

  /** Saves the scenario, and leaves the dialog open. */
  async save(name) {
    if (!(await this.page.getByRole("dialog").isVisible())) await this.button("Saved").click();
    await this.page.getByLabel("A name for the current scenario").fill(name);
    await this.page.keyboard.press("Enter");
  }

  savedNames() {
    return this.page.locator("dialog li input").evaluateAll((inputs) => inputs.map(({ value }) => value));
  }

  async notice(text) {
    await this.page.locator(".toast", { hasText: text }).waitFor();
  }

  async copyLink() {
    await this.settled();
    await this.page.evaluate(() => navigator.clipboard.writeText(""));
    await this.page.locator(".toolbar > .row > .primary").click();
    return until(() => this.page.evaluate(() => navigator.clipboard.readText()));
  }

  /** The bytes of the file that pressing `button` saves. */
  async download(button) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), button.click()]);
    return readFile(await download.path());
  }

  async report() {
    await this.settled();
    return JSON.parse(await this.export(/\(JSON\)$/));
  }

  /** The bytes of the file that an entry of the export menu saves, such as "Rounds (CSV)". */
  async export(name) {
    await this.expand();
    await this.page.locator(".export > summary").click();
    return this.download(this.page.locator(".export").getByRole("button", { name, exact: true }));
  }

  /** Opens a tab of the results. */
  async show(name) {
    await this.expand();
    await this.page.getByRole("tab", { name, exact: true }).click();
    await this.settled();
  }

  /** On a phone, asks for the full results. */
  async expand() {
    const expander = this.page.locator(".workbench:not(.expanded) .expander");
    if (await expander.isVisible()) await expander.click();
  }
}

/** Polls until `read` gives something truthy, and gives that. */
export async function until(read) {
  for (let tries = 0; tries < 1_200; tries++) {
    const value = await read();
    if (value) return value;
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  assert.fail(`never came true: ${read}`);
}
