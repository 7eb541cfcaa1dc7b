// Works the page as a player does. Every wait is for the game's state, never for the clock.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

/** More ticks than any move of the tests takes. */
const MOST_TICKS = 1200;

export class Player {
  constructor(page) {
    this.page = page;
    this.keys = page.keyboard;
  }

  status() {
    return this.page.evaluate(() => window.traceur.status());
  }

  /** Waits for a frame whose status passes a test, which runs in the page with `given`. */
  async until(test, given) {
    const watch = async (test, given, ticks) => {
      const last = window.traceur.status().tick + ticks;
      for (; ; await new Promise(requestAnimationFrame)) {
        const status = window.traceur.status();
        if (test(status, given)) return status;
        if (status.tick > last)
          throw new Error(`never ${test}; it ended at ${status.position}, in ${status.mode}`);
      }
    };
    return this.page.evaluate(`(${watch})(${test}, ${JSON.stringify(given)}, ${MOST_TICKS})`);
  }

  /** Sends the strokes together, since a software renderer may take a frame over each. */
  async press(key, times = 1) {
    await Promise.all(Array.from({ length: times }).flatMap(() => [this.keys.down(key), this.keys.up(key)]));
  }

  async holding(keys, work) {
    await Promise.all(keys.map((key) => this.keys.down(key)));
    const outcome = await work();
    await Promise.all(keys.map((key) => this.keys.up(key)));
    return outcome;
  }

  /** Plays some ticks at a time with the step key, so that a jump is timed alike on any machine. */
  async stepUntil(test, ticks = 10) {
    let status;
    for (let played = 0; played < MOST_TICKS; played += ticks) {
      await this.press("Period", ticks);
      status = await this.status();
      if (test(status)) return status;
    }
    assert.fail(`never ${test}; it ended at ${status.position}, in ${status.mode}`);
  }

  async pause(paused = true) {
    if ((await this.status()).paused !== paused) await this.press("KeyP");
  }

  async goTo(station) {
    await this.press("KeyT");
    await this.press("BracketRight", station);
    assert.equal((await this.status()).station, station);
  }

  async drop(files) {
    const dataTransfer = await this.page.evaluateHandle((files) => {
      const transfer = new DataTransfer();
      for (const [name, text] of Object.entries(files)) transfer.items.add(new File([text], name));
      return transfer;
    }, files);
    await this.page.dispatchEvent("#picture", "drop", { dataTransfer });
    return this.notice();
  }

  /** The notice, once the work under way has ended. */
  notice() {
    return this.page.locator("#notice:not(.work) #notice-text").textContent();
  }

  /** Saves a moment, has the native command play it beside some files, and compares the bits. */
  async assertReplays(files = {}) {
    await this.pause();
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press("KeyK")]);
    const cwd = mkdtempSync(join(tmpdir(), "traceur-page-"));
    try {
      const moment = download.suggestedFilename();
      await download.saveAs(join(cwd, moment));
      for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
      const traceur = process.env.TRACEUR
        ? resolve(process.env.INIT_CWD ?? ".", process.env.TRACEUR)
        : "traceur";
      execFileSync(traceur, ["run", moment, "--trace", "trace.jsonl"], { cwd, encoding: "utf8" });
      const lines = readFileSync(join(cwd, "trace.jsonl"), "utf8")
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line));
      const ending = ({ position, velocity, mode }) => ({ position, velocity, mode });
      assert.deepEqual(ending(lines.at(-1)), ending(await this.status()));
      return lines;
    } finally {
      rmSync(cwd, { recursive: true });
    }
  }
}
