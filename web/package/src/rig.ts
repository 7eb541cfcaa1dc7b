import * as abi from './abi.js';
import { type Clip, putClip } from './cue.js';
import type { RotationLike, VectorLike } from './values.js';
import { list, only, whole } from './wasm/check.js';
import { wrong } from './wasm/error.js';
import { Handle } from './wasm/handle.js';
import { flagAt, listOf, stringAt, wordAt } from './wasm/read.js';
import { c } from './wasm/runtime.js';
import { begin, out, struct } from './wasm/scratch.js';
import { type Fields, NO_ROTATION, type Put, WORD, array, doubles, putFields, putRotation, putText, putVector, setWord } from './wasm/write.js';

/** How many numbers say where a bone is in its parent's space: its translation, its quaternion and its scale. */
export const PLACEMENT = abi.Placement.SIZE / 8;

/** A bone at rest. */
export interface Bone {
  /** Limbs are found by words such as `thigh`, `shin` and `foot`. */
  name: string;
  /** Its parent's index, or -1. */
  parent?: number;
  translation?: VectorLike;
  rotation?: RotationLike;
  scale?: VectorLike;
}

/** For limbs with unusual names, six each: the left's upper bone, lower bone and end, then the right's. */
export interface LimbNames {
  legs?: readonly string[];
  arms?: readonly string[];
}

const LIMB_BONES = 6;

const BONE: Fields<Bone> = {
  name: [abi.Bone.name, putText],
  parent: [abi.Bone.parent, (at, value, name) => { setWord(at, value === -1 ? value : whole(value, name)); }],
  translation: [abi.Bone.rest + abi.Placement.translation, putVector],
  rotation: [abi.Bone.rest + abi.Placement.rotation, putRotation],
  scale: [abi.Bone.rest + abi.Placement.scale, putVector],
};

const putGiven = putFields(BONE, 'name');

const putBone: Put = (at, value, name) => {
  putGiven(at, { name: '', parent: -1, rotation: NO_ROTATION, scale: [1, 1, 1] }, name);
  putGiven(at, value, name);
};

function limb(names: readonly string[] | undefined, name: string): number {
  if (names === undefined) return 0;
  if (list(names, name).length !== LIMB_BONES) throw wrong(name, names, 'six names');
  return array(WORD, putText, names, name);
}

/** A humanoid's skeleton and clips. Any number of characters share one, and each takes the clips that it has then. It needs the part `rigs`. */
export class Rig extends Handle {
  readonly boneCount: number;

  /** At rest the model must be in metres, stand on its origin and face +Z. With no clips, it follows the mannequin. */
  constructor(bones: readonly Bone[], limbs: LimbNames = {}) {
    const { legs, arms } = only(limbs, ['legs', 'arms']);
    begin();
    c.traceur_rig_new(array(abi.Bone, putBone, bones, 'bones'), bones.length, limb(legs, 'legs'), limb(arms, 'arms'), out);
    super('rig');
    this.boneCount = bones.length;
  }

  /** Adds a clip from two or more frames at even times, from its start to its end. Each has a `PLACEMENT` for every bone. */
  addClip(clip: Clip, frames: ArrayLike<number>): this {
    const [handle, at] = [this.begin(), struct(abi.Clip)];
    putClip(at, clip, 'clip');
    c.traceur_rig_add_clip(handle, at, doubles(frames, PLACEMENT, 'frames'), frames.length / PLACEMENT);
    return this;
  }

  /** Whether it ever poses a bone. Leave the others alone. */
  moves(bone: number): boolean {
    c.traceur_rig_moves(this.begin(), whole(bone, 'bone'), out);
    return flagAt(out);
  }
}

/** Picks from the names of a model's clips, such as `Jog_Fwd_Loop`, the index of the one to play for each key. It needs the part `rigs`. */
export function usualClips(names: readonly string[]): Map<string, number> {
  begin();
  const first = array(WORD, putText, names, 'names');
  const ask = (...room: [number, number, number]): number => c.traceur_usual_clips(first, names.length, ...room);
  return new Map(listOf(abi.ClipChoice, ask, at => [stringAt(at + abi.ClipChoice.key), wordAt(at + abi.ClipChoice.index)]));
}
