// What is said to the game and what it replies. crates/traceur-page/src/request.rs has the same shapes.

export type Triple = [number, number, number];

/** What is left out is as the file has it. With no file, it is the course. */
export interface LevelOptions {
  file?: string;
  scale?: number;
  up?: string;
  start?: Triple;
  /** The text of a tuning file. */
  tuning?: string;
}

export interface Shape {
  kind: "box" | "sphere" | "capsule" | "cylinder" | "ladder";
  size: Triple;
  position: Triple;
  rotation: [number, number, number, number];
}

/** Pieces that are drawn as one mesh. */
export interface Batch {
  look: string;
  color: [number, number, number, number];
  /** Whether each frame has a pose for it. */
  follows: boolean;
  conveyor: Triple;
  shapes: Shape[];
  /** Where its triangles start and end among the numbers. */
  corners: [number, number];
}

export interface Station {
  name: string;
  position: Triple;
  up: Triple;
}

export interface Scenery {
  batches: Batch[];
  stations: Station[];
  start: Triple;
  bounds: [Triple, Triple] | null;
  hints: string[];
  tickRate: number;
}

export interface Status {
  tick: number;
  remembered: [number, number];
  paused: boolean;
  scripted: boolean;
  mode: string;
  position: Triple;
  velocity: Triple;
  speed: number;
  station: number;
  /** None in a practice run. */
  seconds: number | null;
  best: number | null;
  verdicts: [text: string, tone: string][];
  log: [text: string, age: number][];
}

export interface Dial {
  name: string;
  doc: string;
  unit: string;
  kind: "number" | "count" | "mask" | "switch" | "choice";
  choices: string[];
  value: number;
  usual: number;
  min: number;
  max: number;
}

export interface Tour {
  script: string;
  /** The stations that failed or were skipped. */
  missed: string[];
}

export interface Replies {
  status: Status;
  dials: { dials: Dial[]; moves: { name: string; on: boolean }[] };
  tuning: string;
  moment: { text: string; seconds: number };
  plan: Tour;
}

export type Command =
  | { to: "restart" | "pause" | "step" | "view" | "gizmos" | "take_over" | "reset_dials" }
  | { to: "station"; by: number }
  | { to: "seek"; tick: number }
  | { to: "back"; ticks: number }
  | { to: "set_dial"; name: string; value: number }
  | { to: "set_move"; name: string; on: boolean }
  | { to: "follow"; script: string };

/** In the order of their bits. */
export const BUTTONS = [
  "jump",
  "sprint",
  "crouch",
  "climb",
  "grab",
  "drop",
  "spin",
  "grapple",
  "use",
] as const;
export type Button = (typeof BUTTONS)[number];

/** What the user has done since the game was last told. */
export interface Input {
  /** Right and forward. */
  stick: [number, number];
  /** Right and up, in radians. */
  turn: [number, number];
  held: Set<Button>;
  pressed: Set<Button>;
}
