// Puts a module together again. Its file is a module with no code, whose custom sections are a label and the streams.

import { GET, LOCAL_OPCODES, type Mover, Recent, STREAMS, Stream, TYPED, TYPES, body, localStream, number } from './streams.js';

export const LABEL_SECTION = 'traceur.label';
export const STREAM_SECTION = 'traceur.stream';

export interface Label {
  /** `core`, or a part. */
  readonly name: string;
  /** The same for all the modules that fit together. */
  readonly build: string;
  /** Enough bytes to unpack it in. */
  readonly room: number;
  /** The checksum of what it unpacks to. */
  readonly sum: number;
}

/** The longest that a length can be, in LEB128. */
const LENGTH = 5;

function plain(opcode: number): number {
  return opcode >= TYPED && opcode < TYPED + TYPES * LOCAL_OPCODES ? GET + ((opcode - TYPED) % LOCAL_OPCODES) : opcode;
}

class Unpacker implements Mover {
  readonly code: Uint8Array<ArrayBuffer>;
  at = 0;
  readonly recents = Array.from({ length: TYPES }, () => new Recent());
  /** The streams end to end, and how far each has been read. */
  readonly #all: Uint8Array;
  readonly #places = new Int32Array(STREAMS);

  constructor(streams: readonly Uint8Array[], room: number) {
    this.code = new Uint8Array(room);
    this.#all = new Uint8Array(streams.reduce((sum, it) => sum + it.length, 0));
    streams.reduce((place, it, stream) => {
      this.#all.set(it, (this.#places[stream] = place));
      return place + it.length;
    }, 0);
  }

  #take(stream: number): number {
    const place = this.#places[stream] ?? 0;
    this.#places[stream] = place + 1;
    const byte = this.#all[place];
    if (byte === undefined || this.at >= this.code.length) throw new Error('it is damaged');
    return byte;
  }

  #put(value: number): void {
    let rest = value;
    for (; rest > 127; rest >>>= 7) this.code[this.at++] = rest | 128;
    this.code[this.at++] = rest;
  }

  /** Writes something with its length before it, which is known only after it. */
  sized(write: () => void): void {
    const start = this.at;
    this.at += LENGTH;
    write();
    const length = this.at - start - LENGTH;
    this.at = start;
    this.#put(length);
    this.code.copyWithin(this.at, start + LENGTH, start + LENGTH + length);
    this.at += length;
  }

  append(bytes: Uint8Array = new Uint8Array()): void {
    this.code.set(bytes, this.at);
    this.at += bytes.length;
  }

  byte(stream: number): number {
    const byte = this.#take(stream);
    return (this.code[this.at++] = byte);
  }

  opcode(): number {
    const packed = this.#take(Stream.opcodes);
    const opcode = (this.code[this.at++] = plain(packed));
    if (opcode === packed) return opcode;
    const type = ((packed - TYPED) / LOCAL_OPCODES) | 0;
    let place = 0;
    for (let shift = 0, byte = 128; byte > 127; shift += 7) {
      byte = this.#take(localStream(opcode, type));
      place |= (byte & 127) << shift;
    }
    const recent = this.recents[type];
    if (recent === undefined) throw new Error('it is damaged');
    this.#put(recent.use(place));
    return opcode;
  }

  nextOpcode(): number {
    return plain(this.#all[this.#places[Stream.opcodes] ?? 0] ?? 0);
  }
}

export function labelOf(file: WebAssembly.Module): Label | undefined {
  const [label] = WebAssembly.Module.customSections(file, LABEL_SECTION);
  return label && (JSON.parse(new TextDecoder().decode(label)) as Label);
}

/** FNV-1a. A damaged stream often unpacks to code that is valid but wrong. */
export function checksum(bytes: Uint8Array): number {
  return bytes.reduce((sum, byte) => Math.imul(sum ^ byte, 0x01000193), 0x811c9dc5);
}

export function unpack(file: WebAssembly.Module, { room }: Pick<Label, 'room'>): Uint8Array<ArrayBuffer> {
  const streams = WebAssembly.Module.customSections(file, STREAM_SECTION).map(it => new Uint8Array(it));
  const into = new Unpacker(streams, room);
  into.append(streams[Stream.head]);
  into.sized(() => {
    number(into, Stream.locals);
    for (const parameters of streams[Stream.parameters] ?? []) into.sized(() => { body(into, parameters); });
  });
  into.append(streams[Stream.tail]);
  return into.code.subarray(0, into.at);
}
