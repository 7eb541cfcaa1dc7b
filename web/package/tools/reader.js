// Reads WebAssembly's binary format.

export const HEADER = 8;
export const Section = { custom: 0, types: 1, imports: 2, functions: 3, exports: 7, code: 10, data: 11 };

export class Reader {
  constructor(bytes) {
    Object.assign(this, { bytes, at: 0 });
  }

  number() {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = this.bytes[this.at++];
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }

  block() {
    const length = this.number();
    return this.bytes.subarray(this.at, (this.at += length));
  }

  text() {
    return this.block().toString();
  }

  list(read) {
    return Array.from({ length: this.number() }, () => read(this));
  }

  /** The rest, as blocks by their kind or name. */
  sections() {
    const all = new Map();
    while (this.at < this.bytes.length) {
      const [kind, section] = [this.number(), new Reader(this.block())];
      all.set(kind === Section.custom ? section.text() : kind, section);
    }
    return all;
  }
}
