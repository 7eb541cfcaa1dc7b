// Packs a module into the file that src/wasm/unpack.ts reads.

import assert from 'node:assert/strict';
import binaryen from 'binaryen';
import { GET, I32, LOCAL_OPCODES, Recent, STREAMS, Stream, TYPED, TYPES, body, localStream, number } from '../dist/wasm/streams.js';
import { LABEL_SECTION, STREAM_SECTION, checksum, unpack } from '../dist/wasm/unpack.js';
import { HEADER, Reader, Section } from './reader.js';

function leb(value) {
  return value > 127 ? [(value & 127) | 128, ...leb(value >>> 7)] : [value];
}

function block(...pieces) {
  const bytes = Buffer.concat(pieces.map(it => Buffer.from(it)));
  return Buffer.concat([Buffer.from(leb(bytes.length)), bytes]);
}

function custom(name, content) {
  return Buffer.concat([Buffer.of(Section.custom), block(block(name), content)]);
}

class Packer extends Reader {
  streams = Array.from({ length: STREAMS }, () => []);
  recents = Array.from({ length: TYPES }, () => new Recent());
  /** Those of the function's parameters and other locals. */
  types = [];

  byte(stream) {
    assert.ok(this.at < this.bytes.length, 'the code has an instruction that src/wasm/streams.ts does not know');
    this.streams[stream].push(this.bytes[this.at]);
    return this.bytes[this.at++];
  }

  opcode() {
    const opcode = this.bytes[this.at];
    if (!(opcode >= GET && opcode < GET + LOCAL_OPCODES)) return this.byte(Stream.opcodes);
    this.at++;
    const local = this.number();
    const type = I32 - this.types[local];
    const place = this.recents[type].placeOf(local);
    this.recents[type].use(place, local);
    this.streams[Stream.opcodes].push(TYPED + type * LOCAL_OPCODES + opcode - GET);
    this.streams[localStream(opcode, type)].push(...leb(place));
    return opcode;
  }

  nextOpcode() {
    let { at } = this;
    while (this.bytes[at++] > 127);
    return this.bytes[at];
  }
}

/** How many parameters each function has, and the types of those and its other locals. */
function localsOf(bytes) {
  const sections = new Reader(bytes.subarray(HEADER)).sections();
  const signatures = sections.get(Section.types).list(it => ({ form: it.number(), parameters: it.block(), results: it.block() }));
  const parameters = sections.get(Section.functions).list(it => signatures[it.number()].parameters);
  const declared = sections.get(Section.code).list(code => new Reader(code.block()).list(it => Array(it.number()).fill(it.number())));
  return declared.map((groups, index) => ({ parameters: parameters[index].length, types: [...parameters[index], ...groups.flat()] }));
}

/** The same bytes for two modules that differ only in their locals' numbers. */
function canonical(bytes) {
  const module = binaryen.readBinary(bytes);
  module.setFeatures(binaryen.Features.All);
  module.runPasses(['reorder-locals']);
  const result = Buffer.from(module.emitBinary());
  module.dispose();
  return result;
}

export function pack(bytes, name, build) {
  const from = new Packer(bytes);
  for (from.at = HEADER; from.number() !== Section.code; ) from.block();
  from.streams[Stream.head] = bytes.subarray(0, from.at);
  from.number();
  number(from, Stream.locals);
  for (const { parameters, types } of localsOf(bytes)) {
    from.number();
    from.types = types;
    from.streams[Stream.parameters].push(parameters);
    body(from, parameters);
  }
  from.streams[Stream.tail] = bytes.subarray(from.at);

  // A local's new number may be a byte longer.
  const room = 2 * bytes.length;
  const streams = from.streams.map(it => custom(STREAM_SECTION, it));
  const unpacked = unpack(new WebAssembly.Module(Buffer.concat([bytes.subarray(0, HEADER), ...streams])), { room });
  assert.ok(canonical(bytes).equals(canonical(unpacked)), `${name} does not come back as it was`);
  const label = custom(LABEL_SECTION, JSON.stringify({ name, build, room, sum: checksum(unpacked) }));
  return Buffer.concat([bytes.subarray(0, HEADER), label, ...streams]);
}
