import type { Input } from "../core/protocol";
import type { Device, Shortcut } from "./bindings";

/** Whom a device tells of what cannot wait for the next frame. */
export interface Listener {
  used(device: Device): void;
  shortcut(shortcut: Shortcut): void;
}

export interface Source {
  /** Adds what has been done since the last call, `seconds` ago. */
  addTo(input: Input, seconds: number): void;
}

export function add(pair: [number, number], first: number, second: number): void {
  pair[0] += first;
  pair[1] += second;
}
