// Reads the lists of a step's results, each only when it is asked for.

import * as abi from './abi.js';
import type { Naming } from './results.js';
import { wordAt } from './wasm/read.js';
import { c } from './wasm/runtime.js';
import { type Layout, struct, take } from './wasm/scratch.js';
import { setWord } from './wasm/write.js';

type Noun = 'character' | 'event' | 'contact' | 'impulse' | 'motion';

/** @internal One of a frame's arrays. */
export class FrameArray {
  /** Where the last read has put it, until the next call begins. */
  first = 0;
  count = 0;
  #capacity = 1;
  readonly #fields: { readonly first: number; readonly capacity: number; readonly count: number };

  constructor(noun: Noun, readonly layout: Layout) {
    this.#fields = { first: abi.Frame[`${noun}s`], capacity: abi.Frame[`${noun}Capacity`], count: abi.Frame[`${noun}Count`] };
  }

  read(host: number, alpha: number): void {
    const frame = struct(abi.Frame);
    for (;;) {
      this.first = take(this.#capacity * this.layout.SIZE);
      setWord(this.first, this.layout.SIZE);
      setWord(frame + this.#fields.first, this.first);
      setWord(frame + this.#fields.capacity, this.#capacity);
      const status = c.traceur_host_read(host, alpha, frame);
      this.count = wordAt(frame + this.#fields.count);
      if (status === abi.Status.ok) return;
      this.#capacity = 2 * this.count;
    }
  }
}

/** A list whose objects are used again after the next step. `for…of` is handy, and `at` makes no garbage. */
export interface Results<T> extends Iterable<T> {
  readonly length: number;
  /** Throws past the end. */
  at(index: number): T;
}

/** @internal */
export class Pool<T extends { read(at: number, naming: Naming): void }> implements Results<T> {
  length = 0;
  isStale = true;
  readonly #items: T[] = [];
  readonly #array: FrameArray;
  readonly #Item: new () => T;

  constructor(noun: Noun, layout: Layout, Item: new () => T) {
    this.#array = new FrameArray(noun, layout);
    this.#Item = Item;
  }

  read(host: number, alpha: number, naming: Naming): this {
    if (!this.isStale) return this;
    const array = this.#array;
    array.read(host, alpha);
    for (let index = 0; index < array.count; index++) {
      (this.#items[index] ??= new this.#Item()).read(array.first + index * array.layout.SIZE, naming);
    }
    this.length = array.count;
    this.isStale = false;
    return this;
  }

  at(index: number): T {
    const item = index < this.length ? this.#items[index < 0 ? this.length + index : index] : undefined;
    if (item === undefined) throw new RangeError(`\`index\` is ${String(index)}, but the list has ${String(this.length)}`);
    return item;
  }

  *[Symbol.iterator](): Iterator<T> {
    for (let index = 0; index < this.length; index++) yield this.at(index);
  }
}
