// Plans one tour, in a game of its own.
import { causeOf } from "./cause";
import { Game } from "./game";
import type { Job, News } from "./planner";

const tell = (news: News) => postMessage(news);

onmessage = async ({ data }: MessageEvent<Job>) => {
  try {
    const game = await Game.open(data.module, data.level, (share) => tell({ share }));
    tell({ tour: game.ask("plan") });
  } catch (error) {
    tell({ failure: causeOf(error) });
  }
};
