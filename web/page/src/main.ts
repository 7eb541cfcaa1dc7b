// Loads the game, and runs its frames.
import { App } from "./app";
import { causeOf } from "./core/cause";
import { downloadGame } from "./core/download";
import { Game } from "./core/game";
import { byId, setText } from "./ui/dom";
import { COURSE } from "./ui/level";
import { attempt } from "./ui/notices";

async function start(): Promise<void> {
  const bar = byId<HTMLProgressElement>("loading-bar");
  const module = await downloadGame((share) => (bar.value = share));
  setText("loading-text", "Building the course");
  const app = new App(module, await Game.open(module, COURSE));
  app.frame(0);
  byId("loading").hidden = true;
  // For the browser's console, and for tests. It only reads.
  Object.assign(window, { traceur: { status: () => app.game.ask("status") } });

  let last: number | undefined;
  requestAnimationFrame(function frame(now) {
    requestAnimationFrame(frame);
    attempt(() => app.frame((now - (last ?? now)) / 1000));
    last = now;
  });
}

start().catch((error: unknown) => {
  byId("loading-bar").hidden = true;
  setText("loading-text", `The game cannot start: ${causeOf(error)}`);
});
