import { type Camera, Matrix4, Vector3 } from 'three';
import type { CameraOptions } from '../camera.js';
import type { Character } from '../character.js';
import { wrong } from '../wasm/error.js';
import { type Follower, worldOf } from './world.js';

/** How far down a new camera looks, in degrees, so that the ground ahead shows. */
const TILT = 15;

const [ORIGIN, forward, up, basis] = [new Vector3(), new Vector3(), new Vector3(), new Matrix4()];

/** Puts a camera behind a character, and out of walls. Turn it with `character.camera`. */
export class ChaseCamera implements Follower {
  #options: CameraOptions;

  constructor(readonly character: Character, readonly camera: Camera, options: CameraOptions = {}) {
    const world = worldOf(character);
    if (!(camera as Partial<Camera> | undefined)?.isCamera) throw wrong('camera', camera, "a three.js camera");
    this.#options = { ...options };
    this.switchOn();
    world.attach(this);
  }

  switchOn(): void {
    this.character.camera.set(this.#options);
    this.character.camera.turn(0, -TILT);
  }

  get options(): Readonly<CameraOptions> {
    return this.#options;
  }

  /** Changes the options that are given. */
  set(options: CameraOptions): void {
    const all = { ...this.#options, ...options };
    this.character.camera.set(all);
    this.#options = all;
  }

  draw(lead: Vector3): void {
    const view = this.character.camera.view();
    this.camera.position.fromArray(view.position).add(lead);
    this.camera.quaternion.setFromRotationMatrix(basis.lookAt(ORIGIN, forward.fromArray(view.forward), up.fromArray(view.up)));
  }

  dispose(): void {
    worldOf(this.character).detach(this);
  }
}
