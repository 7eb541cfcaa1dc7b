import * as abi from './abi.js';
import type { Character } from './character.js';
import { Activity, type Clip, Cue, putClip } from './cue.js';
import { Joints } from './joints.js';
import { PLACEMENT, type Rig } from './rig.js';
import type { VectorLike } from './values.js';
import { flag } from './wasm/check.js';
import { wrong } from './wasm/error.js';
import { Handle } from './wasm/handle.js';
import { copyAt, wordAt } from './wasm/read.js';
import { c, f64 } from './wasm/runtime.js';
import { out, struct, take } from './wasm/scratch.js';
import { type Fields, array, fill, putFlag, putNumber, putVector } from './wasm/write.js';

/** What a game asks of a rig. */
export interface RigControls {
  /** A point for the head to turn to. */
  lookAt?: VectorLike;
  /** How much the spine, arms and head take the game's own animation whatever else plays, from 0 to 1. */
  upperBody?: number;
  /** Shows the game's own animation where there is no clip, with its feet planted. */
  ownPose?: boolean;
  /** Keeps a hand off holds, as for a sword. */
  leftHandBusy?: boolean;
  rightHandBusy?: boolean;
}

const CONTROLS: Fields<RigControls> = {
  lookAt: [abi.Controls.lookAt, putVector, abi.Controls.hasLookAt],
  upperBody: [abi.Controls.upperBody, putNumber],
  ownPose: [abi.Controls.ownPose, putFlag],
  leftHandBusy: [abi.Controls.leftHandBusy, putFlag],
  rightHandBusy: [abi.Controls.rightHandBusy, putFlag],
};

/** How many numbers a capsule is: the centres of its two ends, and its radius. */
export const CAPSULE = abi.Capsule.SIZE / 8;

/** An array for each length that a list has had, so that a steady one makes no garbage. */
class Lists {
  readonly #arrays: Float64Array[] = [];
  #capacity = 0;

  constructor(readonly size: number) {}

  read(ask: (first: number, capacity: number) => number): Float64Array {
    for (; ; this.#capacity = wordAt(out)) {
      const first = take(this.#capacity * this.size);
      if (ask(first, this.#capacity) !== abi.Status.ok) continue;
      const all = (this.#arrays[wordAt(out)] ??= new Float64Array((wordAt(out) * this.size) / 8));
      copyAt(all, first);
      return all;
    }
  }
}

/** How a character looks, none of which feeds back. What is switched on is ready after a step. Each result is filled again by the next call. */
export class Looks {
  /** Which feet the last `pose` had fixed. */
  readonly planted = { left: false, right: false };
  readonly #of: Character;
  readonly #activity = new Activity();
  readonly #cue = new Cue();
  readonly #joints = new Joints();
  readonly #capsules = new Lists(abi.Capsule.SIZE);
  readonly #line = new Lists(abi.Vec3.SIZE);
  #bones = new Float64Array(0);

  readonly #askCapsules = (first: number, capacity: number): number =>
    c.traceur_character_capsules(this.#of.host.handle, this.#of.id, this.#of.host.alpha, first, capacity, out);

  readonly #askLine = (first: number, capacity: number): number => c.traceur_character_line(this.#of.host.handle, this.#of.id, first, capacity, out);

  /** @internal */
  constructor(character: Character) {
    this.#of = character;
  }

  /** The move that it is in, or else the one that has its hands. */
  activity(): Readonly<Activity> | undefined {
    const host = this.#of.begin();
    const at = struct(abi.Activity);
    c.traceur_character_activity(host, this.#of.id, at);
    return this.#activity.read(at);
  }

  /** The corners of the rope or the grapple's line that it hangs from, from the top down: three numbers each. */
  line(): Float64Array {
    this.#of.begin();
    return this.#line.read(this.#askLine);
  }

  /** Has each step pose a mannequin. */
  setFigure(isOn: boolean): void {
    c.traceur_character_set_figure(this.#of.begin(), this.#of.id, flag(isOn, 'isOn'));
  }

  joints(): Readonly<Joints> {
    const host = this.#of.begin();
    const at = struct(abi.Figure);
    c.traceur_character_figure(host, this.#of.id, this.#of.host.alpha, at);
    return this.#joints.read(at);
  }

  /** The mannequin as a `CAPSULE` each: five for the left side, five for the right, then the hips, shoulders, trunk, head, chest, neck and brow. */
  capsules(): Float64Array {
    this.#of.begin();
    return this.#capsules.read(this.#askCapsules);
  }

  /** Has each step say which of these clips to play. One that is not described is taken to last a second. */
  setClips(clips: readonly Clip[]): void {
    c.traceur_character_set_clips(this.#of.begin(), this.#of.id, array(abi.Clip, putClip, clips, 'clips'), clips.length);
  }

  /** For those clips, or else for the rig. */
  cue(): Readonly<Cue> {
    const host = this.#of.begin();
    const at = struct(abi.Cue);
    c.traceur_character_cue(host, this.#of.id, at);
    return this.#cue.read(at);
  }

  /** Has each step pose a rig, or with `null` stop doing so. */
  setRig(rig: Rig | null): void {
    c.traceur_character_set_rig(this.#of.begin(), this.#of.id, rig === null ? 0 : Handle.of(rig, 'rig'));
    this.#bones = new Float64Array((rig?.boneCount ?? 0) * PLACEMENT);
  }

  /** They hold until the next call. What is not given is not asked. */
  setControls(controls: RigControls): void {
    c.traceur_character_set_controls(this.#of.begin(), this.#of.id, fill(struct(abi.Controls), CONTROLS, controls, 'controls'));
  }

  /**
   * A `PLACEMENT` for each of the rig's bones. One with no parent is in the world. `live` is the bones as the game's own
   * animation has left them, with the model where the character is drawn: then all above the pelvis in the tree stay as they are there.
   */
  pose(live?: Float64Array): Float64Array {
    const host = this.#of.begin();
    const bones = this.#bones;
    const at = take(bones.byteLength);
    const given = live === undefined ? 0 : take(bones.byteLength);
    if (live !== undefined) {
      if (!(live instanceof Float64Array) || live.length !== bones.length) throw wrong('live', live, `a Float64Array of ${String(bones.length)}`);
      f64.set(live, given >>> 3);
    }
    c.traceur_character_pose(host, this.#of.id, this.#of.host.alpha, given, at, bones.length / PLACEMENT, out);
    this.planted.left = (wordAt(out) & 1) !== 0;
    this.planted.right = (wordAt(out) & 2) !== 0;
    copyAt(bones, at);
    return bones;
  }
}
