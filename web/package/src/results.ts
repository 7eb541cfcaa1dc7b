// What a step has done. Each object here is filled again by a later step, so copy what is to be kept.

import * as abi from './abi.js';
import type { Keys } from './keys.js';
import { type Button, type EventKind, type Mode, type Move, type Reason, type Traversal, buttons, eventKinds, modes, moves, reasons, traversals } from './names.js';
import { type Key, type Tag, newRotation, newVector } from './values.js';
import { copyAt, flagAt, stringAt, tagAt, wordAt } from './wasm/read.js';
import { c, f64, i32 } from './wasm/runtime.js';
import { begin, out, take } from './wasm/scratch.js';

/** @internal */
export interface Naming {
  readonly bodies: Keys;
  readonly characters: Keys;
}

const { EventKind: kinds } = abi;
const WITH_BODY: readonly number[] = [kinds.crushed, kinds.sensor_entered, kinds.sensor_left];

/** The place of the one bit that is set in the 64 at an address. */
function bitAt(at: number): number {
  return flagAt(at) ? 31 - Math.clz32(wordAt(at)) : 63 - Math.clz32(wordAt(at + 4));
}

/** Something that happened to a character. A field that does not count for its kind is `undefined` or 0. */
export class CharacterEvent {
  kind: EventKind = 'custom';
  character: Key = '';
  move: Move | undefined;
  reason: Reason | undefined;
  from: Mode | undefined;
  to: Mode | undefined;
  traversal: Traversal | undefined;
  button: Button | undefined;
  body: Key | undefined;
  tag: Tag = 0;
  /** A count of traversals, or a move's own code. */
  code = 0;
  speed = 0;
  height = 0;
  /** What a refusal found, and what was allowed or needed. */
  measured = 0;
  limit = 0;
  /** A crush's depth, or a move's own value. */
  value = 0;
  readonly #words = new Int32Array(abi.Event.SIZE / 4);

  /** @internal */
  read(at: number, naming: Naming): void {
    const field = abi.Event;
    const kind = wordAt(at + field.kind);
    for (let index = 0; index < this.#words.length; index++) this.#words[index] = wordAt(at + 4 * index);
    this.kind = eventKinds.name(kind);
    this.character = naming.characters.at(at + field.character);
    this.move = moves.optional(wordAt(at + field.moveId));
    this.reason = reasons.optional(wordAt(at + field.reason));
    this.from = kind === kinds.jumped || kind === kinds.mode_changed ? modes.name(wordAt(at + field.from)) : undefined;
    this.to = kind === kinds.mode_changed ? modes.name(wordAt(at + field.to)) : undefined;
    this.traversal = traversals.optional(wordAt(at + field.traversal));
    this.button = kind === kinds.input_dropped ? buttons.name(bitAt(at + field.button)) : undefined;
    this.body = WITH_BODY.includes(kind) ? naming.bodies.at(at + field.body) : undefined;
    this.tag = tagAt(at + field.tag);
    this.code = wordAt(at + field.code) >>> 0;
    this.speed = f64[(at + field.speed) >>> 3] as number;
    this.height = f64[(at + field.height) >>> 3] as number;
    this.measured = f64[(at + field.measured) >>> 3] as number;
    this.limit = f64[(at + field.limit) >>> 3] as number;
    this.value = f64[(at + field.value) >>> 3] as number;
  }

  /** For people, such as `landed at 6.2 m/s from 2.00 m`. The wording may change. */
  toString(): string {
    begin();
    const at = take(abi.Event.SIZE);
    i32.set(this.#words, at >>> 2);
    c.traceur_event_text(at, out);
    return stringAt(out);
  }
}

/** Something that a character touched, the ground included. */
export class Contact {
  character: Key = '';
  /** What was touched, which is another character if `isCharacter`. */
  body: Key = '';
  isCharacter = false;
  tag: Tag = 0;
  readonly point = newVector();
  /** From there toward the character. */
  readonly normal = newVector();

  /** @internal */
  read(at: number, naming: Naming): void {
    const field = abi.Contact;
    this.character = naming.characters.at(at + field.character);
    this.isCharacter = flagAt(at + field.isCharacter);
    this.body = (this.isCharacter ? naming.characters : naming.bodies).at(at + field.body);
    this.tag = tagAt(at + field.tag);
    copyAt(this.point, at + field.point);
    copyAt(this.normal, at + field.normal);
  }
}

/** A push on a body that has a mass, for a physics engine to apply. */
export class Impulse {
  character: Key = '';
  body: Key = '';
  readonly point = newVector();
  /** In newton-seconds. */
  readonly impulse = newVector();

  /** @internal */
  read(at: number, naming: Naming): void {
    const field = abi.Impulse;
    this.character = naming.characters.at(at + field.character);
    this.body = naming.bodies.at(at + field.body);
    copyAt(this.point, at + field.point);
    copyAt(this.impulse, at + field.impulse);
  }
}

/** A door, load, rope or level's platform that Traceur has moved. It stays listed for a second after it has stopped or been rolled back. */
export class Motion {
  body: Key = '';
  /** Where to draw it. */
  readonly position = newVector();
  readonly rotation = newRotation();
  readonly velocity = newVector();

  /** @internal */
  read(at: number, naming: Naming): void {
    const field = abi.Motion;
    this.body = naming.bodies.at(at + field.body);
    copyAt(this.position, at + field.pose + abi.Pose.position);
    copyAt(this.rotation, at + field.pose + abi.Pose.rotation);
    copyAt(this.velocity, at + field.velocity);
  }
}
