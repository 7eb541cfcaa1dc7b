// Holds the core to its size, and both builds to having no path of the machine that made them.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';

/** The most that the core may be gzipped, in bytes. */
const MOST = 400_000;

const sizes = {};
for (const name of ['core', 'full']) {
  const bytes = readFileSync(new URL(`../dist/${name}.wasm`, import.meta.url));
  for (const path of [`${homedir()}/.`, '/registry/src/', fileURLToPath(new URL('../../..', import.meta.url))]) {
    assert.ok(!bytes.includes(path), `${name}.wasm holds the path ${path}`);
  }
  sizes[name] = gzipSync(bytes, { level: 9 }).length;
  console.log(`${name}.wasm: ${bytes.length} bytes, and ${sizes[name]} gzipped`);
}
assert.ok(sizes.core <= MOST, `the core is ${sizes.core} bytes gzipped, which is over ${MOST}`);
