import * as abi from './abi.js';
import { type Button, type Move, buttons, moveBits } from './names.js';
import type { VectorLike } from './values.js';
import { flag } from './wasm/check.js';
import { begin } from './wasm/scratch.js';
import { copyNumbers } from './wasm/write.js';

const field = abi.Input;

/** What a character is asked to do. Each part holds until it is set again. */
export class Input {
  /** @internal The library's struct, which a step copies as it is. */
  readonly words = new Int32Array(field.SIZE / 4);
  readonly #numbers = new Float64Array(this.words.buffer);
  readonly #wides = new BigUint64Array(this.words.buffer);

  /** @internal */
  constructor(id: bigint) {
    this.words[field.size / 4] = field.SIZE;
    this.#wides[field.character / 8] = id;
  }

  /** A direction in the world. Its length scales the speed, and more than 1 counts as 1. */
  move(direction: VectorLike): this {
    copyNumbers(this.#numbers, field.movement / 8, direction, 3, 'movement');
    return this;
  }

  /** Where it looks and aims. Zero looks along the movement. */
  look(direction: VectorLike): this {
    copyNumbers(this.#numbers, field.look / 8, direction, 3, 'look');
    return this;
  }

  /** Holds a button, or with `false` lets go. So does `undefined`, as from a key that was never pressed. */
  hold(button: Button, isHeld?: boolean): this {
    const isDown = isHeld === undefined ? arguments.length < 2 : isHeld;
    begin();
    const bit = buttons.number(button);
    const index = field.buttons / 4 + (bit >> 5);
    this.words[index] = ((this.words[index] as number) & ~(1 << bit)) | (flag(isDown, 'isHeld') << bit);
    return this;
  }

  release(button: Button): this {
    return this.hold(button, false);
  }

  isHeld(button: Button): boolean {
    begin();
    const bit = buttons.number(button);
    return ((this.words[field.buttons / 4 + (bit >> 5)] as number) & (1 << bit)) !== 0;
  }

  /** Names all the moves that may not start or go on. */
  disable(moves: readonly Move[]): this {
    begin();
    this.#wides[field.disabled / 8] = moveBits(moves, 'moves');
    return this;
  }

  /** An animation's displacement in each step, which takes the place of the movement. `null` ends that. */
  setRootMotion(displacement: VectorLike | null): this {
    if (displacement !== null) copyNumbers(this.#numbers, field.rootMotion / 8, displacement, 3, 'rootMotion');
    this.words[field.hasRootMotion / 4] = displacement === null ? 0 : 1;
    return this;
  }

  /** This character's own gravity, or with `null` the host's. */
  setGravity(acceleration: VectorLike | null): this {
    if (acceleration !== null) copyNumbers(this.#numbers, field.gravity / 8, acceleration, 3, 'gravity');
    this.words[field.hasGravity / 4] = acceleration === null ? 0 : 1;
    return this;
  }

  /** Stands still, with nothing held or disabled. */
  clear(): this {
    this.words.fill(0, field.movement / 4);
    this.words[field.hasRootMotion / 4] = 0;
    return this;
  }
}
