import { serve } from "./server.js";

const port = Number(process.env.PORT ?? 8080);
try {
  const site = await serve("dist", { port, base: "/" });
  console.log(`Oddsmith is at ${site.url} (Ctrl+C stops it)`);
} catch (error) {
  console.error(`Cannot serve on port ${port}: ${error}\nSet PORT to a free one.`);
  process.exitCode = 1;
}
