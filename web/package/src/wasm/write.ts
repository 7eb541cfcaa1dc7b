// From a game's values to the library's arguments.

import * as abi from '../abi.js';
import { finite, flag, isList, list, object, string, whole, wide } from './check.js';
import { type TraceurError, unknown, wrong } from './error.js';
import { f64, i32, u64, u8 } from './runtime.js';
import { type Layout, struct, take } from './scratch.js';

const AXES = ['x', 'y', 'z', 'w'] as const;
const encoder = new TextEncoder();

function notNumbers(value: unknown, count: number, name: string): TraceurError {
  const axes = AXES.slice(0, count);
  const parts = isList(value) ? (value.length === count ? Array.from(value) : []) : axes.map(axis => (value as Record<string, unknown> | undefined)?.[axis]);
  const bad = parts.some(it => it !== undefined) ? parts.findIndex(it => !Number.isFinite(it)) : -1;
  if (bad >= 0) return wrong(`${name}.${String(axes[bad])}`, parts[bad], 'a finite number');
  return wrong(name, value, `[${axes.join(', ')}] or { ${axes.join(', ')} }`);
}

const parts = new Float64Array(4);

// One function for each way of holding numbers, since V8 boxes what it reads from a mix of them.
function fromDoubles(value: Float64Array, count: number): boolean {
  for (let axis = 0; axis < count; axis++) parts[axis] = value[axis] as number;
  return value.length === count;
}

function fromList(value: ArrayLike<unknown>, count: number): boolean {
  for (let axis = 0; axis < count && axis < value.length; axis++) {
    const part = value[axis];
    if (typeof part !== 'number') return false;
    parts[axis] = part;
  }
  return value.length === count;
}

function fromFields(value: Record<string, unknown>, count: number): boolean {
  const { x, y, z } = value;
  if (typeof x !== 'number' || typeof y !== 'number' || typeof z !== 'number') return false;
  parts[0] = x;
  parts[1] = y;
  parts[2] = z;
  if (count === 3) return true;
  const { w } = value;
  if (typeof w !== 'number') return false;
  parts[3] = w;
  return true;
}

/** Copies a vector or a quaternion whole, or not at all. */
export function copyNumbers(into: Float64Array, index: number, value: unknown, count: number, name: string): void {
  let isGood = typeof value === 'object' && value !== null;
  if (value instanceof Float64Array) isGood = fromDoubles(value, count);
  else if (isGood) isGood = isList(value) ? fromList(value, count) : fromFields(value as Record<string, unknown>, count);
  for (let axis = 0; axis < count; axis++) isGood &&= Number.isFinite(parts[axis]);
  if (!isGood) throw notNumbers(value, count, name);
  for (let axis = 0; axis < count; axis++) into[index + axis] = parts[axis] as number;
}

/** Writes one field. */
export type Put = (at: number, value: unknown, name: string) => void;

// Working out a value may grow the memory, so that comes before the view is looked up.
export function setWord(at: number, value: number): void {
  i32[at >>> 2] = value;
}

export function setWide(at: number, value: bigint): void {
  u64[at >>> 3] = value;
}

export const putNumber: Put = (at, value, name) => { f64[at >>> 3] = finite(value, name); };
export const putWhole: Put = (at, value, name) => { setWord(at, whole(value, name)); };
/** JavaScript's `~` and `<<` give numbers with a sign. */
export const putMask: Put = (at, value, name) => { putWhole(at, typeof value === 'number' && value === (value | 0) ? value >>> 0 : value, name); };
export const putWide: Put = (at, value, name) => { setWide(at, wide(value, name)); };
export const putFlag: Put = (at, value, name) => { setWord(at, flag(value, name)); };
export const putText: Put = (at, value, name) => { setWord(at, text(value, name)); };
export const putVector: Put = (at, value, name) => { copyNumbers(f64, at >>> 3, value, 3, name); };
export const putRotation: Put = (at, value, name) => { copyNumbers(f64, at >>> 3, value, 4, name); };

/** For each option, its field's offset, its writer, and the offset of any flag that says that it counts. */
export type Fields<T> = { readonly [Name in keyof T]-?: Field };
type Field = readonly [offset: number, put: Put, flag?: number];

/** Writes the options that are given over what a struct has, and gives its address. */
export function fill(at: number, fields: Readonly<Record<string, Field>>, options: unknown, name = 'options'): number {
  const given = object(options, name);
  for (const option in given) {
    const field = Object.hasOwn(fields, option) ? fields[option] : undefined;
    if (field === undefined) throw unknown('option', option, Object.keys(fields));
    if (given[option] === undefined) continue;
    field[1](at + field[0], given[option], option);
    if (field[2] !== undefined) setWord(at + field[2], 1);
  }
  return at;
}

/** A writer for a struct. */
export function putFields(fields: Readonly<Record<string, Field>>, ...needed: string[]): Put {
  return (at, value, name) => {
    fill(at, fields, value, name);
    for (const option of needed) {
      if (object(value, name)[option] === undefined) throw wrong(`${name}.${option}`, undefined, 'given');
    }
  };
}

export const DOUBLE: Layout = { SIZE: 8 };
export const WORD: Layout = { SIZE: 4 };

export function array(layout: Layout, put: Put, values: unknown, name: string): number {
  const all = list(values, name);
  const first = struct(layout, all.length);
  for (let index = 0; index < all.length; index++) put(first + index * layout.SIZE, all[index], `${name}[${String(index)}]`);
  return first;
}

/** A writer for a pointer and the count that follows it. */
export function putArray(layout: Layout, put: Put): Put {
  return (at, values, name) => {
    setWord(at, array(layout, put, values, name));
    setWord(at + WORD.SIZE, list(values, name).length);
  };
}

/** A flat array of numbers, in groups of `stride`. */
export function doubles(values: unknown, stride: number, name: string): number {
  const all = list(values, name);
  if (all.length % stride !== 0) throw wrong(name, values, `a flat array with ${String(stride)} numbers for each`);
  const first = take(all.length * DOUBLE.SIZE);
  for (let index = 0; index < all.length; index++) {
    if (!Number.isFinite(all[index])) finite(all[index], `${name}[${String(index)}]`);
    f64[(first >>> 3) + index] = all[index] as number;
  }
  return first;
}

export function bytes(value: unknown, name: string): [first: number, count: number] {
  const all = value instanceof ArrayBuffer ? new Uint8Array(value) : value;
  if (!(all instanceof Uint8Array)) throw wrong(name, value, 'a Uint8Array or an ArrayBuffer');
  const first = take(all.length + 1);
  u8.set(all, first);
  u8[first + all.length] = 0;
  return [first, all.length];
}

/** The first character code that takes more than a byte in UTF-8. */
const NOT_ASCII = 0x80;

export function text(value: unknown, name: string): number {
  const words = string(value, name);
  // The encoder makes garbage, and names are asked for in every frame.
  const first = take(words.length + 1);
  for (let index = 0; index < words.length; index++) {
    const code = words.charCodeAt(index);
    if (code >= NOT_ASCII) return bytes(encoder.encode(words), name)[0];
    u8[first + index] = code;
  }
  u8[first + words.length] = 0;
  return first;
}

export function vector(value: unknown, name: string): number {
  const at = take(abi.Vec3.SIZE);
  putVector(at, value, name);
  return at;
}

export const NO_ROTATION = Float64Array.of(0, 0, 0, 1);

export function pose(position: unknown, rotation: unknown): number {
  const at = take(abi.Pose.SIZE);
  putVector(at + abi.Pose.position, position, 'position');
  putRotation(at + abi.Pose.rotation, rotation, 'rotation');
  return at;
}
