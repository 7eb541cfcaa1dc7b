// The keyboard, the mouse and a gamepad.

import type { Button } from '../names.js';

/** For each button, its keys' `code`s, `Mouse0` to `Mouse4`, and `Pad0` up in a gamepad's standard layout. */
export type Bindings = Partial<Record<Button | 'forward' | 'back' | 'left' | 'right' | 'view', readonly string[]>>;

/** The playground's, but for Ctrl: with W, that closes a browser's page. */
export const BINDINGS: Readonly<Bindings> = {
  forward: ['KeyW'],
  back: ['KeyS'],
  left: ['KeyA'],
  right: ['KeyD'],
  view: ['KeyV', 'Pad8'],
  jump: ['Space', 'Pad0'],
  sprint: ['ShiftLeft', 'ShiftRight', 'Pad10'],
  crouch: ['KeyC', 'Pad1'],
  grab: ['KeyE', 'Mouse0', 'Pad5'],
  use: ['KeyB', 'Mouse1', 'Pad6'],
  grapple: ['KeyZ', 'Mouse2', 'Pad7'],
  climb: ['KeyF', 'Pad4'],
  spin: ['KeyQ', 'Pad2'],
  drop: ['KeyX', 'Pad3'],
};

/** A stick that is pushed less than this share of the way is at rest, since a worn one does not centre. */
const DEAD_ZONE = 0.15;
const PAD_BUTTONS = Array.from({ length: 17 }, (_, index) => `Pad${String(index)}`);

export class Devices {
  /** How far the mouse has gone since this was last zeroed, in pixels. */
  readonly mouse = { x: 0, y: 0 };
  /** The left stick's X and Y, and then the right's. */
  readonly sticks = new Float64Array(4);
  readonly #held = new Set<string>();
  /** What has gone down since the last step, so that a tap between two steps counts. */
  readonly #pressed = new Set<string>();
  readonly #listening = new AbortController();
  #hasPad = false;

  constructor(element: HTMLElement, bound: ReadonlySet<string>) {
    const page = element.ownerDocument;
    const window = page.defaultView ?? globalThis.window;
    const options = { signal: this.#listening.signal };
    const isLocked = (): boolean => page.pointerLockElement === element;
    window.addEventListener('keydown', event => {
      const target = event.composedPath()[0] as Partial<HTMLElement>;
      const isShortcut = event.metaKey || (event.ctrlKey && !bound.has('ControlLeft') && !bound.has('ControlRight'));
      if (!bound.has(event.code) || isShortcut || target.isContentEditable || target.matches?.('input, textarea, select')) return;
      event.preventDefault();
      this.#set(event.code, true);
    }, options);
    window.addEventListener('keyup', event => { this.#set(event.code, false); }, options);
    // A key that is let go in another window is never reported.
    window.addEventListener('blur', () => { this.#held.clear(); }, options);
    element.addEventListener('mousedown', event => {
      if (isLocked()) this.#set(`Mouse${String(event.button)}`, true);
      // A browser refuses for a moment after Esc, and the next click asks again.
      else Promise.resolve(element.requestPointerLock()).catch(() => undefined);
    }, options);
    element.addEventListener('contextmenu', event => { event.preventDefault(); }, options);
    window.addEventListener('mouseup', event => { this.#set(`Mouse${String(event.button)}`, false); }, options);
    window.addEventListener('mousemove', event => {
      if (!isLocked()) return;
      this.mouse.x += event.movementX;
      this.mouse.y += event.movementY;
    }, options);
    window.addEventListener('gamepadconnected', () => (this.#hasPad = true), options);
    this.#hasPad = this.#pad() !== undefined;
  }

  #set(code: string, isDown: boolean): void {
    if (isDown && !this.#held.has(code)) this.#pressed.add(code);
    if (isDown) this.#held.add(code);
    else this.#held.delete(code);
  }

  #pad(): Gamepad | undefined {
    try {
      return navigator.getGamepads().find(it => it?.mapping === 'standard') ?? undefined;
    } catch {
      // A page that is not secure, or a frame that is not allowed them, has no gamepads.
      return undefined;
    }
  }

  /** A gamepad sends no events. Asking for it makes garbage, so that waits until there is one. */
  poll(): void {
    if (!this.#hasPad) return;
    const pad = this.#pad();
    this.#hasPad = pad !== undefined;
    PAD_BUTTONS.forEach((code, index) => { this.#set(code, pad?.buttons[index]?.pressed ?? false); });
    for (let axis = 0; axis < this.sticks.length; axis += 2) {
      const [x, y] = [pad?.axes[axis] ?? 0, pad?.axes[axis + 1] ?? 0];
      const length = Math.hypot(x, y);
      const scale = length > DEAD_ZONE ? (length - DEAD_ZONE) / (1 - DEAD_ZONE) / length : 0;
      this.sticks[axis] = x * scale;
      this.sticks[axis + 1] = y * scale;
    }
  }

  wasPressed(codes: readonly string[] | undefined): boolean {
    if (codes !== undefined) for (const code of codes) if (this.#pressed.has(code)) return true;
    return false;
  }

  isDown(codes: readonly string[] | undefined): boolean {
    if (codes !== undefined) for (const code of codes) if (this.#held.has(code)) return true;
    return this.wasPressed(codes);
  }

  endStep(): void {
    if (this.#pressed.size > 0) this.#pressed.clear();
  }

  dispose(): void {
    this.#listening.abort();
  }
}
