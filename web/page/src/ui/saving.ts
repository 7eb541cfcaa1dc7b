// Saves a moment or the dials, as a download.
import type { Game } from "../core/game";
import { download } from "./dom";
import { tell } from "./notices";

const saved = { moment: 0, tuning: 0 };

function save(stem: keyof typeof saved, text: string): string {
  const name = `${stem}-${++saved[stem]}.toml`;
  download(name, text);
  return name;
}

export function saveMoment(game: Game): void {
  const { text, seconds } = game.ask("moment");
  const name = save("moment", text);
  const meshes = [...game.level.files.keys()].filter((file) => !file.toLowerCase().endsWith(".toml"));
  const beside = meshes.length > 0 ? `, beside ${meshes.join(", ")}` : "";
  tell(`Saved the last ${seconds.toFixed(1)} s. To replay them${beside}:\ntraceur run ${name}`);
}

export function saveTuning(game: Game): void {
  tell(`Saved the dials. To use them: --tuning ${save("tuning", game.ask("tuning"))}`);
}
