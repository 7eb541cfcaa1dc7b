// Makes the package's WebAssembly files of the linker's one module: `node finish.js IN FOLDER`.

import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import binaryen from 'binaryen';
import { PARTS, PART_NAMES, partOf } from '../dist/wasm/parts.js';
import { pack } from './pack.js';
import { split } from './split.js';
import { tuned } from './tune.js';

/** In instructions: enough for the compiler's `fmin` and `fmax`, a call to which spills every register. */
const TINY = 12;

function optimised(text, features) {
  const module = binaryen.parseText(text);
  module.setFeatures(features);
  binaryen.setAlwaysInlineMaxSize(TINY);
  binaryen.setOneCallerInlineMaxSize(0);
  binaryen.setFlexibleInlineMaxSize(0);
  binaryen.setOptimizeLevel(2);
  binaryen.setShrinkLevel(2);
  // The lowest addresses are the far end of the stack, so a sum that wraps round to them has already overflowed it.
  binaryen.setLowMemoryUnused(true);
  module.optimize();
  if (!module.validate()) throw new Error('a module is not valid after its changes');
  const bytes = Buffer.from(module.emitBinary());
  module.dispose();
  return bytes;
}

const [from, folder] = process.argv.slice(2);
const needs = new Map([['core', []], ...PART_NAMES.map(it => [it, ['core', ...PARTS[it].needs]])]);
const { texts, features } = split(readFileSync(from), needs, call => partOf(call) ?? 'core');
const build = [...texts.values()].reduce((hash, text) => hash.update(text), createHash('sha256')).digest('hex').slice(0, 16);
for (const [name, text] of texts) writeFileSync(join(folder, `${name}.wasm`), pack(optimised(tuned(text), features), name, build));
