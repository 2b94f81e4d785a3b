// Starts a worker, and holds the page's orders until it is ready.
import start, { receive } from "./worker-bindings.js";

const ready = start({ module_or_path: new URL("worker_bg.wasm", import.meta.url) });

// The page replaces a worker on its error event, which a rejected promise alone does not raise.
addEventListener("unhandledrejection", (event) => reportError(event.reason));

addEventListener("message", async ({ data }) => {
  if (data === "ping") {
    postMessage("pong");
  } else {
    await ready;
    receive(data);
  }
});
