import { type Camera, Vector3 } from 'three';
import type { CameraOptions } from '../camera.js';
import type { Character } from '../character.js';
import { finite, list, object, only, string } from '../wasm/check.js';
import { wrong } from '../wasm/error.js';
import { ChaseCamera } from './chase-camera.js';
import { BINDINGS, type Bindings, Devices } from './devices.js';
import { type Follower, worldOf } from './world.js';

export interface PlayerOptions {
  camera?: CameraOptions;
  /** In place of the usual ones of the same names. */
  bindings?: Bindings;
  /** In degrees for each pixel, and in degrees a second for a stick that is pushed all the way. */
  mouseSpeed?: number;
  stickSpeed?: number;
}

/** The bindings that are no button of a character's. */
const STEERING = ['forward', 'back', 'left', 'right', 'view'];

const [movement, side] = [new Vector3(), new Vector3()];

/** Steers a character and its chase camera by keyboard, mouse and gamepad. A click on the element takes the mouse, and Esc frees it. */
export class Player implements Follower {
  readonly chase: ChaseCamera;
  mouseSpeed: number;
  stickSpeed: number;
  readonly #bindings: Bindings;
  readonly #buttons: string[];
  readonly #devices: Devices;
  #wasFirstPerson: boolean | undefined;

  constructor(readonly character: Character, camera: Camera, element: HTMLElement, options: PlayerOptions = {}) {
    const { bindings = {}, mouseSpeed = 0.14, stickSpeed = 180 } = only(options, ['camera', 'bindings', 'mouseSpeed', 'stickSpeed']);
    const world = worldOf(character);
    if (!(element as Partial<HTMLElement> | undefined)?.ownerDocument) throw wrong('element', element, "an element, such as the renderer's `domElement`");
    this.mouseSpeed = finite(mouseSpeed, 'mouseSpeed');
    this.stickSpeed = finite(stickSpeed, 'stickSpeed');
    this.#bindings = { ...BINDINGS, ...(object(bindings, 'bindings') as Bindings) };
    const codes = Object.entries(this.#bindings).flatMap(([name, all]) => Array.from(list(all, name), code => string(code, name)));
    this.#buttons = Object.keys(this.#bindings).filter(name => !STEERING.includes(name));
    // Asking refuses a misspelt name now, and not in a frame.
    for (const button of this.#buttons) character.input.isHeld(button);
    this.chase = new ChaseCamera(character, camera, options.camera);
    this.#devices = new Devices(element, new Set(codes));
    this.#matchView();
    world.attach(this);
  }

  /** In third person the body runs the way that it goes, and the camera is free to circle it. A game's own setting holds until the view changes. */
  #matchView(): void {
    const { isFirstPerson } = this.character.camera;
    if (isFirstPerson !== this.#wasFirstPerson) this.character.setDial('turn.to_look', isFirstPerson);
    this.#wasFirstPerson = isFirstPerson;
  }

  beforeFrame(seconds: number): void {
    this.#devices.poll();
    const { mouse, sticks } = this.#devices;
    const right = mouse.x * this.mouseSpeed + (sticks[2] as number) * this.stickSpeed * seconds;
    const down = mouse.y * this.mouseSpeed + (sticks[3] as number) * this.stickSpeed * seconds;
    mouse.x = mouse.y = 0;
    if (right !== 0 || down !== 0) this.character.camera.turn(right, -down);
  }

  beforeStep(): void {
    const devices = this.#devices;
    const bindings = this.#bindings;
    const { input, camera } = this.character;
    if (devices.wasPressed(bindings.view)) this.chase.set({ firstPerson: !this.chase.options.firstPerson });
    this.#matchView();
    const view = camera.view();
    const ahead = Number(devices.isDown(bindings.forward)) - Number(devices.isDown(bindings.back)) - (devices.sticks[1] as number);
    const right = Number(devices.isDown(bindings.right)) - Number(devices.isDown(bindings.left)) + (devices.sticks[0] as number);
    input.move(movement.fromArray(view.ahead).multiplyScalar(ahead).addScaledVector(side.fromArray(view.right), right)).look(view.look);
    for (const button of this.#buttons) input.hold(button, devices.isDown(bindings[button]));
    devices.endStep();
  }

  /** Stops listening, and leaves the character standing. */
  dispose(): void {
    worldOf(this.character).detach(this);
    this.chase.dispose();
    this.#devices.dispose();
    this.character.input.clear();
  }
}
