import type { Button, Input } from "../core/protocol";
import { BUTTON_BINDINGS, SCRUBBING, SHORTCUT_BINDINGS, STEERING, findIn } from "./bindings";
import { type Listener, type Source, add } from "./source";

const buttonOf = (code: string) => findIn(BUTTON_BINDINGS, ({ key }) => key[0] === code);

/** Whether a key is for the browser, or for the field that has the focus. */
function isForOthers({ target, code, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey || altKey) return true;
  if (code === "Escape" || !(target instanceof Element)) return false;
  if (target.matches("input[type=number], input[type=search], select")) return true;
  if (target.matches("input[type=range]") && code in SCRUBBING) return true;
  return (code === "Tab" || code === "Space") && target.matches(":focus-visible");
}

export class Keyboard implements Source {
  private readonly down = new Set<string>();
  private readonly pressed = new Set<Button>();

  constructor(private readonly listener: Listener) {
    addEventListener("keydown", (event) => this.press(event));
    addEventListener("keyup", ({ code }) => this.down.delete(code));
    addEventListener("blur", () => this.down.clear());
  }

  /** 1 while the user scrubs back, and -1 while on. */
  get scrubbing(): number {
    return [...this.down].reduce((sum, code) => sum + (SCRUBBING[code] ?? 0), 0);
  }

  addTo(input: Input): void {
    for (const code of this.down) {
      const [button, way] = [buttonOf(code), STEERING[code]];
      if (button) input.held.add(button);
      if (way) add(input.stick, ...way);
    }
    this.pressed.forEach((button) => input.pressed.add(button));
    this.pressed.clear();
  }

  private press(event: KeyboardEvent): void {
    const { code, repeat } = event;
    const [button, shortcut] = [buttonOf(code), findIn(SHORTCUT_BINDINGS, ({ key }) => key[0] === code)];
    if (isForOthers(event) || !(button || shortcut || code in STEERING || code in SCRUBBING)) return;
    event.preventDefault();
    this.listener.used("keyboard");
    this.down.add(code);
    if (button && !repeat) this.pressed.add(button);
    if (shortcut && (!repeat || shortcut === "back" || shortcut === "step")) this.listener.shortcut(shortcut);
  }
}
