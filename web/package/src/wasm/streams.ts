// A module's code as streams of like values, which compress to a quarter less than when they are mixed.
// One walk over the instructions serves both ways: the build packs with it, and `unpack` reverses that.

/** The first of each kind's streams. Locals have one for each type, alignments for each opcode, and constants for each opcode that follows. */
export const Stream = {
  head: 0, tail: 1, opcodes: 2, locals: 3, labels: 4, calls: 5, offsets: 6, highOffsets: 7, longs: 8, floats: 9, vectors: 10,
  parameters: 11, gets: 12, sets: 17, alignments: 22, constants: 128,
} as const;
export const STREAMS = Stream.constants + 256;

/** `local.get`, which `local.set` and `local.tee` follow. */
export const GET = 0x20;
export const LOCAL_OPCODES = 3;
/** `i32`, `i64`, `f32`, `f64` and `v128`, whose numbers count down from the first's. */
export const TYPES = 5;
export const I32 = 0x7f;
/** In their stream, those three opcodes say the local's type too, by numbers from here that WebAssembly does not use. */
export const TYPED = 0xe0;

/** Moves values between the code and the streams. */
export interface Mover {
  /** By type. */
  readonly recents: readonly Recent[];
  /** Moves one byte, and gives it. */
  byte(stream: number): number;
  /** Moves an opcode, and gives it. With a local's it moves the index too, which a stream holds as its place in `Recent`. */
  opcode(): number;
  /** The opcode after the number that comes next. */
  nextOpcode(): number;
}

export function localStream(opcode: number, type: number): number {
  return (opcode === GET ? Stream.gets : Stream.sets) + type;
}

/** The most that V8 lets a function have. */
const MOST_LOCALS = 50_000;

/** The parameters and the locals of one type that a function has used, the last first. Like code then has like numbers, whichever locals it was given. */
export class Recent {
  readonly #order = new Uint16Array(MOST_LOCALS);
  #count = 0;
  /** The first of the type's locals that is unused. Unpacking numbers them in the order of their first use. */
  unused = 0;

  reset(parameters: number): void {
    for (this.#count = 0; this.#count < parameters; this.#count++) this.#order[this.#count] = this.#count;
  }

  /** From 1 up, or 0 for one that is new. */
  placeOf(local: number): number {
    return this.#order.subarray(0, this.#count).indexOf(local) + 1;
  }

  /** Gives the local at a place, and puts it first. */
  use(place: number, fresh = this.unused): number {
    const order = this.#order;
    if (place >>> 0 > this.#count) throw new Error('it is damaged');
    const local = place === 0 ? fresh : (order[place - 1] ?? 0);
    if (place === 0) this.unused++;
    for (let at = place === 0 ? this.#count++ : place - 1; at > 0; at--) order[at] = order[at - 1] ?? 0;
    return (order[0] = local);
  }
}

/** Moves a number in LEB128, and gives it if it has no sign. */
export function number(mover: Mover, stream: number, higher = stream): number {
  let byte = mover.byte(stream);
  let value = byte & 127;
  for (let shift = 7; byte > 127; shift += 7) {
    byte = mover.byte(higher);
    value |= (byte & 127) << shift;
  }
  return value;
}

function bytes(mover: Mover, stream: number, count: number): void {
  for (let left = count; left > 0; left--) mover.byte(stream);
}

function access(mover: Mover, opcode: number): void {
  mover.byte(Stream.alignments + opcode);
  number(mover, Stream.offsets, Stream.highOffsets);
}

function vector(mover: Mover): void {
  const opcode = number(mover, Stream.opcodes);
  // Loads and stores; `const` and `shuffle`; and those that name a lane.
  if (opcode <= 0x0b || (opcode >= 0x54 && opcode <= 0x5d)) access(mover, opcode);
  if (opcode === 0x0c || opcode === 0x0d) bytes(mover, Stream.vectors, 16);
  if ((opcode >= 0x15 && opcode <= 0x22) || (opcode >= 0x54 && opcode <= 0x5b)) mover.byte(Stream.opcodes);
}

/** Moves one function. It knows the instructions that the compiler uses, and the build checks that each module comes back the same. */
export function body(mover: Mover, parameters: number): void {
  for (const it of mover.recents) it.reset(parameters);
  for (let groups = number(mover, Stream.locals), first = parameters; groups > 0; groups--) {
    const count = number(mover, Stream.locals);
    const recent = mover.recents[I32 - mover.byte(Stream.locals)];
    if (recent !== undefined) recent.unused = first;
    first += count;
  }
  for (let depth = 1; depth > 0; ) {
    const opcode = mover.opcode();
    switch (opcode) {
      case 0x02: case 0x03: case 0x04: // block, loop, if
        depth++;
        number(mover, Stream.opcodes);
        break;
      case 0x0b: // end
        depth--;
        break;
      case 0x0c: case 0x0d: // br, br_if
        number(mover, Stream.labels);
        break;
      case 0x0e: // br_table
        for (let left = number(mover, Stream.labels); left >= 0; left--) number(mover, Stream.labels);
        break;
      case 0x10: // call
        number(mover, Stream.calls);
        break;
      case 0x11: // call_indirect
        number(mover, Stream.opcodes);
        number(mover, Stream.opcodes);
        break;
      case 0x23: case 0x24: case 0x3f: case 0x40: // global.get, global.set, memory.size, memory.grow
        number(mover, Stream.opcodes);
        break;
      case 0x41: // i32.const
        number(mover, Stream.constants + mover.nextOpcode());
        break;
      case 0x42: // i64.const
        number(mover, Stream.longs);
        break;
      case 0x43: case 0x44: // f32.const, f64.const
        bytes(mover, Stream.floats, opcode === 0x43 ? 4 : 8);
        break;
      case 0xfc: { // Of these, memory.copy names two memories and memory.fill one.
        const which = number(mover, Stream.opcodes);
        bytes(mover, Stream.opcodes, which === 0x0a ? 2 : Number(which === 0x0b));
        break;
      }
      case 0xfd:
        vector(mover);
        break;
      default:
        if (opcode >= 0x28 && opcode <= 0x3e) access(mover, opcode);
    }
  }
}
