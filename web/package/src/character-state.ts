import * as abi from './abi.js';
import type { Keys } from './keys.js';
import { type Mode, type Move, modes, moves } from './names.js';
import type { Key, Mutable, Vector } from './values.js';
import { copyAt, wordAt } from './wasm/read.js';

const field = abi.Character;
const FIRST = field.position;
const indexOf = (offset: number): number => (offset - FIRST) / 8;

/** A character after the last step. Its arrays are its own for life, and each step writes to them. Writing to them moves nothing. */
export class CharacterState {
  readonly #numbers = new Float64Array(indexOf(field.turn) + 1);
  #flags = 0;

  /** Its body's lowest point. */
  readonly position = this.#vector(field.position);
  /** In the world, with that of any platform or layer. */
  readonly velocity = this.#vector(field.velocity);
  /** Relative to what it rides, which is what its legs show. */
  readonly relativeVelocity = this.#vector(field.relativeVelocity);
  /** Zero in the air. */
  readonly groundNormal = this.#vector(field.groundNormal);
  /** Where to draw it: at the time that `Host.interpolate` has set, and with stairs eased. */
  readonly drawnPosition = this.#vector(field.drawnPosition);
  readonly up = this.#vector(field.up);
  readonly facing = this.#vector(field.facing);
  readonly mode: Mode = 'air';
  /** The move that is under way. */
  readonly move: Move | undefined;
  /** The body that it stands on, holds or hangs from. */
  readonly base: Key | undefined;
  /** The body in its hands. */
  readonly load: Key | undefined;

  #vector(offset: number): Vector {
    return this.#numbers.subarray(indexOf(offset), indexOf(offset) + 3) as Vector;
  }

  /** It is less in a crouch. */
  get height(): number {
    return this.#numbers[indexOf(field.height)] as number;
  }

  get radius(): number {
    return this.#numbers[indexOf(field.radius)] as number;
  }

  /** How far a platform turned it in the last step, in degrees anticlockwise about up. */
  get turn(): number {
    return this.#numbers[indexOf(field.turn)] as number;
  }

  get isGrounded(): boolean {
    return (this.#flags & abi.Flag.grounded) !== 0;
  }

  get isStunned(): boolean {
    return (this.#flags & abi.Flag.stunned) !== 0;
  }

  /** It waits for a region that is not loaded. */
  get isWaiting(): boolean {
    return (this.#flags & abi.Flag.waiting) !== 0;
  }

  /** The last step left it as it was. `fault` says why. */
  get isFaulted(): boolean {
    return (this.#flags & abi.Flag.faulted) !== 0;
  }

  /** It is in a level's lava or kill trigger. */
  get isInDanger(): boolean {
    return (this.#flags & abi.Flag.in_danger) !== 0;
  }

  /** @internal */
  read(at: number, bodies: Keys): void {
    const it = this as Mutable<CharacterState>;
    this.#flags = wordAt(at + field.flags);
    copyAt(this.#numbers, at + FIRST);
    it.mode = modes.name(wordAt(at + field.mode));
    it.move = moves.optional(wordAt(at + field.moveId));
    it.base = this.#flags & abi.Flag.has_base ? bodies.at(at + field.base) : undefined;
    it.load = this.#flags & abi.Flag.has_load ? bodies.at(at + field.load) : undefined;
  }
}
