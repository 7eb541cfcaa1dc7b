// Uses the packed package as a game would. TAPE is the output of `traceur-determinism --tape`, and CHROMIUM is the browser.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import * as esbuild from 'esbuild';
import { chromium } from 'playwright-core';
import * as vite from 'vite';
import { PART_NAMES } from '../dist/wasm/parts.js';
import { PACKAGE, Project, blocks } from './project.js';

/** In milliseconds. It only ends a wait that would never end. */
const PATIENCE = 120_000;

const project = new Project();
const site = await project.serve();
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ['--enable-unsafe-swiftshader'] });
after(() => browser.close().finally(() => project.remove()));

const [examples, outputs] = ['js', 'text'].map(language => blocks('javascript.md', language));
const html = (script, head = '') => `<!doctype html><link rel="icon" href="data:,">${head}<body><script type="module" src="${script}"></script>`;
const IMPORT_MAP = '<script type="importmap">{"imports": {"traceur": "/node_modules/traceur/dist/index.js"}}</script>';
project.write('tape.js', readFileSync(new URL('tape.js', import.meta.url)));
project.write('tape.txt', readFileSync(process.env.TAPE));

/** Opens a page, and fails as soon as that throws. */
async function visit(address, work) {
  const page = await browser.newPage({ viewport: { width: 320, height: 200 } });
  page.setDefaultTimeout(PATIENCE);
  const lines = [];
  page.on('console', it => it.type() === 'log' && lines.push(it.text()));
  const printed = async count => {
    while (lines.length < count) await page.waitForEvent('console');
    return lines.map(it => `${it}\n`).join('');
  };
  const failed = new Promise((_, reject) => page.on('pageerror', reject));
  try {
    await Promise.race([failed, page.goto(address).then(() => work(page, printed))]);
  } finally {
    await page.close();
  }
}

/** The first example is a plain game, so it must fetch the core and no part. */
const showsExample = (address, index = 0) => visit(address, async (page, printed) => {
  assert.equal(await printed(outputs[index].trim().split('\n').length), outputs[index]);
  const fetched = await page.evaluate(() => performance.getEntriesByType('resource').map(it => it.name));
  assert.deepEqual(fetched.flatMap(it => /(\w+)(-[\w-]{8})?\.wasm$/.exec(it)?.[1] ?? []).sort(), [['core'], ['core', 'rules', 'saves']][index]);
});

async function viteBuild(folder, code) {
  project.write(`${folder}/main.js`, code);
  project.write(`${folder}/index.html`, html('./main.js'));
  await vite.build({ root: join(project.root, folder), base: './', logLevel: 'error', build: { minify: false } });
  return `${site}/${folder}/dist/index.html`;
}

function checkHashes(scenes) {
  assert.ok(scenes.length > 0);
  assert.deepEqual(scenes.map(it => [it.name, it.hash]), scenes.map(it => [it.name, it.pinned]));
}

test("the manual's examples print what it says, under Node", () => {
  assert.ok(examples.length > 0);
  examples.forEach((code, index) => {
    project.write('example.js', code);
    assert.equal(project.run('node', 'example.js'), outputs[index]);
  });
});

test('they pass tsc --strict against the packed types', () => {
  const files = examples.map((code, index) => [`example${index}.ts`, code]);
  files.push(['wrong.ts', "import { Host } from 'traceur';\n// @ts-expect-error\nnew Host().characters.add('hero', { postion: [0, 0, 0] });"]);
  files.forEach(file => project.write(...file));
  const options = ['--strict', '--noEmit', '--target', 'es2022', '--module', 'nodenext', '--typeRoots', 'none', '--lib', 'es2022,dom'];
  project.run(join(PACKAGE, 'node_modules/.bin/tsc'), ...options, ...files.map(it => it[0]));
});

test('the first runs in Chromium with no bundler', async () => {
  project.write('plain.js', examples[0]);
  project.write('plain.html', html('plain.js', IMPORT_MAP));
  await showsExample(`${site}/plain.html`);
});

test('it runs through Vite, built and served', async () => {
  await showsExample(await viteBuild('vite', examples[0]));
  const server = await vite.createServer({ root: join(project.root, 'vite'), logLevel: 'error', optimizeDeps: { exclude: ['traceur'] }, server: { host: '127.0.0.1', port: 0, fs: { allow: [project.root] } } });
  await server.listen();
  await showsExample(server.resolvedUrls.local[0]).finally(() => server.close());
});

test('the second runs through esbuild, with its parts', async () => {
  const imports = "import wasm from 'traceur/core.wasm';\nimport rules from 'traceur/rules.wasm';\nimport saves from 'traceur/saves.wasm';\n";
  project.write('esbuild/main.js', imports + examples[1].replace(/init\(.*\)/, 'init({ wasm, parts: { rules, saves } })'));
  project.write('esbuild/out/index.html', html('main.js'));
  await esbuild.build({ absWorkingDir: join(project.root, 'esbuild'), entryPoints: ['main.js'], bundle: true, minify: true, format: 'esm', loader: { '.wasm': 'file' }, outdir: 'out' });
  await showsExample(`${site}/esbuild/out/index.html`, 1);
});

test('the hashes under Node are the native ones', () => {
  project.write('hashes.js', `
    import { readFileSync } from 'node:fs';
    import * as traceur from 'traceur';
    import { playTape } from './tape.js';
    await traceur.init({ parts: ['saves'] });
    console.log(JSON.stringify(playTape(traceur, readFileSync('tape.txt', 'utf8'))));`);
  checkHashes(JSON.parse(project.run('node', 'hashes.js')));
});

test('so are those in Chromium: in a page, and with every part in a worker', async () => {
  const play = parts => `
    import * as traceur from '/node_modules/traceur/dist/index.js';
    import { playTape } from '/tape.js';
    await traceur.init({ parts: ${JSON.stringify(parts)} });
    const scenes = playTape(traceur, await (await fetch('/tape.txt')).text());`;
  project.write('worker.js', `${play(PART_NAMES)} postMessage(scenes);`);
  project.write('page.js', `
    const worker = new Worker('worker.js', { type: 'module' });
    worker.onmessage = event => console.log(JSON.stringify(event.data));
    ${play(['saves'])} console.log(JSON.stringify(scenes));`);
  project.write('hashes.html', html('page.js'));
  await visit(`${site}/hashes.html`, async (_, printed) => (await printed(2)).trim().split('\n').forEach(it => checkHashes(JSON.parse(it))));
});

test("the manual's three.js game is played by keyboard, mouse and gamepad", async () => {
  const watch = 'window.game = { hero, camera, renderer, events: [] }; world.onEvent = it => window.game.events.push(it.traversal ?? it.kind);';
  await visit(await viteBuild('three', blocks('three.md', 'js')[0] + watch), async page => {
    const until = condition => page.waitForFunction(`window.game && (({ hero, camera, renderer, events }) => ${condition})(window.game)`);
    await until('hero.isGrounded && renderer.info.render.triangles > 1000');
    // The rail stops it, so the press comes at the same place however slow the machine is.
    await page.keyboard.down('w');
    await until('hero.position[2] < -4.4');
    await page.keyboard.press('Space');
    await until("events.includes('vault') && hero.position[2] < -5.5");
    await page.keyboard.up('w');
    await until('hero.isGrounded && Math.hypot(...hero.velocity) < 0.01 && camera.position.z > hero.position[2] + 1');

    await page.mouse.click(100, 100);
    await until('document.pointerLockElement !== null');
    await page.evaluate(() => dispatchEvent(new MouseEvent('mousemove', { movementX: 600 })));
    await until('hero.camera.view().look[0] > 0.5');
    await page.keyboard.press('v');
    await until('Math.abs(camera.position.x - hero.position[0]) < 0.5');

    await page.evaluate(() => {
      window.game.events.length = 0;
      navigator.getGamepads = () => [{ mapping: 'standard', axes: [0, -1, 0, 0], buttons: [{ pressed: true }] }];
      dispatchEvent(new Event('gamepadconnected'));
    });
    await until("events.includes('jumped') && hero.position[0] > 1");
  });
});
