// The panel for one's own level: its files, its scale and its start.
import { causeOf } from "../core/cause";
import type { Game, Level } from "../core/game";
import type { Triple } from "../core/protocol";
import { byId, setText } from "./dom";
import { levelOf, listenForDrops } from "./files";
import { fail, showWork, tell } from "./notices";
import { openPanel } from "./panels";

export const COURSE: Level = { files: new Map(), options: {} };

interface Player {
  game(): Game;
  /** Rejects if the level cannot be played, and leaves the current one playing. */
  play(level: Level): Promise<void>;
}

export class LevelPanel {
  private readonly scale = byId<HTMLInputElement>("scale");
  private readonly up = byId<HTMLSelectElement>("up");
  private readonly start = ["x", "y", "z"].map((axis) => byId<HTMLInputElement>(`start-${axis}`));
  /** The files last given. They may have been refused, and need only another scale or start. */
  private given?: Level;
  /** Levels are opened in turn, so that the last one given is the one that stays. */
  private queue = Promise.resolve();

  constructor(private readonly player: Player) {
    const picker = byId<HTMLInputElement>("picker");
    listenForDrops((files) => this.open(() => levelOf(files)));
    byId("choose").onclick = () => picker.click();
    picker.onchange = () => {
      const files = [...(picker.files ?? [])];
      picker.value = "";
      if (files.length > 0) this.open(() => levelOf(files));
    };
    byId("course").onclick = () => this.open(() => COURSE);
    byId("start-here").onclick = () => {
      const { position } = player.game().ask("status");
      this.start.forEach((field, axis) => (field.value = position[axis]?.toFixed(3) ?? ""));
    };
    byId("level-form").onsubmit = (event) => {
      event.preventDefault();
      this.open(() => this.adjusted());
    };
  }

  private adjusted(): Level {
    const { files, options } = this.given ?? COURSE;
    const start = this.start.map((field) => field.valueAsNumber).filter(Number.isFinite);
    if (start.length % 3 !== 0) throw new Error("the start needs x, y and z, or none of them");
    const game = this.player.game();
    return {
      files,
      options: {
        file: options.file,
        scale: this.scale.value ? this.scale.valueAsNumber : undefined,
        up: this.up.value || undefined,
        start: start.length > 0 ? (start as Triple) : undefined,
        // Dials that were turned outlast a change to the level's settings.
        tuning: game.level.files === files ? game.ask("tuning") : undefined,
      },
    };
  }

  private open(read: () => Level | Promise<Level>): void {
    showWork("Reading the level");
    this.queue = this.queue.then(async () => {
      let file = "";
      try {
        const level = await read();
        file = level.options.file ?? "";
        if (level.files !== this.given?.files) this.offer(level);
        await this.player.play(level);
        this.describe(this.player.game());
      } catch (error) {
        const cause = causeOf(error);
        fail(`${cause.includes(file) ? "" : `${file}: `}${cause}\nThe level stays as it was.`);
      }
    });
  }

  private offer(level: Level): void {
    this.given = level;
    byId<HTMLFormElement>("level-form").reset();
    byId("level-form").hidden = level === COURSE;
    setText("level-name", level.options.file ?? "");
    setText("level-size", "");
  }

  private describe({ level, scenery: { bounds, start, hints } }: Game): void {
    const size = bounds?.[1].map((most, axis) => (most - (bounds[0][axis] ?? 0)).toFixed(1));
    setText("level-size", size ? `${size.join(" × ")} m` : "");
    this.start.forEach((field, axis) => (field.placeholder = start[axis]?.toFixed(2) ?? ""));
    // The hints are worded for the command line.
    const advice = hints.map((hint) =>
      hint.replace("pass --scale with", "set the scale to").replace("--scale", "a scale of"),
    );
    const { file } = level.options;
    tell(
      [
        file ? `Playing ${file}. Its scale and start are under Level.` : "Playing the course.",
        ...advice,
      ].join("\n"),
    );
    openPanel(hints.length > 0 ? "level" : undefined);
  }
}
