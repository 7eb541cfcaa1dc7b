// Modifiers and layers.

import * as abi from './abi.js';
import { putKey } from './keys.js';
import { type Move, putMoves } from './names.js';
import type { Key, VectorLike } from './values.js';
import { choice, object } from './wasm/check.js';
import { TraceurError } from './wasm/error.js';
import { c } from './wasm/runtime.js';
import { struct } from './wasm/scratch.js';
import { DOUBLE, type Fields, type Put, array, fill, putArray, putFields, putNumber, putText, putVector, setWord } from './wasm/write.js';

/** A dial's value: a number, a switch's state or a choice's name. */
export type DialValue = number | boolean | string;

/** With no `seconds`, it lasts until it is removed. */
export type Modifier = { seconds?: number } & (
  | { dial: string; times: number }
  | { dial: string; plus: number }
  | { dial: string; set: number | boolean }
  | { pace: number }
  | { off: readonly Move[] }
  | { ignoreBody: Key }
  | { ignoreCharacter: Key }
);

const { Modifier: field, ModifierKind: kind } = abi;
const SECONDS = { seconds: [field.seconds, putNumber] } as const;
const DIAL = { ...SECONDS, dial: [field.dial, putText] } as const;
const putSetting: Put = (at, value, name) => { putNumber(at, typeof value === 'boolean' ? Number(value) : value, name); };

/** By the option that tells each kind. */
const MODIFIERS: Record<string, [number, Put]> = {
  times: [kind.times, putFields({ ...DIAL, times: [field.value, putNumber] }, 'dial')],
  plus: [kind.plus, putFields({ ...DIAL, plus: [field.value, putNumber] }, 'dial')],
  set: [kind.set, putFields({ ...DIAL, set: [field.value, putSetting] }, 'dial')],
  pace: [kind.pace, putFields({ ...SECONDS, pace: [field.value, putNumber] })],
  off: [kind.off, putFields({ ...SECONDS, off: [field.moves, putMoves] })],
  ignoreBody: [kind.ignore_body, putFields({ ...SECONDS, ignoreBody: [field.target, putKey] })],
  ignoreCharacter: [kind.ignore_character, putFields({ ...SECONDS, ignoreCharacter: [field.target, putKey] })],
};

export const putModifier: Put = (at, value, name) => {
  const given = object(value, name);
  const found = Object.entries(MODIFIERS).find(([option]) => given[option] !== undefined)?.[1];
  if (found === undefined) {
    throw new TraceurError('invalid', `\`${name}\` has ${Object.keys(given).join(', ') || 'nothing'}, but needs one of: ${Object.keys(MODIFIERS).join(', ')}`);
  }
  setWord(at + field.kind, found[0]);
  found[1](at, value, name);
};

export function modifiers(given: Modifier | readonly Modifier[]): [first: number, count: number] {
  const all = [given].flat();
  return [array(abi.Modifier, putModifier, all, 'modifiers'), all.length];
}

export interface Layer {
  /** `steady` goes at a velocity, `knock` fades from one, and `lunge` goes along a way. */
  kind: keyof typeof abi.LayerKind;
  /** That velocity or way. */
  vector: VectorLike;
  seconds?: number;
  /** The share of the held direction that counts meanwhile, from 0 to 1. */
  control?: number;
  /** The way from a lunge's start to its middle. */
  via?: VectorLike;
  /** Up to 15 relative speeds of a lunge, at even times. */
  speeds?: readonly number[];
}

const LAYER: Fields<Layer> = {
  kind: [abi.Layer.kind, (at, value) => { setWord(at, choice(abi.LayerKind, value, 'kind of layer')); }],
  vector: [abi.Layer.vector, putVector],
  seconds: [abi.Layer.seconds, putNumber],
  control: [abi.Layer.control, putNumber],
  via: [abi.Layer.via, putVector, abi.Layer.bends],
  speeds: [abi.Layer.speeds, putArray(DOUBLE, putNumber)],
};

export function layer(given: Layer): number {
  const at = struct(abi.Layer);
  c.traceur_layer_defaults(choice(abi.LayerKind, object(given, 'layer').kind, 'kind of layer'), at);
  fill(at, LAYER, given);
  putVector(at + abi.Layer.vector, given.vector, 'vector');
  return at;
}
