import * as abi from './abi.js';
import { Camera } from './camera.js';
import { CharacterState } from './character-state.js';
import { type DialValue, type Layer, type Modifier, layer, modifiers } from './effects.js';
import type { Host } from './host.js';
import { Input } from './input.js';
import { Looks } from './looks.js';
import { type Move, moves } from './names.js';
import { type Verdict, verdictAt } from './probe.js';
import { type Tuning, dialNumber } from './tuning.js';
import type { Key, Vector, VectorLike } from './values.js';
import { finite, flag } from './wasm/check.js';
import { TraceurError } from './wasm/error.js';
import { Handle } from './wasm/handle.js';
import { bytesOf, flagAt, listOf, numberAt, stringAt, vectorAt, wideAt } from './wasm/read.js';
import { c, speakOf } from './wasm/runtime.js';
import { out, struct } from './wasm/scratch.js';
import { DOUBLE, bytes, putVector, setWide, setWord, text, vector } from './wasm/write.js';

/** One of a host's characters, from `host.characters.add`. */
export class Character extends CharacterState {
  readonly input: Input;
  /** @internal */
  isPresent = true;
  #camera: Camera | undefined;
  #looks: Looks | undefined;

  /** @internal */
  constructor(readonly host: Host, readonly key: Key, /** @internal */ readonly id: bigint) {
    super();
    this.input = new Input(id);
  }

  get camera(): Camera {
    return (this.#camera ??= new Camera(this));
  }

  /** Its figure, clips and rig. */
  get looks(): Looks {
    return (this.#looks ??= new Looks(this));
  }

  /** @internal Starts a call on it, and gives its host's handle. */
  begin(): number {
    const host = this.host.begin();
    if (!this.isPresent) throw new TraceurError('not_found', `character "${String(this.key)}" has been removed`);
    speakOf(this.id, this.key);
    return host;
  }

  /** @internal */
  refresh(): void {
    const host = this.begin();
    const at = struct(abi.Character);
    c.traceur_character_get(host, this.id, this.host.alpha, at);
    this.read(at, this.host.naming.bodies);
  }

  /** Puts its lowest point here, at rest, and ends any move. */
  teleport(position: VectorLike): void {
    c.traceur_character_teleport(this.begin(), this.id, vector(position, 'position'));
    this.refresh();
  }

  /** Nudges it here and changes nothing else, or from 0.5 m on teleports it. */
  place(position: VectorLike): void {
    c.traceur_character_place(this.begin(), this.id, vector(position, 'position'));
    this.refresh();
  }

  /** Sets the velocity outright, and ends any move. */
  launch(velocity: VectorLike): void {
    c.traceur_character_launch(this.begin(), this.id, vector(velocity, 'velocity'));
    this.refresh();
  }

  /** Adds to the velocity, and ends any move. */
  knockBack(velocity: VectorLike): void {
    c.traceur_character_knock_back(this.begin(), this.id, vector(velocity, 'velocity'));
    this.refresh();
  }

  /** Sets its own velocity, with no event, and ends no move. */
  setVelocity(velocity: VectorLike): void {
    c.traceur_character_set_velocity(this.begin(), this.id, vector(velocity, 'velocity'));
    this.refresh();
  }

  /** Turns it at once. */
  face(direction: VectorLike): void {
    c.traceur_character_face(this.begin(), this.id, vector(direction, 'direction'));
    this.refresh();
  }

  #spot(point: VectorLike | null, body: Key | undefined): number {
    if (point === null) return 0;
    const at = struct(abi.Spot);
    putVector(at + abi.Spot.point, point, 'point');
    if (body === undefined) return at;
    setWide(at + abi.Spot.body, this.host.naming.bodies.id(body));
    setWord(at + abi.Spot.isOnBody, 1);
    return at;
  }

  /** Has it keep turning toward a point, which may be in a body's space; or with `null`, stop doing so. */
  setTarget(point: VectorLike | null, body?: Key): void {
    c.traceur_character_set_target(this.begin(), this.id, this.#spot(point, body));
  }

  /** Asks for one of the game's own moves on the next step, as a press would. The point is where it is to go. */
  request(move: Move, point: VectorLike | null = null, body?: Key): void {
    c.traceur_character_request(this.begin(), this.id, moves.number(move), this.#spot(point, body));
  }

  /** `null` is the default tuning. A change of size waits for room. */
  setTuning(tuning: Tuning | null): void {
    c.traceur_character_set_tuning(this.begin(), this.id, tuning === null ? 0 : Handle.of(tuning, 'tuning'));
  }

  /** Sets a dial for this character alone. It is a modifier under the dial's name. */
  setDial(dial: string, value: DialValue): void {
    const number = dialNumber(dial, value);
    c.traceur_character_set_dial(this.begin(), this.id, text(dial, 'dial'), number);
  }

  /** A dial as it is now, under the modifiers. */
  dial(dial: string): number {
    c.traceur_character_dial(this.begin(), this.id, text(dial, 'dial'), out);
    return numberAt(out);
  }

  /** Starts modifiers on the next step, in place of any of this name. Those with an empty one stack. */
  modify(name: string, given: Modifier | readonly Modifier[]): void {
    c.traceur_character_modify(this.begin(), this.id, text(name, 'name'), ...modifiers(given));
  }

  /** Starts motion over whatever it is doing. Names work as for modifiers. */
  addLayer(name: string, given: Layer): void {
    c.traceur_character_add_layer(this.begin(), this.id, text(name, 'name'), layer(given));
  }

  /** Ends the modifiers and the layers of this name. */
  removeEffect(name: string): void {
    c.traceur_character_remove_effect(this.begin(), this.id, text(name, 'name'));
  }

  /** The seconds until the last of those ends: 0 if there is none, and `Infinity` if it has no end. */
  timeLeft(name: string): number {
    c.traceur_character_time_left(this.begin(), this.id, text(name, 'name'), out);
    return numberAt(out);
  }

  /** Movement and buttons do nothing, and any hold is lost. */
  stun(seconds: number): void {
    c.traceur_character_stun(this.begin(), this.id, finite(seconds, 'seconds'));
    this.refresh();
  }

  endStun(): void {
    c.traceur_character_end_stun(this.begin(), this.id);
    this.refresh();
  }

  /** What a meter has left. */
  meter(name: string): number {
    c.traceur_character_meter(this.begin(), this.id, text(name, 'meter'), out);
    return numberAt(out);
  }

  /** Takes an amount off a meter, or all that it has. One below zero refills it. */
  spend(name: string, amount: number): void {
    c.traceur_character_spend(this.begin(), this.id, text(name, 'meter'), finite(amount, 'amount'));
  }

  /** The sensors and the water that it is in. */
  sensors(): Key[] {
    const host = this.begin();
    return listOf(DOUBLE, (...room) => c.traceur_character_sensors(host, this.id, ...room), at => this.host.naming.bodies.at(at));
  }

  /** Why the last step left it as it was. */
  fault(): string | undefined {
    c.traceur_character_fault(this.begin(), this.id, out);
    return flagAt(out) ? stringAt(out) : undefined;
  }

  /** Has it sit out every step until what it stands on or holds is in the host, as after `Host.load`; or ends that. */
  setWaiting(waits: boolean): void {
    c.traceur_character_set_waiting(this.begin(), this.id, flag(waits, 'waits'));
  }

  /** Says whether a move could start now. `step` asks about what lies ahead, and `jump` about what a press would do there. */
  probe(move: Move): Verdict {
    const [host, at] = [this.begin(), struct(abi.Verdict)];
    if (move === 'step') c.traceur_probe_step(host, this.id, at);
    else if (move === 'jump') c.traceur_probe_vault(host, this.id, at);
    else c.traceur_probe_move(host, this.id, moves.number(move), at);
    return verdictAt(at);
  }

  /** The nearest place where it could stand, no further than `within` (up to 50 m). */
  freePlace(around: VectorLike, within: number): Vector | undefined {
    const [host, at] = [this.begin(), struct(abi.Vec3)];
    c.traceur_character_free_place(host, this.id, vector(around, 'around'), finite(within, 'within'), out, at);
    return flagAt(out) ? vectorAt(at) : undefined;
  }

  /** Its whole state, in the middle of a move too: for a server to send, say. */
  state(): Uint8Array {
    const host = this.begin();
    return bytesOf((...room) => c.traceur_character_state(host, this.id, ...room));
  }

  /** Its tuning and its input stay. */
  setState(state: Uint8Array | ArrayBuffer): void {
    c.traceur_character_set_state(this.begin(), this.id, ...bytes(state, 'state'));
    this.refresh();
  }

  /** A hash of that state, which is the same on every platform. Compare it to detect a desync. */
  digest(): bigint {
    c.traceur_character_digest(this.begin(), this.id, out);
    return wideAt(out);
  }
}
