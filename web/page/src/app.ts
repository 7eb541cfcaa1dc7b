// Joins the game to the controls, the picture and the panels.
import { SHORTCUT_BINDINGS, type Shortcut } from "./controls/bindings";
import { Controls } from "./controls/controls";
import { readFrame } from "./core/frame";
import { Game, type Level } from "./core/game";
import { type News, Planner } from "./core/planner";
import type { Command } from "./core/protocol";
import { DialsPanel } from "./ui/dials";
import { byId } from "./ui/dom";
import { fillHelp } from "./ui/help";
import { Hud } from "./ui/hud";
import { placeLabels } from "./ui/labels";
import { LevelPanel } from "./ui/level";
import { attempt, dismiss, fail, showWork, tell } from "./ui/notices";
import { openPanel, togglePanel } from "./ui/panels";
import { saveMoment, saveTuning } from "./ui/saving";
import { View } from "./view/view";

export class App {
  private readonly canvas = byId<HTMLCanvasElement>("picture");
  private readonly view = new View(this.canvas);
  private readonly controls = new Controls(this.canvas, (it) => attempt(() => this.obey(it)));
  private readonly hud = new Hud();
  private readonly dials = new DialsPanel({
    read: () => this.game.ask("dials"),
    change: (it) => this.tune(it),
  });
  private readonly planner: Planner;
  /** The share of a tick that has been scrubbed and not yet gone. */
  private scrubbed = 0;

  constructor(
    private readonly module: WebAssembly.Module,
    public game: Game,
  ) {
    this.planner = new Planner(module);
    this.show(game);
    new LevelPanel({ game: () => this.game, play: (level) => this.play(level) });
    this.listenToButtons();
  }

  /** Plays and draws a frame, `seconds` after the last. */
  frame(seconds: number): void {
    const { game, controls, view } = this;
    game.control(controls.take(seconds));
    if (controls.keyboard.scrubbing !== 0) {
      this.scrubbed += controls.keyboard.scrubbing * seconds * game.scenery.tickRate;
      game.do({ to: "back", ticks: Math.trunc(this.scrubbed) });
      this.scrubbed %= 1;
    }
    const frame = readFrame(game.frame(seconds));
    const status = game.ask("status");
    view.draw(frame, seconds);
    this.hud.update(status, game.scenery, controls.device);
    placeLabels(game.scenery.stations[status.station + 1], frame.anchor, view.camera);
  }

  private async play(level: Level): Promise<void> {
    const game = await Game.open(this.module, level);
    if (!game.scenery.bounds)
      throw new Error("nothing in it collides; `traceur inspect` says what was skipped");
    this.show(game);
  }

  private show(game: Game): void {
    this.view.show(game.scenery, game.numbers());
    this.game = game;
    this.planner.cancel();
    this.dials.build();
  }

  private listenToButtons(): void {
    addEventListener("click", ({ target, detail }) => {
      const button = target instanceof Element ? target.closest<HTMLElement>("button, summary") : null;
      // After a click, Space must jump and not press the button again.
      if (detail > 0) button?.blur();
      const shortcut = button?.dataset.shortcut;
      if (shortcut && shortcut in SHORTCUT_BINDINGS) attempt(() => this.obey(shortcut as Shortcut));
    });
    const scrubber = byId<HTMLInputElement>("scrubber");
    scrubber.oninput = () => attempt(() => this.game.do({ to: "seek", tick: scrubber.valueAsNumber }));
    byId("save-tuning").onclick = () => attempt(() => saveTuning(this.game));
    byId("notice-close").onclick = dismiss;
  }

  private obey(shortcut: Shortcut): void {
    const { game } = this;
    switch (shortcut) {
      case "previous":
      case "retry":
      case "next":
        return game.do({ to: "station", by: { previous: -1, retry: 0, next: 1 }[shortcut] });
      case "back":
        return game.do({ to: "back", ticks: 1 });
      case "step":
        // With the keys as they are now, and not as at the last frame.
        game.control(this.controls.take(0));
        return game.do({ to: "step" });
      case "save":
        return saveMoment(game);
      case "autopilot":
        return this.toggleAutopilot();
      case "help":
        fillHelp(this.controls.device);
        return togglePanel(shortcut);
      case "dials":
      case "level":
        return togglePanel(shortcut);
      case "close":
        return openPanel(undefined);
      default:
        return game.do({ to: shortcut });
    }
  }

  private tune(command: Command): void {
    this.game.do(command);
    if (this.planner.isBusy)
      this.stopPlanning("The dials have changed, so the autopilot has stopped planning.");
  }

  private stopPlanning(news: string): void {
    this.planner.cancel();
    tell(news);
  }

  private toggleAutopilot(): void {
    if (this.planner.isBusy) this.stopPlanning("The autopilot has stopped planning.");
    else if (this.game.ask("status").scripted) this.game.do({ to: "take_over" });
    else this.planner.plan(this.game, (news) => attempt(() => this.hear(news)));
  }

  private hear(news: News): void {
    if ("share" in news) return showWork("The autopilot is planning. Play on meanwhile.", news.share);
    if ("failure" in news) return fail(news.failure);
    const { script, missed } = news.tour;
    this.game.do({ to: "follow", script });
    tell(
      missed.length > 0
        ? `The autopilot will miss: ${missed.join(", ")}.`
        : "The autopilot has a way through every station.",
    );
  }
}
