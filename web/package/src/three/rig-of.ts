// From a three.js model and its clips to a rig.

import { type AnimationClip, AnimationMixer, LoopOnce, type Object3D } from 'three';
import type { Clip } from '../cue.js';
import { type LimbNames, PLACEMENT, Rig, usualClips } from '../rig.js';
import { list, object } from '../wasm/check.js';
import { unknown } from '../wasm/error.js';

/** A clip or its name, alone or with what it was made for. */
export type ClipChoice = AnimationClip | string | (Omit<Clip, 'key' | 'duration'> & { clip: AnimationClip | string });

/** Clips are sampled this many times a second, which is as often as any is keyed. */
const SAMPLE_RATE = 60;
/** A clip of one pose has no length, and is held for this many seconds. */
const POSE_TIME = 1;

/** The bones under a node and all on the way to them, parents first. */
export function bonesOf(node: Object3D): Object3D[] {
  const below = node.children.flatMap(bonesOf);
  return below.length > 0 || 'isBone' in node ? [node, ...below] : [];
}

export function readBone({ position, quaternion, scale }: Object3D, into: Float64Array, at: number): void {
  position.toArray(into, at);
  quaternion.toArray(into, at + 3);
  scale.toArray(into, at + 7);
}

export function writeBone({ position, quaternion, scale }: Object3D, from: Float64Array, at: number): void {
  position.fromArray(from, at);
  quaternion.fromArray(from, at + 3);
  scale.fromArray(from, at + 7);
}

function sample(model: Object3D, bones: readonly Object3D[], clip: AnimationClip): Float64Array {
  const last = Math.max(Math.ceil(clip.duration * SAMPLE_RATE), 1);
  const [frames, mixer] = [new Float64Array((last + 1) * bones.length * PLACEMENT), new AnimationMixer(model)];
  const action = mixer.clipAction(clip).setLoop(LoopOnce, 1).play();
  action.paused = true;
  for (let frame = 0; frame <= last; frame++) {
    action.time = (clip.duration * frame) / last;
    mixer.update(0);
    bones.forEach((bone, index) => { readBone(bone, frames, (frame * bones.length + index) * PLACEMENT); });
  }
  // That puts the bones back at rest.
  action.stop();
  return frames;
}

/** `bones` are at rest, and the first is the model's place in the world. */
export function rigOf(model: Object3D, bones: readonly Object3D[], animations: readonly AnimationClip[], chosen: Readonly<Record<string, ClipChoice | null>>, limbs: LimbNames): Rig {
  // A loader takes the dots out of names, and keeps the file's own aside.
  const nameOf = (bone: Object3D): string => (typeof bone.userData.name === 'string' ? bone.userData.name : bone.name);
  const inFile = (name: string): string => bones.filter(it => it.name === name).map(nameOf)[0] ?? name;
  const rest = bones.map(it => ({ name: nameOf(it), parent: bones.indexOf(it.parent as Object3D), translation: it.position, rotation: it.quaternion, scale: it.scale }));
  const rig = new Rig(rest, { legs: limbs.legs?.map(inFile), arms: limbs.arms?.map(inFile) });

  list(animations, 'animations');
  object(chosen, 'clips');
  const names = animations.map(it => it.name);
  const usual = Object.fromEntries([...usualClips(names)].map(([key, index]) => [key, animations[index] ?? null]));
  for (const [key, choice] of Object.entries({ ...usual, ...chosen })) {
    if (choice === null) continue;
    const { clip: given, ...marks } = typeof choice === 'object' && 'clip' in choice ? choice : { clip: choice };
    const clip = typeof given === 'string' ? animations[names.indexOf(given)] : given;
    if (clip?.tracks === undefined) throw unknown('clip', given, names);
    rig.addClip({ ...marks, key, duration: clip.duration || POSE_TIME }, sample(model, bones, clip));
  }
  return rig;
}
