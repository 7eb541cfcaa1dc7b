import * as abi from './abi.js';
import { type Modifier, modifiers } from './effects.js';
import type { Keys } from './keys.js';
import { type Move, type Role, movesOf, nameIn, putMoves } from './names.js';
import { Shape } from './shape.js';
import type { Key, Rotation, RotationLike, Tag, Vector, VectorLike } from './values.js';
import { choice, finite, only, whole } from './wasm/check.js';
import { Handle } from './wasm/handle.js';
import { doublesAt, flagAt, listOf, numberAt, tagAt, vectorAt, wideAt, wordAt } from './wasm/read.js';
import { c } from './wasm/runtime.js';
import { out, struct } from './wasm/scratch.js';
import { DOUBLE, type Fields, NO_ROTATION, fill, pose, putFlag, putMask, putNumber, putRotation, putVector, putWhole, putWide, setWord, vector } from './wasm/write.js';

/** All about a body but its shape and its place. */
export interface BodyOptions {
  /** A `ladder` is a box that runs along its own Y, and is climbed on its own +Z side. */
  role?: Role;
  /** A mask. A character meets it if its `body.collides_with` dial shares a bit. */
  layers?: number;
  /** How many characters a rope, a bar or a seat holds. */
  capacity?: number;
  /** Stops only those who come down on it. */
  oneWay?: boolean;
  /** It is climbed from grip to grip. */
  grips?: boolean;
  /** A door stays shut. */
  locked?: boolean;
  /** To characters, one that is not enabled is as if removed. */
  enabled?: boolean;
  /** 1 is ordinary ground, and 0.05 is ice. */
  friction?: number;
  /** In kilograms. Only a body that has one is given impulses. */
  mass?: number;
  /** The velocity at which its surface carries what stands on it, in its own space. */
  conveyor?: VectorLike;
  /** Likewise round its own axes, in degrees a second. */
  spin?: VectorLike;
  /** The moves that may not use it. */
  forbid?: readonly Move[];
  /** Comes with each contact and hit. */
  tag?: Tag;
}

export interface PlacedBodyOptions extends BodyOptions {
  position?: VectorLike;
  rotation?: RotationLike;
}

export interface BodyInfo extends Required<BodyOptions> {
  position: Vector;
  rotation: Rotation;
  conveyor: Vector;
  spin: Vector;
}

const field = abi.Body;

const BODY: Fields<BodyOptions> = {
  role: [field.role, (at, value) => { setWord(at, choice(abi.Role, value, 'role')); }],
  layers: [field.layers, putMask],
  capacity: [field.capacity, putWhole],
  oneWay: [field.oneWay, putFlag],
  grips: [field.grips, putFlag],
  locked: [field.locked, putFlag],
  enabled: [field.enabled, putFlag],
  friction: [field.friction, putNumber],
  mass: [field.mass, putNumber],
  conveyor: [field.conveyor, putVector],
  spin: [field.spin, putVector],
  forbid: [field.forbid, putMoves],
  tag: [field.tag, putWide],
};

const PLACED: Fields<PlacedBodyOptions> = {
  position: [field.pose + abi.Pose.position, putVector],
  rotation: [field.pose + abi.Pose.rotation, putRotation],
  ...BODY,
};

/** A host's level, each body under a key that no other has. */
export class Bodies {
  readonly #host: Handle;
  readonly #keys: Keys;

  /** @internal */
  constructor(host: Handle, keys: Keys) {
    this.#host = host;
    this.#keys = keys;
  }

  #add(key: Key, add: (host: number, id: bigint) => void): void {
    const [host, id] = [this.#host.begin(), this.#keys.id(key)];
    add(host, id);
    this.#keys.add(key, id);
  }

  add(key: Key, shape: Shape, options: PlacedBodyOptions = {}): void {
    this.#add(key, (host, id) => {
      const at = struct(abi.Body);
      c.traceur_body_defaults(at);
      c.traceur_body_add(host, id, Handle.of(shape, 'shape'), fill(at, PLACED, options));
    });
  }

  /** Adds a rope that hangs from `anchor` under the present gravity. */
  addRope(key: Key, rope: { anchor: VectorLike; length: number; capacity?: number }): void {
    const { anchor, length, capacity = 1 } = only(rope, ['anchor', 'length', 'capacity']);
    this.#add(key, (host, id) => c.traceur_body_add_rope(host, id, vector(anchor, 'anchor'), finite(length, 'length'), whole(capacity, 'capacity')));
  }

  addBar(key: Key, bar: { from: VectorLike; to: VectorLike; capacity?: number }): void {
    const { from, to, capacity = 1 } = only(bar, ['from', 'to', 'capacity']);
    this.#add(key, (host, id) => c.traceur_body_add_bar(host, id, vector(from, 'from'), vector(to, 'to'), whole(capacity, 'capacity')));
  }

  remove(key: Key): void {
    c.traceur_body_remove(this.#host.begin(), this.#keys.id(key));
    this.#keys.remove(key);
  }

  /** Moves a body during the coming step, in which it carries its riders and pushes what is in its way. With no rotation, it is unturned. */
  move(key: Key, position: VectorLike, rotation: RotationLike = NO_ROTATION): void {
    c.traceur_body_move(this.#host.begin(), this.#keys.id(key), pose(position, rotation));
  }

  /** Puts a body somewhere else at once. It carries and pushes nothing. */
  teleport(key: Key, position: VectorLike, rotation: RotationLike = NO_ROTATION): void {
    c.traceur_body_teleport(this.#host.begin(), this.#keys.id(key), pose(position, rotation));
  }

  get(key: Key): BodyInfo {
    const [host, at] = [this.#host.begin(), struct(abi.Body)];
    c.traceur_body_get(host, this.#keys.id(key), at);
    return {
      role: nameIn(abi.Role, wordAt(at + field.role)),
      position: vectorAt(at + PLACED.position[0]),
      rotation: doublesAt(at + PLACED.rotation[0], 4) as Rotation,
      layers: wordAt(at + field.layers) >>> 0,
      capacity: wordAt(at + field.capacity),
      oneWay: flagAt(at + field.oneWay),
      grips: flagAt(at + field.grips),
      locked: flagAt(at + field.locked),
      enabled: flagAt(at + field.enabled),
      friction: numberAt(at + field.friction),
      mass: numberAt(at + field.mass),
      conveyor: vectorAt(at + field.conveyor),
      spin: vectorAt(at + field.spin),
      tag: tagAt(at + field.tag),
      forbid: movesOf(wideAt(at + field.forbid)),
    };
  }

  /** Changes the options that are given, and leaves the rest. */
  set(key: Key, options: BodyOptions): void {
    const host = this.#host.begin();
    const at = struct(abi.Body);
    c.traceur_body_get(host, this.#keys.id(key), at);
    c.traceur_body_set(host, this.#keys.id(key), fill(at, BODY, options));
  }

  /** Sets what it does to whoever stands on it, holds it or is inside it. A modifier's `seconds` are how long it outlasts that. */
  setModifiers(key: Key, given: Modifier | readonly Modifier[]): void {
    c.traceur_body_set_modifiers(this.#host.begin(), this.#keys.id(key), ...modifiers(given));
  }

  setShape(key: Key, shape: Shape): void {
    c.traceur_body_set_shape(this.#host.begin(), this.#keys.id(key), Handle.of(shape, 'shape'));
  }

  shape(key: Key): Shape {
    c.traceur_body_shape(this.#host.begin(), this.#keys.id(key), out);
    return Shape.at(out);
  }

  /** The keys of those that are enabled. */
  keys(): Key[] {
    const host = this.#host.begin();
    return listOf(DOUBLE, (...room) => c.traceur_host_bodies(host, ...room), at => this.#keys.at(at));
  }
}
