import type { Input } from "../core/protocol";
import { BUTTON_BINDINGS, SHORTCUT_BINDINGS, findIn } from "./bindings";
import { type Listener, type Source, add } from "./source";

/** A worn stick rests up to this share of its travel from the middle. */
const DEAD_ZONE = 0.15;
/** Radians for each second of a stick held right over. */
const TURN = 3;

/** Right and up, growing from nothing at the edge of the dead zone. */
function tilt(x = 0, y = 0): [number, number] {
  const length = Math.hypot(x, y);
  const gain = length > DEAD_ZONE ? (length - DEAD_ZONE) / (1 - DEAD_ZONE) / length : 0;
  return [x * gain, -y * gain];
}

export class Gamepads implements Source {
  private down = new Set<number>();

  constructor(private readonly listener: Listener) {}

  addTo(input: Input, seconds: number): void {
    const before = this.down;
    this.down = new Set();
    // A page that is served without TLS may have no gamepads at all.
    for (const pad of navigator.getGamepads?.() ?? []) {
      if (!pad) continue;
      const [move, look] = [tilt(pad.axes[0], pad.axes[1]), tilt(pad.axes[2], pad.axes[3])];
      add(input.stick, ...move);
      add(input.turn, look[0] * TURN * seconds, look[1] * TURN * seconds);
      pad.buttons.forEach(({ pressed }, index) => pressed && this.down.add(index));
      if (this.down.size > 0 || [...move, ...look].some(Boolean)) this.listener.used("gamepad");
    }
    for (const index of this.down) {
      const button = findIn(BUTTON_BINDINGS, ({ pad }) => pad?.[0] === index);
      if (button) input.held.add(button);
      if (before.has(index)) continue;
      if (button) input.pressed.add(button);
      const shortcut = findIn(SHORTCUT_BINDINGS, ({ pad }) => pad?.[0] === index);
      if (shortcut) this.listener.shortcut(shortcut);
    }
  }
}
