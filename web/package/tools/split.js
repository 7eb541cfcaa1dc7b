// Splits one linked module into the core and its parts, which share one memory and one table.
// Each gets all that its calls can reach, by the linker's own records, but for what the modules beneath it have.

import binaryen from 'binaryen';
import { reach, readLinks, unlinked } from './links.js';
import { ordered } from './order.js';

/** A function of up to this many bytes is copied into a part, which costs the core no export, and can be inlined there. */
const COPIED = 150;
/** A gap of up to this many bytes between constants is smaller than a new segment. */
const GAP = 8;

/** In Binaryen's text, each of a module's fields starts one space in. */
function fieldsOf(module) {
  const text = module.emitText();
  const fields = text.slice(0, text.lastIndexOf('\n)')).split(/\n(?= [(;])/);
  return kind => fields.filter(it => it.startsWith(` (${kind} `));
}

/** Gives the first and last of each run of sorted numbers, in which the next is at most `step` on. */
function runs(numbers, step) {
  const all = [];
  for (const number of numbers) {
    if (number - all.at(-1)?.[1] <= step) all.at(-1)[1] = number;
    else all.push([number, number]);
  }
  return all;
}

class Whole {
  constructor(bytes) {
    Object.assign(this, readLinks(bytes));
    const module = binaryen.readBinary(unlinked(bytes));
    this.features = module.getFeatures();
    const fields = fieldsOf(module);
    module.dispose();
    fields('func').forEach((text, index) => {
      const [, name, signature] = /^ \(func (\S+)(.*)/.exec(text);
      Object.assign(this.functions[index], { name, signature, text });
    });
    [this.types, [this.memory], [this.table], [this.stack]] = ['type', 'memory', 'table', 'global $__stack_pointer'].map(fields);
    if (!fields('data')[0].startsWith(' (data $.rodata ')) throw new Error('the constants must be the first segment');
    // Slot 0 is the null pointer.
    this.slots = new Map(fields('elem')[0].slice(0, -1).match(/\$\S+/g).map((name, slot) => [name, slot]));
  }

  /** The table's entries for the functions that these point to. */
  elements(pointers) {
    const names = new Map([...pointers].map(it => [this.slots.get(it.name), it.name]));
    const slots = [...names.keys()].sort((a, b) => a - b);
    return runs(slots, 1).map(([first, last]) => `(elem (i32.const ${first}) ${slots.filter(it => it >= first && it <= last).map(it => names.get(it)).join(' ')})`);
  }

  /** The constants among these. Two parts may write the same one, which is harmless. */
  constants(items) {
    const [segment] = this.segments;
    const isUsed = new Uint8Array(segment.bytes.length);
    for (const it of items) if (it.segment === segment) isUsed.fill(1, it.offset, it.offset + it.size);
    const offsets = [...isUsed.keys()].filter(at => isUsed[at] && segment.bytes[at] !== 0);
    return runs(offsets, GAP).map(([first, last]) => data(segment.address + first, segment.bytes.subarray(first, last + 1)));
  }

  /** All that can change is the core's, so that a part that comes late overwrites nothing. */
  variables() {
    return this.segments.slice(1).map(it => data(it.address, it.bytes));
  }
}

function data(address, bytes) {
  return `(data (i32.const ${address}) "${bytes.toString('hex').replace(/../g, '\\$&')}")`;
}

/** What one module holds and what it takes from those beneath it. */
function plan(whole, calls, beneath) {
  const ownerOf = item => beneath.find(it => it.items.has(item));
  const items = new Set([...reach(calls.map(it => whole.exports.get(it)))].filter(it => !ownerOf(it)));
  const pointers = new Set([...items].flatMap(it => it.pointers).filter(it => !beneath.some(other => other.pointers.has(it))));
  const [functions, imports] = [new Set([...items].filter(it => it.text).concat([...pointers], calls.map(it => whole.exports.get(it)))), new Set()];
  for (const it of functions) {
    if (ownerOf(it) && it.bytes.length > COPIED) {
      imports.add(it);
      ownerOf(it).lent.add(it);
    } else for (const next of it.uses) if (next.text) functions.add(next);
  }
  return { calls, items, pointers, imports, functions: [...functions].filter(it => !imports.has(it)), lent: new Set() };
}

/** `needs` has for each module, with the core first, the earlier ones beneath it. `homeOf` names a call's module. Gives each one's text. */
export function split(bytes, needs, homeOf) {
  const [whole, plans] = [new Whole(bytes), new Map()];
  for (const [name, beneath] of needs) {
    const calls = [...whole.exports.keys()].filter(it => homeOf(it) === name);
    plans.set(name, plan(whole, calls, beneath.map(it => plans.get(it))));
  }
  const numbers = new Map([...new Set([...plans.values()].flatMap(it => [...it.lent]))].map((it, number) => [it, number.toString(36)]));
  const shared = { memory: whole.memory, table: whole.table, stack: whole.stack.replace(/ \(i32\.const \d+\)/, '') };
  const texts = [...plans].map(([name, it], index) => [name, [
    '(module',
    ...whole.types,
    ...[...it.imports].map(callee => `(import "" "${numbers.get(callee)}" (func ${callee.name}${callee.signature}))`),
    ...Object.entries(shared).map(([key, field]) => (index > 0 ? `(import "" "${key}" ${field})` : `${whole[key]} (export "${key}" ${/\(\w+ \S+/.exec(field)[0]}))`)),
    ...whole.elements(it.pointers),
    ...whole.constants(it.items),
    ...(index > 0 ? [] : whole.variables()),
    ...it.calls.map(call => `(export "${call}" (func ${whole.exports.get(call).name}))`),
    ...[...it.lent].map(callee => `(export "${numbers.get(callee)}" (func ${callee.name}))`),
    ...ordered(it.functions.map(callee => callee.text)),
    ')',
  ].join('\n')]);
  return { texts: new Map(texts), features: whole.features };
}
