// Stand-ins on loopback for the other sites that the page can ask. No test reaches a real one.
import { once } from "node:events";
import { createServer } from "node:http";

/**
 * Has `answer(path)`, which gives `[status, body, type]` or nothing for a broken connection, reply to
 * all that the app's context asks of `origin`. Gives the paths that were asked for, as they come.
 */
export async function standIn(app, origin, answer) {
  const asked = [];
  const server = createServer(async (request, response) => {
    asked.push(request.url);
    const [status, body, type = "application/json"] = (await answer(request.url)) ?? [];
    if (status) response.writeHead(status, { "Content-Type": type, "Access-Control-Allow-Origin": "*" }).end(body);
    else response.destroy();
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const context = app.page.context();
  context.on("close", () => server.close().closeAllConnections());
  await context.route(
    (url) => url.hostname !== "127.0.0.1",
    async (route) => {
      const wanted = new URL(route.request().url());
      const url = `http://127.0.0.1:${server.address().port}${wanted.pathname}`;
      const response = wanted.origin === origin && (await route.fetch({ url }).catch(() => null));
      await (response ? route.fulfill({ response }) : route.abort("internetdisconnected"));
    },
  );
  return asked;
}

/** Takes out of a test's faults the requests to `origin`, and the browser's reports of those that failed. */
export function excuse(faults, origin) {
  const isExpected = (fault) => fault.startsWith(`asked for ${origin}/`) || fault.startsWith("Failed to load resource");
  faults.splice(0, Infinity, ...faults.filter((fault) => !isExpected(fault)));
}
