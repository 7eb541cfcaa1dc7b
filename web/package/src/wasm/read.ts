// From the library's answers to a game's values. All are copies, so they outlast any growth of the memory.

import { Status } from '../abi.js';
import { type Tag, type Vector, newVector } from '../values.js';
import { f64, i32, instance, textAt, u64, u8 } from './runtime.js';
import { type Layout, out, struct } from './scratch.js';

export const wordAt = (at: number): number => i32[at >>> 2] as number;
export const wideAt = (at: number): bigint => u64[at >>> 3] as bigint;
export const numberAt = (at: number): number => f64[at >>> 3] as number;
export const flagAt = (at: number): boolean => i32[at >>> 2] !== 0;
export const stringAt = (at: number): string => textAt(wordAt(at));

export function copyAt(into: Float64Array, at: number, count = into.length): void {
  const first = at >>> 3;
  for (let index = 0; index < count; index++) into[index] = f64[first + index] as number;
}

export function vectorAt(at: number): Vector {
  const vector = newVector();
  copyAt(vector, at);
  return vector;
}

export function doublesAt(first: number, count: number): Float64Array {
  return f64.slice(first >>> 3, (first >>> 3) + count);
}

export function tagAt(at: number): Tag {
  // A BigInt is garbage, so the usual small number is read without one.
  if (wordAt(at + 4) === 0 && wordAt(at) >= 0) return wordAt(at);
  const tag = wideAt(at);
  return tag <= Number.MAX_SAFE_INTEGER ? Number(tag) : tag;
}

const lasting = new Map<number, string>();
let owner: object | undefined;

/** A text that lasts as long as the instance, which need be decoded only once. */
export function lastingAt(at: number): string | undefined {
  if (!flagAt(at)) return undefined;
  if (owner !== instance) lasting.clear();
  owner = instance;
  if (!lasting.has(wordAt(at))) lasting.set(wordAt(at), stringAt(at));
  return lasting.get(wordAt(at));
}

type Ask = (first: number, capacity: number, count: number) => number;

function ask(layout: Layout, call: Ask): [first: number, count: number] {
  for (let capacity = 0; ; ) {
    const first = struct(layout, capacity);
    const status = call(first, capacity, out);
    capacity = wordAt(out);
    if (status === Status.ok) return [first, capacity];
  }
}

/** Asks for a list, with as much room as that takes. */
export function listOf<T>(layout: Layout, call: Ask, read: (at: number) => T): T[] {
  const [first, count] = ask(layout, call);
  return Array.from({ length: count }, (_, index) => read(first + index * layout.SIZE));
}

export function bytesOf(call: Ask): Uint8Array {
  const [first, count] = ask({ SIZE: 1 }, call);
  return u8.slice(first, first + count);
}
