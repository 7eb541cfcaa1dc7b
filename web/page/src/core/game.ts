// One level, played in a WebAssembly instance of its own.
import { BUTTONS } from "./protocol";
import type { Button, Command, Input, LevelOptions, Replies, Scenery } from "./protocol";

interface Exports {
  memory: WebAssembly.Memory;
  start(): void;
  inbox(length: number): number;
  add_file(length: number): number;
  request(): number;
  control(right: number, forward: number, yaw: number, pitch: number, held: number, pressed: number): number;
  frame(seconds: number): number;
  reply_at(): number;
  reply_length(): number;
  numbers_at(): number;
  numbers_length(): number;
}

export interface Level {
  files: Map<string, Uint8Array>;
  options: LevelOptions;
}

const encode = (text: string) => new TextEncoder().encode(text);
const maskOf = (buttons: Set<Button>) =>
  BUTTONS.reduce((mask, button, bit) => (buttons.has(button) ? mask | (1 << bit) : mask), 0);

export class Game {
  readonly scenery: Scenery;

  /** Throws the cause if the level cannot be played. `progress` hears of a plan's. */
  static async open(module: WebAssembly.Module, level: Level, progress: (share: number) => void = () => {}) {
    const instance = await WebAssembly.instantiate(module, { page: { progress } });
    return new Game(instance.exports as unknown as Exports, level);
  }

  private constructor(
    private readonly wasm: Exports,
    readonly level: Level,
  ) {
    wasm.start();
    for (const [name, bytes] of level.files) {
      this.call(() => wasm.add_file(bytes.length), bytes, encode(name));
    }
    this.scenery = this.request({ ask: "open", level: level.options }) as Scenery;
  }

  ask<Question extends keyof Replies>(ask: Question): Replies[Question] {
    return this.request({ ask }) as Replies[Question];
  }

  do(command: Command): void {
    this.request({ ask: "do", command });
  }

  control({ stick, turn, held, pressed }: Input): void {
    this.call(() => this.wasm.control(...stick, ...turn, maskOf(held), maskOf(pressed)));
  }

  /** Lets time pass, and gives the frame's numbers. */
  frame(seconds: number): Float32Array {
    this.call(() => this.wasm.frame(seconds));
    return this.numbers();
  }

  /** The scenery's triangles until the first frame. The array is good until the next call. */
  numbers(): Float32Array {
    return new Float32Array(
      this.wasm.memory.buffer,
      this.wasm.numbers_at() >>> 0,
      this.wasm.numbers_length(),
    );
  }

  private request(request: object): unknown {
    this.call(() => this.wasm.request(), encode(JSON.stringify(request)));
    return JSON.parse(this.reply());
  }

  private call(work: () => number, ...parts: Uint8Array[]): void {
    let succeeded: number;
    try {
      if (parts.length > 0) this.write(parts);
      succeeded = work();
    } catch (trap) {
      // A panic leaves its message. A failed allocation leaves none.
      throw new Error(this.reply() || "the game ran out of memory", { cause: trap });
    }
    if (!succeeded) throw new Error(this.reply());
  }

  private write(parts: Uint8Array[]): void {
    let at = this.wasm.inbox(parts.reduce((sum, part) => sum + part.length, 0)) >>> 0;
    for (const part of parts) {
      new Uint8Array(this.wasm.memory.buffer).set(part, at);
      at += part.length;
    }
  }

  private reply(): string {
    const { wasm } = this;
    return new TextDecoder().decode(
      new Uint8Array(wasm.memory.buffer, wasm.reply_at() >>> 0, wasm.reply_length()),
    );
  }
}
