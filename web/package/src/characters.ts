import * as abi from './abi.js';
import { Character } from './character.js';
import { FrameArray } from './frame.js';
import type { Host } from './host.js';
import { idOf } from './keys.js';
import type { Tuning } from './tuning.js';
import type { Key, VectorLike } from './values.js';
import { only } from './wasm/check.js';
import { TraceurError } from './wasm/error.js';
import { Handle } from './wasm/handle.js';
import { wideAt } from './wasm/read.js';
import { c, i32 } from './wasm/runtime.js';
import { take } from './wasm/scratch.js';
import { vector } from './wasm/write.js';

export interface CharacterOptions {
  /** Where its lowest point is. */
  position?: VectorLike;
  tuning?: Tuning;
}

/** A host's characters, each under a key that no other has. */
export class Characters implements Iterable<Character> {
  readonly #host: Host;
  readonly #array = new FrameArray('character', abi.Character);
  /** In the library's order, so that a step need look nobody up. */
  #all: Character[] = [];
  #byId = new Map<bigint, Character>();

  /** @internal */
  constructor(host: Host) {
    this.#host = host;
  }

  get length(): number {
    return this.#all.length;
  }

  [Symbol.iterator](): Iterator<Character> {
    return [...this.#all].values();
  }

  add(key: Key, options: CharacterOptions = {}): Character {
    const { position = [0, 0, 0], tuning } = only(options, ['position', 'tuning']);
    const [host, id] = [this.#host.begin(), idOf(key)];
    c.traceur_character_add(host, id, tuning === undefined ? 0 : Handle.of(tuning, 'tuning'), vector(position, 'position'));
    const character = new Character(this.#host, key, id);
    this.#enrol(character);
    character.refresh();
    return character;
  }

  #enrol(character: Character): void {
    character.isPresent = true;
    this.#all.push(character);
    this.#byId.set(character.id, character);
    this.#host.naming.characters.add(character.key, character.id);
  }

  #dismiss(character: Character): void {
    character.isPresent = false;
    this.#byId.delete(character.id);
    this.#host.naming.characters.remove(character.key);
  }

  has(key: Key): boolean {
    this.#host.begin();
    return this.#byId.has(this.#host.naming.characters.id(key));
  }

  get(key: Key): Character {
    this.#host.begin();
    const character = this.#byId.get(this.#host.naming.characters.id(key));
    if (character === undefined) throw new TraceurError('not_found', `there is no character "${String(key)}"`);
    return character;
  }

  /** The last one takes its place in the order. */
  remove(key: Key): void {
    const character = this.get(key);
    c.traceur_character_remove(character.begin(), character.id);
    this.#all[this.#all.indexOf(character)] = this.#all.at(-1) as Character;
    this.#all.pop();
    this.#dismiss(character);
  }

  /** @internal */
  inputs(): number {
    const first = take(this.#all.length * abi.Input.SIZE);
    for (let index = 0; index < this.#all.length; index++) {
      i32.set((this.#all[index] as Character).input.words, (first + index * abi.Input.SIZE) >>> 2);
    }
    return first;
  }

  /** @internal */
  read(): void {
    const array = this.#array;
    array.read(this.#host.begin(), this.#host.alpha);
    for (let index = 0; index < array.count; index++) {
      (this.#all[index] as Character).read(array.first + index * abi.Character.SIZE, this.#host.naming.bodies);
    }
  }

  /** @internal After a rollback, which removes some and brings back others of those that were saved. */
  match(saved: readonly Character[]): void {
    const array = this.#array;
    array.read(this.#host.begin(), this.#host.alpha);
    const ids = Array.from({ length: array.count }, (_, index) => wideAt(array.first + index * abi.Character.SIZE + abi.Character.key));
    const known = new Map([...saved, ...this.#all].map(it => [it.id, it]));
    for (const character of this.#all.splice(0)) this.#dismiss(character);
    for (const id of ids) {
      const character = known.get(id);
      this.#enrol(character?.host === this.#host ? character : new Character(this.#host, character?.key ?? id, id));
    }
  }
}
