import * as abi from './abi.js';
import type { DialValue } from './effects.js';
import { MOVE_DATA, type MoveData } from './move-data.js';
import { type Move, forgetOwnNames, moveBits, movesOf, nameIn } from './names.js';
import { finite, object } from './wasm/check.js';
import { unknown } from './wasm/error.js';
import { Handle } from './wasm/handle.js';
import { listOf, numberAt, stringAt, wideAt, wordAt } from './wasm/read.js';
import { c } from './wasm/runtime.js';
import { begin, out, struct } from './wasm/scratch.js';
import { type Fields, type Put, fill, putArray, putFields, putNumber, putText, text } from './wasm/write.js';

export interface Dial {
  name: string;
  kind: keyof typeof abi.DialKind;
  value: number;
  min: number;
  max: number;
  description: string;
  unit: string;
  /** The names of its values from 0 up, if it is a choice. */
  choices: string[];
}

/** An amount that moves spend. By default it is 100 of `stamina`. */
export interface Meter {
  name?: string;
  max?: number;
  /** How much comes back each second, from `delay` seconds after some was spent. */
  regain?: number;
  delay?: number;
  /** Once it has run out, the share of `max` that must come back before it can be drained again. */
  recover?: number;
  /** How much each move, or `sprint`, takes each second. */
  drain?: Readonly<Record<string, number>>;
}

const putDrain = putFields({ name: [abi.Drain.name, putText], rate: [abi.Drain.rate, putNumber] }, 'rate');
const putDrains: Put = (at, value, name) => {
  putArray(abi.Drain, putDrain)(at, Object.entries(object(value, name)).map(it => ({ name: it[0], rate: it[1] })), name);
};

const METER: Fields<Meter> = {
  name: [abi.Meter.name, putText],
  max: [abi.Meter.max, putNumber],
  regain: [abi.Meter.regain, putNumber],
  delay: [abi.Meter.delay, putNumber],
  recover: [abi.Meter.recover, putNumber],
  drain: [abi.Meter.drains, putDrains],
};

const ALL_MOVES = BigInt.asUintN(64, -1n);

let choices: Map<string, string[]> | undefined;

/** It may make calls of its own, so it comes before another call begins. */
export function dialNumber(dial: string, value: DialValue): number {
  if (typeof value === 'boolean') return Number(value);
  if (typeof value !== 'string') return finite(value, dial);
  choices ??= new Map(new Tuning().dials().map(it => [it.name, it.choices]));
  const names = choices.get(dial) ?? [];
  if (names.length === 0) return finite(value, dial);
  if (!names.includes(value)) throw unknown(dial, value, names);
  return names.indexOf(value);
}

/** The dials, moves and meters of a kind of character. A character takes a copy, so later changes do not reach it. */
export class Tuning extends Handle {
  /** Every move is on, and the dials that are not given have their defaults. */
  constructor(dials?: Readonly<Record<string, DialValue>>);
  /** @internal */
  constructor(dials: undefined, make: () => void);
  constructor(dials: Readonly<Record<string, DialValue>> = {}, make: () => void = () => c.traceur_tuning_new(out)) {
    begin();
    make();
    super('tuning');
    for (const [dial, value] of Object.entries(object(dials, 'dials'))) this.set(dial, value as DialValue);
  }

  clone(): Tuning {
    return new Tuning(undefined, () => c.traceur_tuning_clone(this.handle, out));
  }

  /** Sets a dial, such as `walk.speed`. Dials are checked against each other when a character takes them. */
  set(dial: string, value: DialValue): this {
    const number = dialNumber(dial, value);
    c.traceur_tuning_set(this.begin(), text(dial, 'dial'), number);
    return this;
  }

  get(dial: string): number {
    c.traceur_tuning_get(this.begin(), text(dial, 'dial'), out);
    return numberAt(out);
  }

  /** Every dial, for a panel. */
  dials(): Dial[] {
    const [handle, field] = [this.begin(), abi.Dial];
    return listOf(abi.Dial, (...room) => c.traceur_tuning_dials(handle, ...room), at => ({
      name: stringAt(at + field.name),
      kind: nameIn(abi.DialKind, wordAt(at + field.kind)),
      value: numberAt(at + field.value),
      min: numberAt(at + field.min),
      max: numberAt(at + field.max),
      description: stringAt(at + field.description),
      unit: stringAt(at + field.unit),
      choices: stringAt(at + field.choices).split(' ').filter(Boolean),
    }));
  }

  /** Sets which moves are on. With none, it only walks and jumps. */
  setMoves(moves: readonly Move[] | 'all'): this {
    c.traceur_tuning_set_moves(this.begin(), moves === 'all' ? ALL_MOVES : moveBits(moves, 'moves'));
    return this;
  }

  /** The moves that are on. */
  moves(): Move[] {
    c.traceur_tuning_moves(this.begin(), out);
    // The numbers that no game has made a move of are on too, under stand-in names.
    return movesOf(wideAt(out)).filter(it => !/^custom_\d+$/.test(it));
  }

  /** Adds a move, in place of any of its name. */
  addMove(data: MoveData): this {
    const [handle, at] = [this.begin(), struct(abi.MoveData)];
    c.traceur_move_data_defaults(at);
    c.traceur_tuning_add_move(handle, fill(at, MOVE_DATA, data, 'move'), out);
    forgetOwnNames();
    return this;
  }

  /** Adds a meter, in place of any of its name. Add the moves that drain it first. */
  addMeter(meter: Meter = {}): this {
    const [handle, at] = [this.begin(), struct(abi.Meter)];
    c.traceur_meter_defaults(at);
    c.traceur_tuning_add_meter(handle, fill(at, METER, meter, 'meter'));
    return this;
  }

  /** Applies the text of a tuning file. It needs the part `files`. */
  apply(toml: string): this {
    c.traceur_tuning_apply(this.begin(), text(toml, 'toml'));
    forgetOwnNames();
    return this;
  }

  /** The text of a tuning file. It needs the part `files`. */
  toToml(): string {
    c.traceur_tuning_text(this.begin(), out);
    return stringAt(out);
  }
}
