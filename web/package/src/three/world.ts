import { type Mesh, type Object3D, Vector3 } from 'three';
import type { Character } from '../character.js';
import { Host, type HostOptions } from '../host.js';
import type { CharacterEvent } from '../results.js';
import type { Save } from '../save.js';
import type { Key, VectorLike } from '../values.js';
import { finite, only } from '../wasm/check.js';
import { TraceurError, wrong } from '../wasm/error.js';
import { need } from '../wasm/runtime.js';
import { HeldRopes } from './held-ropes.js';
import type { MeshOptions } from './piece.js';
import { Scenery } from './scenery.js';

export interface WorldOptions extends HostOptions {
  /** Steps a second. By default 60, or the level's. */
  tickRate?: number;
}

/** Something that a world drives for a character, until that is removed. */
export interface Follower {
  readonly character: Character;
  /** Runs when a rollback brings the character back, which is with no camera, figure or rig. */
  switchOn?(): void;
  beforeFrame?(seconds: number): void;
  beforeStep?(): void;
  /** `lead` is how far from its `drawnPosition` to draw the character, so that it stays on the mesh that it rides. */
  draw?(lead: Vector3): void;
}

/** A longer frame, in seconds, is taken to last this long, so that a tab that comes back does not catch up. */
const LONGEST_FRAME = 0.25;
/** A frame that falls short of a step by this share of one still takes it. It is the rounding of a sum of times. */
const ROUNDING = 1e-9;
/** A lead comes and goes over this many seconds, so that stepping on or off a platform shows no jump. */
const LEAD_EASE = 0.1;
/** A lead of less than this, in metres, is the rounding of a mesh at rest. */
const NO_LEAD = 1e-6;

interface Seat {
  readonly follower: Follower;
  /** A pose is made by a step. */
  hasStepped: boolean;
  readonly lead: Vector3;
  weight: number;
}

const [point, lead] = [new Vector3(), new Vector3()];

/** A host that takes its level from a three.js scene, and steps at a fixed rate. */
export class World extends Host {
  /** Runs before each step, after a player's input has been set. */
  onStep: ((dt: number) => void) | undefined;
  /** Runs for each event of each step. It may change the world: events of a character that it removes, or of a step that it rolls back, are left out. */
  onEvent: ((event: Readonly<CharacterEvent>) => void) | undefined;
  readonly dt: number;
  readonly #scenery = new Scenery(this.bodies);
  readonly #ropes = new HeldRopes();
  #seats: Seat[] = [];
  #rollbacks = 0;
  #time: number | undefined;
  /** The seconds that have passed and have not been stepped. */
  #owed = 0;

  constructor(options: WorldOptions = {}) {
    const { tickRate = options.level?.tickRate ?? 60, ...rest } = only(options, ['tickRate', 'level', 'forEngine']);
    if (!(finite(tickRate, 'tickRate') >= 1 && tickRate <= 10_000)) throw wrong('tickRate', tickRate, 'from 1 to 10000');
    // Whether a mesh becomes a hull depends on the level, so a game could otherwise learn of it late.
    need('hulls');
    super(rest);
    this.dt = 1 / tickRate;
  }

  /** Gives each mesh under an object a body, and gives their keys. An object's `userData.traceur` has options for all under it, or is `false`. */
  add(object: Object3D, options: MeshOptions = {}): Key[] {
    return this.#scenery.add(object, options);
  }

  remove(object: Object3D): void {
    this.#ropes.forget();
    this.#scenery.remove(object);
  }

  /** The mesh of a body, as from a hit or an event, and which of its instances that is. */
  meshOf(body: Key | undefined): { readonly mesh: Mesh; readonly instance: number | undefined } | undefined {
    return this.#scenery.piece(body);
  }

  attach(follower: Follower): void {
    this.#seats = [...this.#seats, { follower, hasStepped: false, lead: new Vector3(), weight: 0 }];
  }

  detach(follower: Follower): void {
    this.#seats = this.#seats.filter(it => it.follower !== follower);
  }

  /** @internal */
  followersOf(character: Character): Follower[] {
    return this.#seats.map(it => it.follower).filter(it => it.character === character);
  }

  /** @internal A game may dispose the world before its followers. */
  holds(character: Character): boolean {
    return this.isLive && character.isPresent;
  }

  /** Doors, loads and ropes take their meshes back with them. Every other body then goes to its mesh, so put those back yourself. */
  override restore(save: Save): void {
    const absent = this.#absent();
    super.restore(save);
    this.#rolledBack(absent, false);
  }

  /** As for `restore`. Poses start over, so nothing is drawn again until a step. */
  override load(save: Save): void {
    const absent = this.#absent();
    super.load(save);
    for (const seat of this.#seats) seat.hasStepped = false;
    this.#rolledBack(absent, true);
  }

  #absent(): Seat[] {
    return this.#seats.filter(it => !it.follower.character.isPresent);
  }

  #rolledBack(wereAbsent: readonly Seat[], isLoad: boolean): void {
    this.#rollbacks++;
    this.#ropes.forget();
    this.#scenery.doubt(isLoad);
    for (const seat of wereAbsent) {
      seat.hasStepped = false;
      if (seat.follower.character.isPresent) seat.follower.switchOn?.();
    }
  }

  override dispose(): void {
    this.#ropes.putBack();
    super.dispose();
  }

  /** Take the same off the meshes' positions before the next `update`. */
  override shiftOrigin(by: VectorLike): void {
    super.shiftOrigin(by);
    this.#ropes.forget();
    this.#scenery.startOver();
  }

  /** Call it once a frame, after moving meshes, with the milliseconds that `setAnimationLoop` gives. It takes the steps that are due, and places all that is drawn. */
  update(time: number): void {
    const seconds = Math.min(Math.max((finite(time, 'time') - (this.#time ?? time - 1000 * this.dt)) / 1000, 0), LONGEST_FRAME);
    const due = this.dt * (1 - ROUNDING);
    this.begin();
    this.#ropes.putBack();
    this.#scenery.look();
    this.#time = time;
    this.#owed += seconds;
    for (const { follower } of this.#seats) if (follower.character.isPresent) follower.beforeFrame?.(seconds);
    let fault: TraceurError | undefined;
    while (this.#owed >= due) {
      const share = this.dt / this.#owed;
      this.#owed -= this.dt;
      fault = this.#tick(share, this.#owed < due) ?? fault;
      // A callback has ended the level.
      if (!this.isLive) return;
    }
    this.interpolate(Math.min(Math.max(this.#owed / this.dt, 0), 1));
    this.#showMotions();
    this.#showHeldRopes();
    for (const seat of this.#seats) if (seat.hasStepped && seat.follower.character.isPresent) this.#draw(seat, seconds);
    // All the others have moved, so they are drawn first.
    if (fault !== undefined) throw fault;
  }

  #tick(share: number, isLastOfFrame: boolean): TraceurError | undefined {
    for (const { follower } of this.#seats) if (follower.character.isPresent) follower.beforeStep?.();
    this.onStep?.(this.dt);
    if (!this.isLive) return undefined;
    this.#scenery.follow(share, this.dt, isLastOfFrame, this.onStep !== undefined);
    let fault;
    try {
      this.step(this.dt);
    } catch (error) {
      if (!(error instanceof TraceurError) || error.code !== 'fault') throw error;
      fault = error;
    }
    this.#ropes.afterStep();
    for (const seat of this.#seats) seat.hasStepped ||= !seat.follower.character.isFaulted;
    // So that `onEvent` and `onStep` find the meshes where their bodies are.
    if (!isLastOfFrame) this.#showMotions();
    if (this.onEvent !== undefined) this.#tellEvents();
    return fault;
  }

  #tellEvents(): void {
    const { events } = this;
    const rollbacks = this.#rollbacks;
    for (let index = 0; index < events.length && this.isLive && rollbacks === this.#rollbacks; index++) {
      if (this.characters.has(events.at(index).character)) this.onEvent?.(events.at(index));
    }
  }

  #showHeldRopes(): void {
    const { ropes } = this.#scenery;
    if (ropes.length > 0) for (const character of this.characters) if (character.move === 'swing') this.#ropes.note(ropes, character);
    this.#ropes.draw();
  }

  #showMotions(): void {
    const { motions } = this;
    for (let index = 0; index < motions.length; index++) this.#scenery.piece(motions.at(index).body)?.show(motions.at(index));
  }

  #draw(seat: Seat, seconds: number): void {
    const { base, drawnPosition } = seat.follower.character;
    const piece = this.#scenery.piece(base);
    piece?.lead(point.fromArray(drawnPosition), this.alpha, lead);
    const rides = piece !== undefined && lead.lengthSq() > NO_LEAD ** 2;
    if (rides) seat.lead.copy(lead);
    seat.weight = Math.min(Math.max(seat.weight + (rides ? seconds : -seconds) / LEAD_EASE, 0), 1);
    seat.follower.draw?.(lead.copy(seat.lead).multiplyScalar(seat.weight));
  }
}

export function worldOf(character: Character): World {
  const host = (character as Partial<Character> | undefined)?.host;
  if (!(host instanceof World)) throw wrong('character', character, "one of a World's");
  return host;
}
