// The names of modes, moves, buttons and the rest, which are those of files and traces.

import * as abi from './abi.js';
import { list } from './wasm/check.js';
import { TraceurError, unknown } from './wasm/error.js';
import { stringAt, wideAt } from './wasm/read.js';
import { c, instance } from './wasm/runtime.js';
import { out } from './wasm/scratch.js';
import { type Put, setWide, text } from './wasm/write.js';

/** The name of one of a game's own moves or buttons. */
type Own = string & Record<never, never>;

export type Mode = keyof typeof abi.Mode | Own;
export type Move = Exclude<keyof typeof abi.Move, 'none'> | Own;
export type Button = keyof typeof abi.Button | Own;
export type Reason = Exclude<keyof typeof abi.Reason, 'none'>;
export type EventKind = keyof typeof abi.EventKind;
export type Traversal = 'vault' | 'climb_1m' | 'climb_2m';
export type Role = keyof typeof abi.Role;

const BITS = 64;

/** Asks the library once for each name, since a game's own moves add to them. A button's number is its bit's place. */
class Names<Name extends string> {
  readonly #names = new Map<number, Name>();
  readonly #numbers = new Map<unknown, number>();
  #owner: object | undefined;

  constructor(readonly kind: keyof typeof abi.NameKind, readonly builtIn: object) {}

  #check(): void {
    if (this.#owner === instance) return;
    this.#owner = instance;
    this.forget();
  }

  forget(): void {
    this.#names.clear();
    this.#numbers.clear();
  }

  name(number: number): Name {
    this.#check();
    if (!this.#names.has(number)) {
      c.traceur_name(abi.NameKind[this.kind], this.kind === 'button' ? 1n << BigInt(number) : BigInt(number), out);
      this.#names.set(number, stringAt(out) as Name);
    }
    return this.#names.get(number) as Name;
  }

  /** Moves, reasons and traversals have one number for none. */
  optional(number: number): Name | undefined {
    return number === abi.Move.none ? undefined : this.name(number);
  }

  number(name: unknown): number {
    this.#check();
    return this.#numbers.get(name) ?? this.#ask(name);
  }

  #ask(name: unknown): number {
    try {
      c.traceur_number(abi.NameKind[this.kind], text(name, this.kind), out);
    } catch (error) {
      if (!(error instanceof TraceurError) || error.code !== 'unknown_name') throw error;
      throw unknown(this.kind, name, Object.keys(this.builtIn).filter(it => it !== 'none'));
    }
    const number = this.kind === 'button' ? Math.log2(Number(wideAt(out))) : Number(wideAt(out));
    this.#numbers.set(name, number);
    return number;
  }
}

export const modes = new Names<Mode>('mode', abi.Mode);
export const moves = new Names<Move>('move', abi.Move);
export const buttons = new Names<Button>('button', abi.Button);
export const reasons = new Names<Reason>('reason', abi.Reason);
export const eventKinds = new Names<EventKind>('event', abi.EventKind);
export const traversals = new Names<Traversal>('traversal', abi.Traversal);

/** A new move may name a number that had only a stand-in. */
export function forgetOwnNames(): void {
  for (const names of [modes, moves, buttons]) names.forget();
}

export function moveBits(names: unknown, name: string): bigint {
  return Array.from(list(names, name)).reduce<bigint>((bits, move) => bits | (1n << BigInt(moves.number(move))), 0n);
}

export const putMoves: Put = (at, value, name) => { setWide(at, moveBits(value, name)); };

/** The moves of a set that have names. A set of all has bits for those that no game has made yet. */
export function movesOf(bits: bigint): Move[] {
  const numbers = Array.from({ length: BITS }, (_, number) => number).filter(it => (bits >> BigInt(it)) & 1n);
  return numbers.flatMap(number => {
    try {
      return [moves.name(number)];
    } catch (error) {
      if (error instanceof TraceurError && error.code === 'out_of_range') return [];
      throw error;
    }
  });
}

/** The name of a choice that only the generated layer lists. */
export function nameIn<Name extends string>(choices: Readonly<Record<Name, number>>, number: number): Name {
  return Object.entries(choices).find(it => it[1] === number)?.[0] as Name;
}
