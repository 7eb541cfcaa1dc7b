// Memory for one call's arguments and answers, which the next call uses again.

import { TraceurError } from './error.js';
import { c, i32, instance, u8 } from './runtime.js';

/** In bytes. A call that needs more than the most, as a large mesh does, borrows it. */
const LEAST = 1 << 16;
const MOST = 1 << 24;
/** What Rust can ask of a 32-bit allocator, in bytes. */
const LIMIT = 2 ** 31 - 8;

let owner: object | undefined;
let [first, size, used] = [0, 0, 0];
let borrowed: [number, number][] = [];

/** Eight bytes for an answer that is a number or a handle. */
export let out = 0;

function allocate(bytes: number): number {
  const pointer = bytes <= LIMIT ? c.traceur_alloc(bytes) >>> 0 : 0;
  if (pointer === 0) throw new TraceurError('full', `WebAssembly has no room for ${String(bytes)} more bytes`);
  return pointer;
}

/** Takes back all that has been given out. Each public call starts with this. */
export function begin(): void {
  if (owner !== instance || instance === undefined) {
    [out, first, size, borrowed, owner] = [allocate(8), allocate(LEAST), LEAST, [], instance];
  } else if (borrowed.length > 0) {
    for (const [pointer, bytes] of borrowed.splice(0)) c.traceur_dealloc(pointer, bytes);
    if (2 * used <= MOST) {
      const larger = allocate(2 * used);
      c.traceur_dealloc(first, size);
      [first, size] = [larger, 2 * used];
    }
  }
  used = 0;
}

/** Bytes that may hold anything. */
export function take(bytes: number): number {
  const at = first + used;
  used += Math.ceil(bytes / 8) * 8;
  if (used <= size) return at;
  const pointer = allocate(bytes);
  borrowed.push([pointer, bytes]);
  return pointer;
}

export interface Layout {
  readonly SIZE: number;
  readonly size?: number;
}

/** Structs that are all zeros but for their sizes. */
export function struct(layout: Layout, count = 1): number {
  const at = take(layout.SIZE * count);
  u8.fill(0, at, at + layout.SIZE * count);
  if (layout.size !== undefined) {
    for (let index = 0; index < count; index++) i32[(at + index * layout.SIZE) >>> 2] = layout.SIZE;
  }
  return at;
}
