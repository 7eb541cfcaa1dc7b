// Holds a plain game's download to its target, each file to the size that the manual gives, and all to having no path of the machine that made them.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { PART_NAMES } from '../dist/wasm/parts.js';
import { PACKAGE } from './project.js';

/** In gzipped bytes, for the core and the JavaScript together. */
const TARGET = 400_000;
/** Another compiler moves a size by this share. A larger change fails either way, so that it is written down. */
const DRIFT = 0.03;
/** The manual rounds to whole kB. */
const ROUNDING = 500;

const files = new Map(['core', ...PART_NAMES].map(it => [`${it}.wasm`, readFileSync(join(PACKAGE, `dist/${it}.wasm`))]));
const [script] = buildSync({ entryPoints: [join(PACKAGE, 'dist/index.js')], bundle: true, minify: true, format: 'esm', write: false }).outputFiles;
files.set('index.js', Buffer.from(script.contents));

const sizes = new Map([...files].map(([name, bytes]) => [name, gzipSync(bytes, { level: 9 }).length]));
for (const [name, size] of sizes) console.log(`${name}: ${size} bytes gzipped`);
const plain = sizes.get('core.wasm') + sizes.get('index.js');
assert.ok(plain <= TARGET, `a plain game downloads ${plain} bytes, and the target is ${TARGET}`);

const manual = readFileSync(join(PACKAGE, '../../docs/javascript.md'), 'utf8').split('\n');
for (const [name, size] of sizes) {
  for (const path of [`${homedir()}/.`, '/registry/src/', join(PACKAGE, '../../')]) assert.ok(!files.get(name).includes(path), `${name} holds the path ${path}`);
  const recorded = 1000 * /(\d+) kB/.exec(manual.find(it => it.startsWith(`| \`${name}\``)))?.[1];
  assert.ok(Math.abs(size - recorded) <= Math.max(DRIFT * recorded, ROUNDING), `${name} is ${size} bytes gzipped, and docs/javascript.md says ${recorded}`);
}
