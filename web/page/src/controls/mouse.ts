import type { Button, Input } from "../core/protocol";
import { BUTTON_BINDINGS, findIn } from "./bindings";
import { type Listener, type Source, add } from "./source";

/** Radians for each count of the mouse. */
const TURN = 0.0025;

const buttonOf = (index: number) => findIn(BUTTON_BINDINGS, ({ mouse }) => mouse?.[0] === index);

/** A click takes the mouse. Where a page may not, as in some frames, dragging still turns the camera. */
export class Mouse implements Source {
  private readonly held = new Set<Button>();
  private readonly pressed = new Set<Button>();
  private turn: [number, number] = [0, 0];

  constructor(canvas: HTMLCanvasElement, listener: Listener) {
    const isTaken = () => document.pointerLockElement === canvas;
    canvas.addEventListener("mousedown", (event) => {
      listener.used("keyboard");
      const button = buttonOf(event.button);
      if (!isTaken()) {
        Promise.resolve(canvas.requestPointerLock()).catch(() => {});
      } else if (button) {
        event.preventDefault();
        this.held.add(button);
        this.pressed.add(button);
      }
    });
    addEventListener("mouseup", (event) => {
      const button = buttonOf(event.button);
      if (button) this.held.delete(button);
    });
    canvas.addEventListener("mousemove", ({ buttons, movementX, movementY }) => {
      if (isTaken() || buttons !== 0) add(this.turn, movementX * TURN, -movementY * TURN);
    });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    document.addEventListener("pointerlockchange", () => {
      this.held.clear();
      document.body.classList.toggle("has-mouse", isTaken());
    });
  }

  addTo(input: Input): void {
    add(input.turn, ...this.turn);
    this.turn = [0, 0];
    this.held.forEach((button) => input.held.add(button));
    this.pressed.forEach((button) => input.pressed.add(button));
    this.pressed.clear();
  }
}
