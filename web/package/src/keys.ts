// The library knows a name only by its hash, so the way back is kept here.

import type { Key } from './values.js';
import { wide } from './wasm/check.js';
import { wrong } from './wasm/error.js';
import { tagAt, wideAt, wordAt } from './wasm/read.js';
import { c, speakOf } from './wasm/runtime.js';
import { begin, out } from './wasm/scratch.js';
import { type Put, setWide, text } from './wasm/write.js';

export function idOf(key: unknown, name = 'key'): bigint {
  if (typeof key === 'number' || typeof key === 'bigint') return wide(key, name);
  if (typeof key !== 'string') throw wrong(name, key, 'a string or a whole number');
  c.traceur_key(text(key, name), out);
  speakOf(wideAt(out), key);
  return wideAt(out);
}

export const putKey: Put = (at, value, name) => { setWide(at, idOf(value, name)); };

/** The number that a name stands for, in every language and release. */
export function keyOf(name: string): bigint {
  begin();
  return idOf(name);
}

interface Entry {
  readonly key: Key;
  readonly id: bigint;
  readonly low: number;
  readonly high: number;
}

/** The bits of an id that V8 holds with no box. */
const BUCKET = 0x3fffffff;

/** Goes between the keys of a host's bodies, or those of its characters, and their ids, with no garbage. */
export class Keys {
  readonly #entries = new Map<unknown, Entry>();
  readonly #buckets = new Map<number, Entry[]>();
  /** Keys that were removed since the last step, and before it. A step's events may still name them. */
  #leaving = new Set<Key>();
  #left = new Set<Key>();

  add(key: Key, id: bigint): void {
    this.#leaving.delete(key);
    this.#left.delete(key);
    if (this.#entries.has(key)) return;
    const entry = { key, id, low: Number(BigInt.asIntN(32, id)), high: Number(BigInt.asIntN(32, id >> 32n)) };
    this.#entries.set(key, entry);
    this.#buckets.set(entry.low & BUCKET, [entry, ...(this.#buckets.get(entry.low & BUCKET) ?? [])]);
  }

  remove(key: Key): void {
    this.#leaving.add(key);
  }

  afterStep(): void {
    if (this.#left.size + this.#leaving.size === 0) return;
    for (const key of this.#left) {
      const entry = this.#entries.get(key);
      if (entry === undefined) continue;
      const others = this.#buckets.get(entry.low & BUCKET)?.filter(it => it !== entry) ?? [];
      this.#entries.delete(key);
      if (others.length > 0) this.#buckets.set(entry.low & BUCKET, others);
      else this.#buckets.delete(entry.low & BUCKET);
    }
    [this.#left, this.#leaving] = [this.#leaving, new Set()];
  }

  id(key: unknown): bigint {
    const id = this.#entries.get(key)?.id ?? idOf(key);
    speakOf(id, key);
    return id;
  }

  /** The key of the id at an address: as the game gave it, or else as a number. */
  at(address: number): Key {
    const bucket = this.#buckets.get(wordAt(address) & BUCKET);
    for (let index = 0; bucket !== undefined && index < bucket.length; index++) {
      const entry = bucket[index] as Entry;
      if (entry.low === wordAt(address) && entry.high === wordAt(address + 4)) return entry.key;
    }
    return tagAt(address);
  }
}
