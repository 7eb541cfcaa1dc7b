// For a game that has an animation graph of its own.

import * as abi from './abi.js';
import { type VectorLike, newVector } from './values.js';
import { copyAt, flagAt, lastingAt } from './wasm/read.js';
import { f64 } from './wasm/runtime.js';
import { type Fields, putFields, putNumber, putText, putVector } from './wasm/write.js';

/** From when to when in a clip a hand or a foot is on the obstacle, in seconds. */
export interface Touch {
  from: number;
  to: number;
}

/** What one of a game's clips was made for. */
export interface Clip {
  /** What it is played for, such as `run` or `vault`. */
  key: string;
  duration: number;
  /** The speed at which it keeps pace with the ground. A rig measures that of a walk or a run. */
  speed?: number;
  /** The edge that it was made for: right, up and forward of its origin. */
  edge?: VectorLike;
  /** How deep the obstacle is that it crosses. */
  depth?: number;
  leftHand?: Touch;
  rightHand?: Touch;
  leftFoot?: Touch;
  rightFoot?: Touch;
}

const putTouch = putFields({ from: [abi.Touch.from, putNumber], to: [abi.Touch.to, putNumber] }, 'from', 'to');

const CLIP: Fields<Clip> = {
  key: [abi.Clip.key, putText],
  duration: [abi.Clip.duration, putNumber],
  speed: [abi.Clip.speed, putNumber],
  edge: [abi.Clip.edge, putVector],
  depth: [abi.Clip.depth, putNumber],
  leftHand: [abi.Clip.leftHand, putTouch],
  rightHand: [abi.Clip.rightHand, putTouch],
  leftFoot: [abi.Clip.leftFoot, putTouch],
  rightFoot: [abi.Clip.rightFoot, putTouch],
};

/** @internal */
export const putClip = putFields(CLIP, 'key', 'duration');

/** Which clip to play, and how. Angles are in degrees. */
export class Cue {
  clip = '';
  isLooped = false;
  /** The share of it that has played, and how many times its own speed to play it at. */
  phase = 0;
  rate = 0;
  readonly facing = newVector();
  /** The way of travel, to the right of `facing`, and how fast it turns to the right. */
  direction = 0;
  turnRate = 0;
  /** The level direction to lean in. Its length is the angle. */
  readonly lean = newVector();
  /** Whether `edge`, `origin`, `height` and `warp` count. */
  hasObstacle = false;
  readonly edge = newVector();
  /** Where the clip's origin goes for the clip's edge to meet the real one. */
  readonly origin = newVector();
  /** The obstacle's height, and that over the clip's. */
  height = 0;
  warp = 0;
  /** A clip to play once over the other, such as `land`; how long ago it began; and how hard it is, from 0 to 1. */
  accent: string | undefined;
  accentTime = 0;
  accentWeight = 0;

  /** @internal */
  read(at: number): this {
    const field = abi.Cue;
    this.clip = lastingAt(at + field.clip) ?? '';
    this.accent = lastingAt(at + field.accent);
    this.isLooped = flagAt(at + field.looped);
    this.hasObstacle = flagAt(at + field.hasObstacle);
    this.phase = f64[(at + field.phase) >>> 3] as number;
    this.rate = f64[(at + field.rate) >>> 3] as number;
    this.direction = f64[(at + field.direction) >>> 3] as number;
    this.turnRate = f64[(at + field.turnRate) >>> 3] as number;
    this.height = f64[(at + field.height) >>> 3] as number;
    this.warp = f64[(at + field.warp) >>> 3] as number;
    this.accentTime = f64[(at + field.accentTime) >>> 3] as number;
    this.accentWeight = f64[(at + field.accentWeight) >>> 3] as number;
    copyAt(this.facing, at + field.facing);
    copyAt(this.lean, at + field.lean);
    copyAt(this.edge, at + field.edge);
    copyAt(this.origin, at + field.origin);
    return this;
  }
}

/** What a move holds or crosses, and how far it has got. */
export class Activity {
  clip = '';
  /** How long it has lasted, and how long it will: 0 if it has no set end. */
  time = 0;
  duration = 0;
  speed = 0;
  /** Whether `point` and `normal` count. */
  hasTarget = false;
  readonly point = newVector();
  readonly normal = newVector();
  obstacleHeight = 0;
  /** The side of a wall that is run on, or the way taken along one: -1 is left, and 1 is right. */
  side = 0;

  /** @internal */
  read(at: number): this | undefined {
    const field = abi.Activity;
    if (!flagAt(at + field.clip)) return undefined;
    this.clip = lastingAt(at + field.clip) ?? '';
    this.hasTarget = flagAt(at + field.hasTarget);
    this.time = f64[(at + field.time) >>> 3] as number;
    this.duration = f64[(at + field.duration) >>> 3] as number;
    this.speed = f64[(at + field.speed) >>> 3] as number;
    this.obstacleHeight = f64[(at + field.obstacleHeight) >>> 3] as number;
    this.side = f64[(at + field.side) >>> 3] as number;
    copyAt(this.point, at + field.point);
    copyAt(this.normal, at + field.normal);
    return this;
  }
}
