// Starts the page.
import { preload, setting } from "./first-answer.js";
import { keepFocus } from "./focus.js";
import start from "./page.js";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const followTheme = () => {
  document.documentElement.dataset.theme = setting("theme") ?? (prefersDark.matches ? "dark" : "light");
};
followTheme();
prefersDark.addEventListener("change", followTheme);

const fail = () => (document.body.dataset.stage = "failed");
// A panic leaves the page's memory in no state to go on. The address still holds the scenario.
addEventListener("error", (event) => event.error instanceof WebAssembly.RuntimeError && fail());
if (document.body.dataset.stage !== "old") {
  preload();
  keepFocus();
  start({ module_or_path: new URL("page_bg.wasm", import.meta.url) }).catch(fail);
}
