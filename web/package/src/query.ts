// Rays and sweeps.

import * as abi from './abi.js';
import type { Naming } from './results.js';
import { type Key, type Tag, type VectorLike, newVector } from './values.js';
import { object } from './wasm/check.js';
import { copyAt, flagAt, tagAt } from './wasm/read.js';
import { c, f64 } from './wasm/runtime.js';
import { struct } from './wasm/scratch.js';
import { type Fields, fill, putFields, putMask, putNumber, putVector, setWide } from './wasm/write.js';

export interface Filter {
  /** The solids on any of these layers. */
  bodies?: number;
  /** The characters whose `crowd.layers` dial has any of these. */
  characters?: number;
  /** A character to pass through, such as the one who shoots. */
  except?: Key;
}

/** All within a radius of a line. With no `end`, it is a ball. */
export interface Capsule {
  start: VectorLike;
  end?: VectorLike;
  radius: number;
}

/** What a ray or a sweep met. The host's next one fills it again. */
export class Hit {
  /** The share of the motion that was free. */
  fraction = 0;
  /** A body's key, or a character's. */
  body: Key = '';
  isCharacter = false;
  tag: Tag = 0;
  readonly point = newVector();
  readonly normal = newVector();

  /** @internal */
  read(at: number, naming: Naming): this | undefined {
    const field = abi.Hit;
    if (!flagAt(at + field.found)) return undefined;
    this.fraction = f64[(at + field.fraction) >>> 3] as number;
    this.isCharacter = flagAt(at + field.isCharacter);
    this.body = (this.isCharacter ? naming.characters : naming.bodies).at(at + field.body);
    this.tag = tagAt(at + field.tag);
    copyAt(this.point, at + field.point);
    copyAt(this.normal, at + field.normal);
    return this;
  }
}

/** @internal */
export function filterFields({ characters }: Naming): Fields<Filter> {
  return {
    bodies: [abi.Filter.bodies, putMask],
    characters: [abi.Filter.characters, putMask],
    except: [abi.Filter.except, (at, key) => { setWide(at, characters.id(key)); }, abi.Filter.hasExcept],
  };
}

/** @internal */
export function filter(fields: Fields<Filter>, given: Filter | undefined): number {
  if (given === undefined) return 0;
  const at = struct(abi.Filter);
  c.traceur_filter_defaults(at);
  return fill(at, fields, given, 'filter');
}

const putCapsule = putFields({ start: [abi.Capsule.start, putVector], end: [abi.Capsule.end, putVector], radius: [abi.Capsule.radius, putNumber] }, 'radius');

/** @internal */
export function capsule(given: Capsule): number {
  const at = struct(abi.Capsule);
  putVector(at + abi.Capsule.end, object(given, 'capsule').start, 'start');
  putCapsule(at, given, 'capsule');
  return at;
}
