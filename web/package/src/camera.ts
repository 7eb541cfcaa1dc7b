import * as abi from './abi.js';
import type { Character } from './character.js';
import { type VectorLike, newVector } from './values.js';
import { finite } from './wasm/check.js';
import { copyAt } from './wasm/read.js';
import { c } from './wasm/runtime.js';
import { struct } from './wasm/scratch.js';
import { type Fields, fill, putFlag, putNumber, vector } from './wasm/write.js';

export interface CameraOptions {
  /** It sees from the eyes. Then the rest does not count. */
  firstPerson?: boolean;
  /** The boom's full length, which is 4 m by default. */
  distance?: number;
  /** The space that is kept clear round the camera. */
  radius?: number;
  /** Poles and rails up to this wide are looked past. */
  sliver?: number;
  /** The time constant of easing back out, in seconds. */
  easeTime?: number;
  /** How many seconds ahead it looks, to ease in. */
  lookAhead?: number;
}

const CAMERA: Fields<CameraOptions> = {
  firstPerson: [abi.Camera.firstPerson, putFlag],
  distance: [abi.Camera.distance, putNumber],
  radius: [abi.Camera.radius, putNumber],
  sliver: [abi.Camera.sliver, putNumber],
  easeTime: [abi.Camera.easeTime, putNumber],
  lookAhead: [abi.Camera.lookAhead, putNumber],
};

/** What a camera sees, and the directions to steer by. */
export class View {
  readonly position = newVector();
  /** Where there is little room, this is not `look`. */
  readonly forward = newVector();
  readonly up = newVector();
  /** Where the player aims, for `Input.look`. */
  readonly look = newVector();
  /** The movement for a stick that is pushed forward, and to the right. */
  readonly ahead = newVector();
  readonly right = newVector();
}

/** Follows a character, and never enters a wall. It is off until it is `set`. */
export class Camera {
  readonly #of: Character;
  readonly #view = new View();
  #isFirstPerson = false;

  /** @internal */
  constructor(character: Character) {
    this.#of = character;
  }

  /** Switches it on or changes it, with defaults for what is not given. `null` switches it off. */
  set(options: CameraOptions | null = {}): void {
    const [host, at] = [this.#of.begin(), struct(abi.Camera)];
    c.traceur_camera_defaults(at);
    c.traceur_camera_set(host, this.#of.id, options === null ? 0 : fill(at, CAMERA, options));
    this.#isFirstPerson = options?.firstPerson ?? false;
  }

  get isFirstPerson(): boolean {
    return this.#isFirstPerson;
  }

  /** Turns it to the right and then up, in degrees. */
  turn(right: number, up: number): void {
    c.traceur_camera_turn(this.#of.begin(), this.#of.id, finite(right, 'right'), finite(up, 'up'));
  }

  look(direction: VectorLike): void {
    c.traceur_camera_look(this.#of.begin(), this.#of.id, vector(direction, 'direction'));
  }

  /** The next call fills it again. */
  view(): View {
    const host = this.#of.begin();
    const at = struct(abi.View);
    const view = this.#view;
    c.traceur_camera_view(host, this.#of.id, this.#of.host.alpha, at);
    copyAt(view.position, at + abi.View.position);
    copyAt(view.forward, at + abi.View.forward);
    copyAt(view.up, at + abi.View.up);
    copyAt(view.look, at + abi.View.look);
    copyAt(view.ahead, at + abi.View.ahead);
    copyAt(view.right, at + abi.View.right);
    return view;
  }
}
