// Every device at once, as one input.
import type { Input } from "../core/protocol";
import type { Device, Shortcut } from "./bindings";
import { Gamepads } from "./gamepads";
import { Keyboard } from "./keyboard";
import { Mouse } from "./mouse";
import type { Source } from "./source";
import { Touch } from "./touch";

export class Controls {
  /** The one that was used last. */
  device: Device = matchMedia("(pointer: coarse)").matches ? "touch" : "keyboard";
  readonly keyboard: Keyboard;
  private readonly sources: Source[];

  constructor(canvas: HTMLCanvasElement, shortcut: (shortcut: Shortcut) => void) {
    const listener = { shortcut, used: (device: Device) => (this.device = device) };
    this.keyboard = new Keyboard(listener);
    this.sources = [
      this.keyboard,
      new Mouse(canvas, listener),
      new Gamepads(listener),
      new Touch(canvas, listener),
    ];
  }

  /** What has been done since the last call, `seconds` ago. */
  take(seconds: number): Input {
    const input: Input = { stick: [0, 0], turn: [0, 0], held: new Set(), pressed: new Set() };
    this.sources.forEach((source) => source.addTo(input, seconds));
    return input;
  }
}
