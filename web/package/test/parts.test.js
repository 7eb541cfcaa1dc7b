import assert from 'node:assert/strict';
import { once } from 'node:events';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import { init } from '../dist/index.js';
import { PART_NAMES } from '../dist/wasm/parts.js';
import { c } from '../dist/wasm/runtime.js';
import { labelOf } from '../dist/wasm/unpack.js';
import { yard } from './yard.js';

const file = name => readFileSync(new URL(`../dist/${name}.wasm`, import.meta.url));

for (const part of PART_NAMES) {
  test(`\`${part}\` is asked for by name, and joins a game that has the core alone`, async () => {
    const [code] = await once(new Worker(new URL('late-part.js', import.meta.url), { workerData: part }), 'exit');
    assert.equal(code, 0);
  });
}

test('a part that is unknown, mistaken, damaged or of another build is refused, and the game goes on', async () => {
  await init();
  const { hero } = yard();
  await assert.rejects(init({ parts: ['save'] }), { code: 'unknown_name', message: /saves/ });
  await assert.rejects(init({ parts: 'saves' }), { code: 'invalid' });
  await assert.rejects(init({ parts: { saves: file('camera') } }), { code: 'bad_file', message: /it is camera\.wasm/ });
  await assert.rejects(init({ parts: { saves: file('saves').subarray(0, 9000) } }), { code: 'bad_file', message: /saves\.wasm did not load/ });
  await assert.rejects(init({ parts: { saves: true } }), { code: 'invalid', message: /parts\.saves/ });
  for (let share = 0.1; share < 1; share += 0.05) {
    const flipped = file('saves');
    flipped[Math.floor(share * flipped.length)] ^= 1;
    await assert.rejects(init({ parts: { saves: flipped } }), { code: 'bad_file' });
  }
  const stale = file('saves');
  stale.write('older', stale.indexOf(labelOf(new WebAssembly.Module(stale)).build));
  await assert.rejects(init({ parts: { saves: stale } }), { code: 'bad_file', message: /different builds/ });
  assert.throws(() => hero.digest(), { code: 'not_loaded' });
  await init({ parts: { saves: new WebAssembly.Module(file('saves')) } });
  assert.equal(hero.digest(), yard().hero.digest());
});

test('a start after a trap has the parts again', async () => {
  await init({ parts: new Set(['saves', 'camera']) });
  yard().hero.camera.set();
  const before = yard().hero.digest();
  assert.throws(() => c.traceur_body_defaults(0xfffff000), { code: 'trap' });
  await init();
  assert.equal(yard().hero.digest(), before);
});

test('a file that a bundler has left behind is asked for by its option', async t => {
  const folder = mkdtempSync(join(tmpdir(), 'traceur-'));
  t.after(() => rmSync(folder, { recursive: true }));
  cpSync(new URL('../dist', import.meta.url), folder, { recursive: true, filter: it => !it.endsWith('.wasm') });
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  const bare = await import(pathToFileURL(join(folder, 'index.js')));
  await assert.rejects(bare.init(), { code: 'bad_file', message: /bundler.*init\(\{ wasm \}\)/ });
});
