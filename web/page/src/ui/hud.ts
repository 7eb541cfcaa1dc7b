// The readout, the clock, the station's advice and the timeline.
import type { Device } from "../controls/bindings";
import type { Scenery, Status } from "../core/protocol";
import { adviceFor } from "./advice";
import { byId, element, setText } from "./dom";

function clockTime(seconds: number): string {
  const hundredths = Math.round(seconds * 100);
  const rest = ((hundredths % 6000) / 100).toFixed(2);
  return `${Math.floor(hundredths / 6000)}:${rest.padStart(5, "0")}`;
}

export class Hud {
  /** What each list was last filled from. */
  private readonly shown = new Map<string, string>();

  constructor() {
    // On a phone the verdicts would hide the runner, so they wait for a tap.
    byId<HTMLDetailsElement>("readout").open = matchMedia(
      "(min-width: 701px) and (min-height: 501px)",
    ).matches;
  }

  update(status: Status, { stations, tickRate }: Scenery, device: Device): void {
    document.body.dataset.device = device;
    document.body.classList.toggle("paused", status.paused);
    document.body.classList.toggle("scripted", status.scripted);
    document.body.classList.toggle("has-course", stations.length > 1);
    this.readout(status);

    setText("time", status.seconds === null ? "practice" : clockTime(status.seconds));
    setText("best", status.best === null ? "" : `best ${clockTime(status.best)}`);
    const name = stations[status.station]?.name;
    setText("station-count", name === undefined ? "" : `${status.station + 1} / ${stations.length}`);
    setText("station-name", name ?? "");
    this.fill("advice", [name, device], () => adviceFor(name, device));

    if (!status.paused) return;
    const [min, max] = status.remembered;
    Object.assign(byId("scrubber"), { min, max, value: status.tick });
    setText("ago", `tick ${status.tick}, ${((max - status.tick) / tickRate).toFixed(2)} s ago`);
  }

  private readout({ mode, speed, verdicts, log }: Status): void {
    setText("mode", mode.replaceAll("_", " "));
    setText("speed", `${speed.toFixed(1)} m/s`);
    this.fill("verdicts", verdicts, () =>
      verdicts.map(([text, className]) => element("li", { className }, text)),
    );
    const lines = log.map(([text, age]) => `${Math.floor(age)} s ago: ${text}`);
    this.fill("log", lines, () => lines.map((line) => element("li", {}, line)));
  }

  private fill(id: string, from: unknown, make: () => (Node | string)[]): void {
    const key = JSON.stringify(from);
    if (this.shown.get(id) !== key) byId(id).replaceChildren(...make());
    this.shown.set(id, key);
  }
}
