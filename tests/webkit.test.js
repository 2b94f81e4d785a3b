// A smoke test in Safari's engine: WebKitGTK, through its WebDriver, on a virtual display.
import { spawn } from "node:child_process";
import { test } from "node:test";

import { findProgram } from "../scripts/browser.js";
import { serve } from "../scripts/server.js";
import { CALCULATORS, assert, oddsmith, until } from "./harness.js";

const skip = !(findProgram(["WebKitWebDriver"]) && findProgram(["xvfb-run"])) && "WebKitGTK's driver is not installed";

/** Starts the browser, and gives a function that sends it a WebDriver command. */
async function startWebKit(t) {
  // The driver cannot pick a free port itself.
  const placeholder = await serve("dist");
  const { origin, port } = new URL(placeholder.url);
  await placeholder.close();
  const driver = spawn("xvfb-run", ["-a", "WebKitWebDriver", `--port=${port}`], {
    detached: true,
    stdio: "ignore",
    env: { ...process.env, LANG: "C.UTF-8", WEBKIT_DISABLE_COMPOSITING_MODE: "1" },
  });
  t.after(() => process.kill(-driver.pid));
  const post = async (path, body) => {
    const { value } = await (await fetch(origin + path, { method: "POST", body: JSON.stringify(body) })).json();
    assert.equal(value?.error, undefined, value?.message);
    return value;
  };
  await until(() => fetch(`${origin}/status`).catch(() => null));
  const { sessionId } = await post("/session", { capabilities: {} });
  return (command, body) => post(`/session/${sessionId}/${command}`, body);
}

test("WebKit gives every calculator's answer, and draws a chart", { timeout: 300_000, skip }, async (t) => {
  const site = await serve("dist");
  t.after(() => site.close());
  const send = await startWebKit(t);
  const read = (expression) => send("execute/sync", { script: `return ${expression}`, args: [] });
  for (const calc of CALCULATORS) {
    await send("url", { url: `${site.url}?calc=${calc}` });
    await until(() => read(`!!document.querySelector('#results[aria-busy="false"]') && /&s=/.test(location)`));
    const [expected] = oddsmith(["run", await read("location.href")]).split("\n");
    assert.equal(await read("document.querySelector('#headline').textContent"), expected);
    if (calc === "duel") await until(() => read("!!document.querySelector('canvas')"));
  }
});
