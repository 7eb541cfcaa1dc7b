// Serves the built page from a sub-path, and opens it in Chromium.
import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import sirv from "sirv";

const SUB_PATH = "/games/traceur";
/** How long any one wait may take, in milliseconds. Only a failure uses it up. */
const PATIENCE = 180_000;

function findChromium() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const found = process.env.CHROMIUM || onPath.find((path) => existsSync(path));
  assert.ok(found, "there is no chromium on PATH, and CHROMIUM is not set");
  return found;
}

export async function launch() {
  const dist = join(import.meta.dirname, "../dist");
  assert.ok(existsSync(dist), "there is no dist/; run `npm run build` first");
  const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
  const browser = await chromium.launch({ executablePath: findChromium(), args });
  const files = sirv(dist);
  const server = createServer((request, response) => {
    if (!request.url.startsWith(`${SUB_PATH}/`)) return response.writeHead(404).end();
    request.url = request.url.slice(SUB_PATH.length);
    files(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}${SUB_PATH}/`;

  return {
    url,
    /** A blank tab. Its `faults` are its errors, and its requests to anywhere else. */
    async tab(options) {
      const page = await browser.newPage(options);
      const faults = [];
      page.setDefaultTimeout(PATIENCE);
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
      return { page, faults };
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}
