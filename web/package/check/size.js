// Holds the core to its recorded size, and both builds to having no path of the machine that made them.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';

/** The core's gzipped bytes, as docs/javascript.md gives them, and the target that they miss. */
const [RECORDED, TARGET] = [783_000, 400_000];
/** Another compiler moves the size by this share. A larger change fails either way, so that it is written down. */
const DRIFT = 0.03;

const sizes = {};
for (const name of ['core', 'full']) {
  const bytes = readFileSync(new URL(`../dist/${name}.wasm`, import.meta.url));
  for (const path of [`${homedir()}/.`, '/registry/src/', fileURLToPath(new URL('../../..', import.meta.url))]) {
    assert.ok(!bytes.includes(path), `${name}.wasm holds the path ${path}`);
  }
  sizes[name] = gzipSync(bytes, { level: 9 }).length;
  console.log(`${name}.wasm: ${bytes.length} bytes, and ${sizes[name]} gzipped`);
}
if (sizes.core > TARGET) console.log(`The core misses its target of ${TARGET}.`);
assert.ok(Math.abs(sizes.core / RECORDED - 1) <= DRIFT, `the core is ${sizes.core} bytes gzipped, and ${RECORDED} are recorded`);
