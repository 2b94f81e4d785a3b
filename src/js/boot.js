// Starts the page.
import start from "./page.js";

/** @returns {string | null} */
function chosenTheme() {
  try {
    return localStorage.getItem("oddsmith.theme");
  } catch {
    return null;
  }
}

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const followTheme = () => {
  document.documentElement.dataset.theme = chosenTheme() ?? (prefersDark.matches ? "dark" : "light");
};
followTheme();
prefersDark.addEventListener("change", followTheme);

const fail = () => (document.body.dataset.stage = "failed");
// A panic leaves the page's memory in no state to go on. The address still holds the scenario.
addEventListener("error", (event) => event.error instanceof WebAssembly.RuntimeError && fail());
if (document.body.dataset.stage !== "old") {
  start({ module_or_path: new URL("page_bg.wasm", import.meta.url) }).catch(fail);
}
