import * as abi from './abi.js';
import { Bodies } from './body.js';
import { Characters } from './characters.js';
import { Pool, type Results } from './frame.js';
import { Keys } from './keys.js';
import type { Level } from './level.js';
import { type Capsule, type Filter, Hit, capsule, filter, filterFields } from './query.js';
import { CharacterEvent, Contact, Impulse, Motion, type Naming } from './results.js';
import { Save } from './save.js';
import type { VectorLike } from './values.js';
import { finite, flag, only } from './wasm/check.js';
import { TraceurError, wrong } from './wasm/error.js';
import { Handle } from './wasm/handle.js';
import { c } from './wasm/runtime.js';
import { begin, out, struct } from './wasm/scratch.js';
import { array, putFields, putVector, vector } from './wasm/write.js';

export interface HostOptions {
  /** Its bodies take the numbers from 0 up as keys. Each step moves its platforms, and has its teleporters and jump pads work. */
  level?: Level;
  /** The bodies are copies of a physics engine's, which moves the ropes and whatever has a mass. Give that the impulses and motions. */
  forEngine?: boolean;
}

const putRegion = putFields({ min: [abi.Bounds.min, putVector], max: [abi.Bounds.max, putVector] }, 'min', 'max');

/** A level and its characters. Gravity starts as Earth's, along -Y. */
export class Host extends Handle {
  /** @internal */
  readonly naming: Naming = { bodies: new Keys(), characters: new Keys() };
  readonly bodies: Bodies = new Bodies(this, this.naming.bodies);
  readonly characters: Characters = new Characters(this);
  /** Holds `undefined` first, so that V8 keeps each number in the box that it came in. */
  #alpha: number | undefined;
  readonly #events = new Pool('event', abi.Event, CharacterEvent);
  readonly #contacts = new Pool('contact', abi.Contact, Contact);
  readonly #impulses = new Pool('impulse', abi.Impulse, Impulse);
  readonly #motions = new Pool('motion', abi.Motion, Motion);
  readonly #filter = filterFields(this.naming);
  readonly #hit = new Hit();

  constructor(options: HostOptions = {}) {
    const { level, forEngine = false } = only(options, ['level', 'forEngine']);
    begin();
    if (flag(forEngine, 'forEngine') && level !== undefined) throw new TraceurError('invalid', 'a host has a `level` or is `forEngine`, but not both');
    if (level !== undefined) {
      const handle = Handle.of(level, 'level');
      c.traceur_host_from_level(handle, out);
    } else if (forEngine) c.traceur_host_for_engine(out);
    else c.traceur_host_new(out);
    super('host');
  }

  /** Moves every character and thing through `dt` seconds (0.0001 to 1). Move the bodies first. */
  step(dt: number): void {
    this.#step('traceur_host_step', dt);
  }

  /** As `step`, for one that is played again after a rollback: figures, rigs and cameras are left as they are. */
  replay(dt: number): void {
    this.#step('traceur_host_replay', dt);
  }

  #step(call: `traceur_host_${'step' | 'replay'}`, dt: number): void {
    const host = this.begin();
    try {
      c[call](host, finite(dt, 'dt'), this.characters.inputs(), this.characters.length);
    } catch (error) {
      if (!(error instanceof TraceurError) || error.code === 'trap') throw error;
      // All but one have moved.
      if (error.code === 'fault') this.#stepped();
      throw this.#named(error);
    }
    this.#stepped();
  }

  /** The library says which character it means by its id or by its input's place. */
  #named({ code, message }: TraceurError): TraceurError {
    const all = [...this.characters];
    const named = message.replace(/`inputs\[(\d+)\]`|character (\d+)/, (words, index?: string, id?: string) => {
      const key = (id === undefined ? all[Number(index)] : all.find(it => it.id === BigInt(id)))?.key;
      return key === undefined ? words : `${id === undefined ? 'the input of ' : ''}character "${String(key)}"`;
    });
    return new TraceurError(code, named);
  }

  #stepped(): void {
    this.naming.bodies.afterStep();
    this.naming.characters.afterStep();
    this.#changed();
  }

  #changed(): void {
    this.#events.isStale = this.#contacts.isStale = this.#impulses.isStale = true;
    this.interpolate(1);
  }

  /** Sets the time at which all is drawn, from 0 to 1 through the last step. A step sets it to 1. */
  interpolate(alpha: number): void {
    if (!(finite(alpha, 'alpha') >= 0 && alpha <= 1)) throw wrong('alpha', alpha, 'from 0 to 1');
    this.#alpha = alpha;
    this.#motions.isStale = true;
    this.characters.read();
  }

  get alpha(): number {
    return this.#alpha ?? 1;
  }

  /** The last step's events: character by character, and each one's in order. */
  get events(): Results<Readonly<CharacterEvent>> {
    return this.#events.read(this.begin(), 1, this.naming);
  }

  get contacts(): Results<Readonly<Contact>> {
    return this.#contacts.read(this.begin(), 1, this.naming);
  }

  get impulses(): Results<Readonly<Impulse>> {
    return this.#impulses.read(this.begin(), 1, this.naming);
  }

  get motions(): Results<Readonly<Motion>> {
    return this.#motions.read(this.begin(), this.alpha, this.naming);
  }

  /** The same acceleration everywhere, in metres a second squared. */
  setGravity(acceleration: VectorLike): void {
    c.traceur_host_set_gravity(this.begin(), vector(acceleration, 'acceleration'));
  }

  /** As on a planet. A negative strength pushes away. */
  setGravityToward(point: VectorLike, strength: number): void {
    c.traceur_host_set_gravity_toward(this.begin(), vector(point, 'point'), finite(strength, 'strength'));
  }

  /** Names all the regions that are not loaded yet. A character who is about to enter one waits. */
  setUnloaded(regions: readonly { min: VectorLike; max: VectorLike }[]): void {
    c.traceur_host_set_unloaded(this.begin(), array(abi.Bounds, putRegion, regions, 'regions'), regions.length);
  }

  /** Takes `by` off every position. Every move goes on. */
  shiftOrigin(by: VectorLike): void {
    c.traceur_host_shift_origin(this.begin(), vector(by, 'by'));
    this.interpolate(this.alpha);
  }

  /** The first solid or character on the way from `from` to `from + motion`. */
  ray(from: VectorLike, motion: VectorLike, among?: Filter): Readonly<Hit> | undefined {
    const host = this.begin();
    const hit = struct(abi.Hit);
    c.traceur_host_ray(host, vector(from, 'from'), vector(motion, 'motion'), filter(this.#filter, among), hit);
    return this.#hit.read(hit, this.naming);
  }

  /** As `ray`, for a ball or a capsule. */
  sweep(swept: Capsule, motion: VectorLike, among?: Filter): Readonly<Hit> | undefined {
    const host = this.begin();
    const hit = struct(abi.Hit);
    c.traceur_host_sweep(host, capsule(swept), vector(motion, 'motion'), filter(this.#filter, among), hit);
    return this.#hit.read(hit, this.naming);
  }

  /** Call it between a step and the next move of a body. */
  save(): Save {
    c.traceur_host_save(this.begin(), out);
    return new Save([...this.characters]);
  }

  /** Rolls back. Characters who have come since are removed, and one who was removed comes back with no camera, figure or rig. Inputs stay. Bodies that were added, removed or reshaped stay so. */
  restore(save: Save): void {
    c.traceur_host_restore(this.begin(), Handle.of(save, 'save'));
    this.characters.match(save.cast);
    this.#changed();
  }

  /** Resumes a saved game. A body that is not there yet is put where it was as soon as it is added, and whoever stood on it waits. */
  load(save: Save): void {
    c.traceur_host_load(this.begin(), Handle.of(save, 'save'));
    this.characters.match(save.cast);
    this.#changed();
  }
}
