// Has a worker plan the autopilot's tour, which takes seconds.
import type { Game, Level } from "./game";
import type { Tour } from "./protocol";

export interface Job {
  module: WebAssembly.Module;
  level: Level;
}

export type News = { share: number } | { tour: Tour } | { failure: string };

export class Planner {
  private worker?: Worker;
  /** The last tour, which holds for as long as the level and the dials do. */
  private kept?: { game: Game; tuning: string; tour: Tour };

  constructor(private readonly module: WebAssembly.Module) {}

  get isBusy(): boolean {
    return this.worker !== undefined;
  }

  plan(game: Game, hear: (news: News) => void): void {
    this.cancel();
    const tuning = game.ask("tuning");
    if (this.kept?.game === game && this.kept.tuning === tuning) return hear({ tour: this.kept.tour });

    const worker = (this.worker = new Worker(new URL("planner.js", import.meta.url), { type: "module" }));
    const pass = (news: News) => {
      if (this.worker !== worker) return;
      if (!("share" in news)) this.cancel();
      if ("tour" in news) this.kept = { game, tuning, tour: news.tour };
      hear(news);
    };
    worker.onmessage = ({ data }: MessageEvent<News>) => pass(data);
    worker.onerror = (event) => pass({ failure: event.message || "planner.js could not be loaded" });
    const level = { files: game.level.files, options: { ...game.level.options, tuning } };
    worker.postMessage({ module: this.module, level } satisfies Job);
    hear({ share: 0 });
  }

  cancel(): void {
    this.worker?.terminate();
    this.worker = undefined;
  }
}
