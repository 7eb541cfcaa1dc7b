// A stick under the left thumb, looking under the right, and buttons.
import type { Button, Input } from "../core/protocol";
import { byId, element } from "../ui/dom";
import { BUTTON_BINDINGS, entriesOf } from "./bindings";
import { type Listener, type Source, add } from "./source";

/** In pixels from where the thumb came down: a full run, and a sprint. */
const RUN = 40;
const SPRINT = 68;
/** Radians for each pixel of a drag. */
const TURN = 0.006;

interface Finger {
  job: "stick" | "look" | Button;
  from: [number, number];
  at: [number, number];
  /** A second button that it has slid onto, so that one thumb can jump and then grab. */
  also?: Button;
}

export class Touch implements Source {
  private readonly fingers = new Map<number, Finger>();
  private readonly buttons = new Map<Element | null, Button>();
  private readonly pressed = new Set<Button>();
  private readonly stick = byId("stick");
  private turn: [number, number] = [0, 0];

  constructor(canvas: HTMLCanvasElement, listener: Listener) {
    for (const [button, { touch }] of entriesOf(BUTTON_BINDINGS)) {
      if (button === "sprint") continue;
      this.buttons.set(byId("pad").appendChild(element("div", { id: `pad-${button}` }, touch)), button);
    }
    addEventListener("pointerdown", (event) => {
      if (event.pointerType === "mouse") return;
      listener.used("touch");
      const button = this.buttons.get(event.target as Element);
      if (!button && event.target !== canvas) return;
      // Or else the browser would follow it with a mouse's events.
      event.preventDefault();
      const at: [number, number] = [event.clientX, event.clientY];
      this.fingers.set(event.pointerId, {
        job: button ?? (at[0] < innerWidth / 2 ? "stick" : "look"),
        from: at,
        at,
      });
      if (button) this.pressed.add(button);
    });
    addEventListener("pointermove", (event) => this.move(event));
    for (const type of ["pointerup", "pointercancel"] as const) {
      addEventListener(type, ({ pointerId }) => this.fingers.delete(pointerId));
    }
  }

  addTo(input: Input): void {
    add(input.turn, ...this.turn);
    this.turn = [0, 0];
    this.pressed.forEach((button) => input.pressed.add(button));
    this.pressed.clear();
    this.stick.removeAttribute("style");
    for (const finger of this.fingers.values()) {
      if (finger.job === "stick") this.steer(finger, input);
      else if (finger.job !== "look") input.held.add(finger.job);
      if (finger.also) input.held.add(finger.also);
    }
    this.stick.classList.toggle("held", input.held.has("sprint"));
    this.buttons.forEach((button, shown) => shown?.classList.toggle("held", input.held.has(button)));
  }

  private move({ pointerId, clientX: x, clientY: y }: PointerEvent): void {
    const finger = this.fingers.get(pointerId);
    if (!finger) return;
    // The thumb on the hook aims it too.
    if (finger.job === "look" || finger.job === "grapple") {
      add(this.turn, (x - finger.at[0]) * TURN, (finger.at[1] - y) * TURN);
    } else if (finger.job !== "stick") {
      finger.also = this.buttons.get(document.elementFromPoint(x, y));
    }
    finger.at = [x, y];
  }

  private steer({ from, at }: Finger, input: Input): void {
    const [x, y] = [at[0] - from[0], at[1] - from[1]];
    const length = Math.hypot(x, y);
    add(input.stick, x / RUN, -y / RUN);
    if (length >= SPRINT) input.held.add("sprint");
    const shown = Math.min(1, SPRINT / length);
    this.stick.style.cssText = `left: ${from[0]}px; top: ${from[1]}px; --x: ${x * shown}px; --y: ${y * shown}px`;
  }
}
