// A worker that plays with the core alone, and then loads and uses the one part that it is given.

import assert from 'node:assert/strict';
import { workerData as part } from 'node:worker_threads';
import { Host, Level, Rig, Save, Shape, Tuning, init } from '../dist/index.js';
import { near, play, yard } from './yard.js';

await init();
const { host, hero } = yard();
hero.input.move([1, 0, 0]);
play(host, 30);

const leg = (side, x, first) => [
  { name: `thigh${side}`, parent: 0, translation: [x, -0.05, 0] },
  { name: `shin${side}`, parent: first, translation: [0, -0.42, 0.01] },
  { name: `foot${side}`, parent: first + 1, translation: [0, -0.42, -0.01] },
];

const USES = {
  camera() {
    hero.camera.set({ distance: 3 });
    play(host, 30);
    near(hero.camera.view().position, hero.position, 4);
  },
  figure() {
    hero.looks.setFigure(true);
    play(host, 30);
    near(hero.looks.joints().pelvis, hero.position, 1.2);
  },
  rigs() {
    hero.looks.setRig(new Rig([{ name: 'hips', translation: [0, 0.97, 0] }, ...leg('L', 0.1, 1), ...leg('R', -0.1, 4)]));
    play(host, 30);
    near(hero.looks.pose().subarray(0, 3), hero.position, 1.2);
  },
  hulls() {
    host.bodies.add('spike', Shape.hull([-1, 0, -1, 1, 0, -1, 0, 0, 1, 0, 2, 0]), { position: [0, 0, 9] });
    near(host.ray([0, 9, 9], [0, -9, 0]).point, [0, 2, 9]);
  },
  rules() {
    hero.setTuning(new Tuning().addMeter({ regain: 0 }).addMove({ name: 'dash', button: 'dash', distance: 4, duration: 0.2, cost: 30 }));
    hero.input.hold('dash');
    play(host, 30);
    assert.equal(hero.meter('stamina'), 70);
  },
  saves() {
    const [bytes, digest] = [host.save().toBytes(), hero.digest()];
    play(host, 30);
    host.restore(Save.fromBytes(bytes));
    assert.equal(hero.digest(), digest);
  },
  files() {
    assert.equal(new Tuning().apply('walk.speed = 3').get('walk.speed'), 3);
    const level = Level.course();
    const course = new Host({ level });
    const runner = course.characters.add('runner', { position: level.start });
    play(course, 30);
    assert.ok(runner.isGrounded);
  },
};

const [start] = hero.position;
assert.throws(USES[part], error => error.code === 'not_loaded' && /init\(\{ parts: \['\w+'\] \}\)/.test(error.message) && error.message.includes(part));
await init({ parts: [part] });
USES[part]();
play(host, 5);
assert.ok(hero.position[0] > start && hero.isGrounded);
