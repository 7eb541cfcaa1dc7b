// Which key does what, as in the playground. Keys go by their place on a US keyboard, and a gamepad's
// buttons by their numbers in the standard layout.
import type { Button } from "../core/protocol";

export type Device = "keyboard" | "gamepad" | "touch";

export interface Binding {
  /** What it does, for the help. */
  deed: string;
  key: [code: string, label: string];
  pad?: [index: number, label: string];
  mouse?: [index: number, label: string];
}

// Ctrl does not crouch here, since Ctrl+W would close the page.
export const BUTTON_BINDINGS: Record<Button, Binding & { touch: string }> = {
  jump: { deed: "Jump, vault, mantle", key: ["Space", "Space"], pad: [0, "A"], touch: "Jump" },
  sprint: { deed: "Sprint", key: ["ShiftLeft", "Shift"], pad: [10, "L3"], touch: "Stick far out" },
  crouch: { deed: "Crouch, slide, dive", key: ["KeyC", "C"], pad: [1, "B"], touch: "Crouch" },
  climb: { deed: "Climb, use grips", key: ["KeyF", "F"], pad: [4, "LB"], touch: "Climb" },
  grab: {
    deed: "Hold a rope or bar, throw",
    key: ["KeyE", "E"],
    pad: [5, "RB"],
    mouse: [0, "Left click"],
    touch: "Grab",
  },
  grapple: { deed: "Grapple", key: ["KeyZ", "Z"], pad: [7, "RT"], mouse: [2, "Right click"], touch: "Hook" },
  use: {
    deed: "Pick up, sit, open",
    key: ["KeyB", "B"],
    pad: [6, "LT"],
    mouse: [1, "Middle click"],
    touch: "Use",
  },
  spin: { deed: "Spin", key: ["KeyQ", "Q"], pad: [2, "X"], touch: "Spin" },
  drop: { deed: "Drop through", key: ["KeyX", "X"], pad: [3, "Y"], touch: "Drop" },
};

const shortcuts = {
  previous: { deed: "Previous station", key: ["BracketLeft", "["], pad: [14, "Left"] },
  next: { deed: "Next station", key: ["BracketRight", "]"], pad: [15, "Right"] },
  retry: { deed: "Back to the last station", key: ["KeyR", "R"], pad: [13, "Down"] },
  restart: { deed: "A new timed run", key: ["KeyT", "T"], pad: [12, "Up"] },
  view: { deed: "First or third person", key: ["KeyV", "V"], pad: [8, "Select"] },
  pause: { deed: "Pause and rewind", key: ["KeyP", "P"], pad: [9, "Start"] },
  back: { deed: "One tick back", key: ["Comma", ","] },
  step: { deed: "One tick on", key: ["Period", "."] },
  save: { deed: "Save this moment", key: ["KeyK", "K"] },
  autopilot: { deed: "Autopilot", key: ["KeyO", "O"] },
  gizmos: { deed: "Gizmos", key: ["KeyG", "G"] },
  dials: { deed: "Dials", key: ["Tab", "Tab"] },
  level: { deed: "Your own level", key: ["KeyL", "L"] },
  help: { deed: "Controls", key: ["KeyH", "H"] },
  close: { deed: "Free the mouse, close", key: ["Escape", "Esc"] },
} satisfies Record<string, Binding>;

export type Shortcut = keyof typeof shortcuts;
export const SHORTCUT_BINDINGS: Record<Shortcut, Binding> = shortcuts;

export const STEERING: Record<string, [right: number, forward: number]> = {
  KeyW: [0, 1],
  KeyA: [-1, 0],
  KeyS: [0, -1],
  KeyD: [1, 0],
};

/** Held, these scrub back and on. */
export const SCRUBBING: Record<string, number> = { ArrowLeft: 1, ArrowRight: -1 };

export const entriesOf = <Name extends string, Value>(table: Record<Name, Value>) =>
  Object.entries(table) as [Name, Value][];

export function findIn<Name extends string>(table: Record<Name, Binding>, fits: (it: Binding) => boolean) {
  return entriesOf(table).find(([, binding]) => fits(binding))?.[0];
}

const STICKS = {
  move: { keyboard: "W A S D", gamepad: "Left stick", touch: "Left thumb" },
  look: { keyboard: "Mouse", gamepad: "Right stick", touch: "Right thumb" },
};

export type Control = Button | keyof typeof STICKS;

/** What to press on a device. */
export function labelOf(control: Control, device: Device): string {
  if (control === "move" || control === "look") return STICKS[control][device];
  const { key, pad, touch } = BUTTON_BINDINGS[control];
  return device === "touch" ? touch : (device === "gamepad" && pad ? pad : key)[1];
}
