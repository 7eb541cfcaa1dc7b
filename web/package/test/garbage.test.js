import assert from 'node:assert/strict';
import { test } from 'node:test';
import { GCProfiler, getHeapSpaceStatistics, setFlagsFromString } from 'node:v8';
import { Shape, init } from '../dist/index.js';
import { DT, yard } from './yard.js';

// Code is then optimised after so many calls, and not when another thread gets round to it.
setFlagsFromString('--no-concurrent-recompilation');
await init({ parts: ['camera', 'figure', 'saves'] });

const FRAMES = 2000;
/** The least garbage is a box of 12 bytes, so under one byte a frame is none. The measuring itself makes some. */
const NONE = 1;
/** Rounds in which V8 may still be optimising. */
const ROUNDS = 12;

const young = spaces => spaces.filter(it => /^new_/.test(it.spaceName ?? it.space_name)).reduce((sum, it) => sum + (it.spaceUsedSize ?? it.space_used_size), 0);

function allocated(work) {
  const profiler = new GCProfiler();
  profiler.start();
  const before = young(getHeapSpaceStatistics());
  work();
  const after = young(getHeapSpaceStatistics());
  const collected = profiler.stop().statistics.map(it => young(it.beforeGC.heapSpaceStatistics) - young(it.afterGC.heapSpaceStatistics));
  return collected.reduce((sum, it) => sum + it, after - before);
}

function bytesPerFrame(frame) {
  const round = count => allocated(() => { for (let index = 0; index < count; index++) frame(index); });
  let least = Infinity;
  for (let rounds = 0; rounds < ROUNDS && least >= NONE; rounds++) least = Math.min(least, Math.abs(round(FRAMES) - round(0)) / FRAMES);
  return least;
}

test('the measure sees a BigInt', () => {
  const { hero } = yard();
  const kept = [0n];
  const bytes = bytesPerFrame(() => (kept[0] = hero.digest()));
  assert.ok(bytes >= 12 && bytes < 100, `${bytes} bytes a frame`);
});

test('a steady frame makes no garbage', t => {
  const { host, hero } = yard();
  host.bodies.add('lift', Shape.box([3, 1, 3]), { position: [9, 0.5, 0] });
  const cast = [hero, host.characters.add('rider', { position: [9, 1, 0] }), host.characters.add(3, { position: [0, 0, 9] })];
  hero.camera.set();
  hero.looks.setFigure(true);
  hero.looks.setClips([]);
  const [heading, lift, down, filter] = [{ x: 0.5, y: 0.5, z: 0.5 }, [9, 0.5, 0.5], [0, -5, 0], { except: 'hero' }];
  const seen = new Float64Array(4);
  const bytes = bytesPerFrame(index => {
    heading.x = Math.cos(index / 20);
    heading.z = Math.sin(index / 20);
    lift[2] = Math.sin((index * 2 * Math.PI) / 200);
    hero.input.move(heading).look(hero.camera.view().look).hold('jump', index % 100 < 5);
    hero.camera.turn(0.5, 0);
    host.bodies.move('lift', lift);
    host.step(DT);
    host.interpolate(0.5);
    const { events, contacts } = host;
    for (let at = 0; at < events.length; at++) seen[0] += events.at(at).speed;
    for (let at = 0; at < contacts.length; at++) seen[1] += contacts.at(at).normal[1];
    seen[2] += host.ray(hero.position, down, filter) === undefined ? 0 : 1;
    seen[3] += cast[index % cast.length].drawnPosition[0] + hero.looks.capsules()[0] + hero.looks.joints().head[1] + hero.looks.cue().phase + host.motions.length;
  });
  t.diagnostic(`${bytes} bytes a frame`);
  assert.ok(seen.every(it => it > 0), `${seen}`);
  assert.ok(bytes < NONE, `${bytes} bytes a frame`);
});
