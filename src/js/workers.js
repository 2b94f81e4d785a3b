// The page's side of its workers, and the way back by which they ask it for what they lack.
import { asset, download } from "./downloads.js";

/** @typedef {{ file: string } | { task: unknown }} Request */

const IS_WORKER = typeof document === "undefined";

/** @type {Map<string, Worker>} */
const started = new Map();

/**
 * @param {string} name
 * @returns {Worker}
 */
function spawn(name) {
  const worker = new Worker(asset(`worker-${name}.js`), { type: "module" });
  worker.addEventListener("message", (event) => {
    const [port] = event.ports;
    if (!port) return;
    event.stopImmediatePropagation();
    request(event.data).then(
      (reply) => port.postMessage(reply),
      () => port.postMessage(null),
    );
  });
  return worker;
}

/**
 * Has a worker download and start before the page's own wasm is there to ask for it.
 * @param {string} name
 * @returns {void}
 */
export function startEarly(name) {
  const worker = spawn(name);
  started.set(name, worker);
  worker.addEventListener("error", () => started.delete(name));
}

/**
 * @param {string} name
 * @returns {Worker}
 */
export function startWorker(name) {
  const worker = started.get(name) ?? spawn(name);
  started.delete(name);
  return worker;
}

/**
 * A file's text, or the import worker's reply to a task. A worker passes its request to the page.
 * @param {Request} wanted
 * @returns {Promise<unknown>}
 */
export function request(wanted) {
  if (IS_WORKER) {
    const { port1, port2 } = new MessageChannel();
    postMessage(wanted, { transfer: [port2] });
    return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data))).finally(() => port1.close());
  }
  if ("file" in wanted) return download(wanted.file);
  const worker = spawn("import");
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = reject;
    worker.postMessage(wanted.task);
  }).finally(() => worker.terminate());
}
