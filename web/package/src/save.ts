import type { Character } from './character.js';
import { Handle } from './wasm/handle.js';
import { bytesOf, listOf, wideAt } from './wasm/read.js';
import { c } from './wasm/runtime.js';
import { begin, out } from './wasm/scratch.js';
import { DOUBLE, bytes } from './wasm/write.js';

/** A host at one moment: its characters, gravity, and the bodies that have been moved or switched off. */
export class Save extends Handle {
  /** @internal The objects that a rollback brings back. */
  readonly cast: readonly Character[];

  /** @internal */
  constructor(cast: readonly Character[]) {
    super('save');
    this.cast = cast;
  }

  /** Add each of its characters to a host before that restores or loads it. */
  static fromBytes(saved: Uint8Array | ArrayBuffer): Save {
    begin();
    c.traceur_save_from_bytes(...bytes(saved, 'bytes'), out);
    return new Save([]);
  }

  /** Every later release reads them. They hold no shape, tuning or input. */
  toBytes(): Uint8Array {
    const handle = this.begin();
    return bytesOf((...room) => c.traceur_save_to_bytes(handle, ...room));
  }

  /** Its characters' keys. A name is saved as its `keyOf`. */
  characters(): bigint[] {
    const handle = this.begin();
    return listOf(DOUBLE, (...room) => c.traceur_save_characters(handle, ...room), wideAt);
  }
}
