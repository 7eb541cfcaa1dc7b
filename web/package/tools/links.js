// What refers to what in a module that was linked with `--emit-relocs`. The format is that of WebAssembly's tool-conventions, in Linking.md.

import { HEADER, Reader, Section } from './reader.js';

const Kind = { function: 0, data: 1, section: 3 };
const SYMBOL_TABLE = 8;
const UNDEFINED = 0x10;
/** The kinds of relocation: a call, a function's address, an address in memory, and a type, global or table, which all modules have. */
const [CALL, POINTERS, ADDRESSES, SHARED] = [0, [1, 2], [3, 4, 5], [6, 7, 20]];

/** A block, and where it is in its section, by which relocations go. */
function placed(reader) {
  const bytes = reader.block();
  return { bytes, start: reader.at - bytes.length, end: reader.at };
}

function segment(reader) {
  const [, , address] = [reader.number(), reader.number(), reader.number(), reader.number()];
  return { address, ...placed(reader) };
}

function symbol(reader, functions, segments) {
  const [kind, flags] = [reader.number(), reader.number()];
  if (kind === Kind.data) {
    reader.text();
    if (flags & UNDEFINED) return undefined;
    const [segment, offset, size] = [segments[reader.number()], reader.number(), reader.number()];
    // Zeroed memory has no segment.
    return segment && { segment, offset, size, start: segment.start + offset, end: segment.start + offset + size, uses: [], pointers: [] };
  }
  const index = reader.number();
  if (kind === Kind.section || flags & UNDEFINED) return undefined;
  reader.text();
  return kind === Kind.function ? functions[index] : undefined;
}

/** Gives each item the `uses` that its relocations refer to, and of those the functions that it has `pointers` to. Data may overlap. */
function link(relocations, items, symbols) {
  relocations.number();
  const links = new Map(relocations.list(reader => {
    const [kind, at, index] = [reader.number(), reader.number(), reader.number()];
    if (SHARED.includes(kind)) return [at, undefined];
    if (ADDRESSES.includes(kind)) reader.number();
    else if (kind !== CALL && !POINTERS.includes(kind)) throw new Error(`a relocation is of the unknown kind ${kind}`);
    return [at, { target: symbols[index], isPointer: POINTERS.includes(kind) }];
  }));
  for (const item of items) {
    for (let at = item.start; at < item.end; at++) {
      const { target, isPointer } = links.get(at) ?? {};
      if (target) item.uses.push(target);
      if (isPointer) item.pointers.push(target);
    }
  }
}

/** Gives the functions in their order, the segments of memory, the data in those, and the exported functions by name. */
export function readLinks(bytes) {
  const sections = new Reader(bytes.subarray(HEADER)).sections();
  if (sections.has(Section.imports) || !sections.has('linking')) throw new Error('the module must have relocations and no imports');
  const functions = sections.get(Section.code).list(it => ({ ...placed(it), uses: [], pointers: [] }));
  const segments = sections.get(Section.data).list(segment);
  const linking = sections.get('linking');
  linking.number();
  const symbols = linking.sections().get(SYMBOL_TABLE).list(it => symbol(it, functions, segments));
  const data = symbols.filter(it => it?.segment);
  link(sections.get('reloc.CODE'), functions, symbols);
  link(sections.get('reloc.DATA'), data, symbols);
  const exported = sections.get(Section.exports).list(it => [it.text(), it.number(), it.number()]).filter(it => it[1] === 0);
  const exports = new Map(exported.map(([name, , index]) => [name, functions[index]]));
  return { functions, segments, data, exports };
}

/** All that can be called or read from these, directly or through pointers. */
export function reach(roots) {
  const found = new Set(roots);
  for (const item of found) for (const next of item.uses) found.add(next);
  return found;
}

/** The module without its relocations, which Binaryen would only warn of. */
export function unlinked(bytes) {
  const [reader, kept] = [new Reader(bytes), [bytes.subarray(0, HEADER)]];
  for (reader.at = HEADER; reader.at < bytes.length; ) {
    const [start, kind, section] = [reader.at, reader.number(), new Reader(reader.block())];
    if (kind !== Section.custom || !/^(linking|reloc\.)/.test(section.text())) kept.push(bytes.subarray(start, reader.at));
  }
  return Buffer.concat(kept);
}
