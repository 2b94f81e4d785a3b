// Starts a worker, and holds the page's orders until it is ready. Each worker has a copy of this.
import { receiver } from "./host.js";
import start from "./worker-bindings.js";

// The page replaces a worker on its error event, which a rejected promise alone does not raise.
addEventListener("unhandledrejection", (event) => reportError(event.reason));

addEventListener("message", async ({ data }) => {
  if (data === "ping") postMessage("pong");
  else (await receiver)(data);
});

start({ module_or_path: import.meta.url.replace(/\.js$/, "_bg.wasm") });
