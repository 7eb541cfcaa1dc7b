// Replaces what V8 runs slowly in a module's text, and changes no result.

/** Up to this many bytes, loads and stores are quicker than `memory.copy`, which calls out of WebAssembly. */
const SHORT = 288;
const VECTOR = 16;

const helpers = new Map();

function call(name, body) {
  helpers.set(name, `(func $${name} ${body})`);
  return `(call $${name}`;
}

/** WebAssembly's own `min` takes x86 eight instructions. This is x86's one, with which the pinned hashes are made natively. */
function extreme(lanes, which) {
  return call(`${lanes}_${which}`, `(param v128 v128) (result v128) (${lanes}.p${which} (local.get 1) (local.get 0))`);
}

/** All is loaded before any is stored, since the two places may overlap. The last vector ends where the bytes do. */
function copy(bytes) {
  const offsets = Array.from({ length: Math.ceil(bytes / VECTOR) }, (_, index) => Math.min(index * VECTOR, bytes - VECTOR));
  const loads = offsets.map((offset, index) => `(local.set ${2 + index} (v128.load offset=${offset} align=1 (local.get 1)))`);
  const stores = offsets.map((offset, index) => `(v128.store offset=${offset} align=1 (local.get 0) (local.get ${2 + index}))`);
  return call(`copy_${bytes}`, `(param i32 i32) (local${' v128'.repeat(offsets.length)}) ${loads.join(' ')} ${stores.join(' ')}`);
}

/** The text has an instruction on each line, with its operands below it and one space further in. */
export function tuned(text) {
  helpers.clear();
  const lines = text.split('\n');
  for (const [at, line] of lines.entries()) {
    const word = line.trimStart();
    const found = /^\((f32x4|f64x2)\.(min|max)$/.exec(word);
    if (found) lines[at] = extreme(found[1], found[2]);
    if (word !== '(memory.copy') continue;
    const end = lines.indexOf(line.replace(word, ')'), at);
    const bytes = Number(/^ *\(i32\.const (\d+)\)$/.exec(lines[end - 1])?.[1]);
    if (bytes >= VECTOR && bytes <= SHORT) [lines[at], lines[end - 1]] = [copy(bytes), ''];
  }
  lines.splice(lines.lastIndexOf(')'), 0, ...helpers.values());
  return lines.join('\n');
}
