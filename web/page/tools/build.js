// Builds the game for WebAssembly, and bundles the page into dist/.
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const page = join(import.meta.dirname, "..");
const dist = join(page, "dist");

/** Gives the path of the module, wherever Cargo's target folder is. */
function buildGame() {
  const command = "build --locked --profile web --target wasm32-unknown-unknown -p traceur-page";
  const script = `source ../wasm-flags && cargo ${command} --message-format=json-render-diagnostics`;
  const messages = execFileSync("bash", ["-c", script], {
    cwd: page,
    stdio: ["ignore", "pipe", "inherit"],
    maxBuffer: Infinity,
  });
  const lines = messages.toString().trim().split("\n");
  return lines.flatMap((line) => JSON.parse(line).filenames ?? []).find((name) => name.endsWith(".wasm"));
}

const game = process.env.TRACEUR_PAGE_WASM ?? buildGame();
rmSync(dist, { recursive: true, force: true });
await build({
  absWorkingDir: page,
  entryPoints: { page: "src/main.ts", planner: "src/core/planner.worker.ts", style: "src/style/page.css" },
  outdir: dist,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  // A server that compresses does not say how many bytes will come out.
  define: { GAME_BYTES: String(statSync(game).size) },
});
writeFileSync(join(dist, "game.wasm"), readFileSync(game));
copyFileSync(join(page, "src/index.html"), join(dist, "index.html"));
copyFileSync(join(page, "node_modules/three/LICENSE"), join(dist, "LICENSE-three.txt"));

for (const name of readdirSync(dist)) {
  const bytes = readFileSync(join(dist, name));
  const kB = ({ length }) => `${Math.ceil(length / 1000)} kB`;
  console.log(`dist/${name}: ${kB(bytes)}, ${kB(gzipSync(bytes))} gzipped`);
}
