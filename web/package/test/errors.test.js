import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Host, Save, Shape, TraceurError, Tuning, init } from '../dist/index.js';
import { c, instance } from '../dist/wasm/runtime.js';
import { DT, near, play, yard } from './yard.js';

test('nothing works before it is loaded, and a failed load can be tried again', async () => {
  assert.throws(() => new Host(), { code: 'not_loaded', message: /await init\(\)/ });
  await assert.rejects(init({ wasm: new Response('<!doctype html>') }), { code: 'bad_file', message: /core\.wasm did not load/ });
  await assert.rejects(init({ ful: true }), /no option "ful"/);
  await Promise.all([init(), init({ parts: ['camera', 'figure', 'hulls', 'rules', 'saves'] })]);
  assert.ok(yard().hero.isGrounded);
});

test('bad input names its cause and changes nothing', () => {
  const [{ host, hero }, twin] = [yard(), yard()];
  const [box, gone] = [Shape.box([1, 1, 1]), Shape.sphere(1)];
  gone[Symbol.dispose]();
  gone.dispose();
  const cases = [
    [() => host.step(), /`dt` is undefined/],
    [() => host.step(16), /dt.*16/],
    [() => host.step('0.01'), /`dt` is "0.01"/],
    [() => host.interpolate(2), /`alpha` is 2/],
    [() => hero.input.move([1, NaN, 0]), /`movement.y` is NaN/],
    [() => hero.input.move([1, 0]), /`movement` is a list of 2/],
    [() => hero.input.move({ x: 1, y: 0 }), /`movement.z` is undefined/],
    [() => hero.input.look(null), /`look` is null/],
    [() => hero.input.hold('jmup'), /no button "jmup".*jump/],
    [() => hero.input.hold('jump', 1), /true or false/],
    [() => hero.input.disable(['valt']), /no move "valt"/],
    [() => hero.teleport([0, 1e300, 0]), /position/],
    [() => hero.setDial('walk.sped', 1), /walk\.sped/],
    [() => hero.modify('slow', { pase: 0.5 }), /has pase, but needs one of/],
    [() => hero.modify('slow', { pace: 0.5, second: 1 }), /no option "second"/],
    [() => hero.addLayer('wind', { kind: 'steady' }), /`vector` is undefined/],
    [() => hero.meter('mana'), /mana/],
    [() => hero.camera.view(), /character "hero" has not been given a camera/],
    [() => hero.setState(new Uint8Array(5)), /damaged|release/],
    [() => host.characters.add('hero'), /"hero"/],
    [() => host.characters.add(-1), /`key` is -1/],
    [() => host.characters.add(), /`key` is undefined/],
    [() => host.characters.add('b', [0, 1, 0]), /`options` is a list of 3/],
    [() => host.characters.add('b', { tuning: box }), /must be a tuning/],
    [() => host.characters.get('nobody'), /no character "nobody"/],
    [() => host.bodies.add('floor', box), /"floor"/],
    [() => host.bodies.add('b', gone), /shape has been disposed/],
    [() => host.bodies.add('b', box, { postion: [0, 0, 0] }), /no option "postion"/],
    [() => host.bodies.add('b', box, { role: 'watr' }), /no role "watr"/],
    [() => host.bodies.add('b', box, { rotation: [0, 0, 0, 0] }), /no rotation/],
    [() => host.bodies.add('b', box, { layers: 1.5 }), /`layers` is 1.5/],
    [() => host.bodies.move('lift', [0, 0, 0]), /"lift"/],
    [() => host.sweep({ start: [0, 0, 0] }, [1, 0, 0]), /`capsule.radius` is undefined/],
    [() => host.restore({}), /must be a save/],
    [() => Save.fromBytes('abc'), /Uint8Array/],
    [() => Shape.box(1), /`size` is 1/],
    [() => Shape.mesh([0, 0, 0, 1, 0, 0, 0, 0, NaN]), /`vertices\[8\]` is NaN/],
    [() => Shape.mesh([0, 0, 0, 1, 0, 0, 0, 0, 1], [0, 1, 3]), /3/],
    [() => Shape.hull([0, 0]), /flat array/],
    [() => new Tuning({ 'body.shape': 'cone' }), /"cone".*capsule/],
    [() => new Tuning().addMove({ name: 'dash', distanse: 4 }), /no option "distanse"/],
  ];
  for (const [call, message] of cases) {
    assert.throws(call, error => error instanceof TraceurError && message.test(error.message), String(call));
  }
  for (const it of [{ host, hero }, twin]) {
    it.hero.input.move([1, 0, 0]);
    play(it.host, 10);
  }
  assert.deepEqual([hero.digest(), host.bodies.keys(), host.characters.length], [twin.hero.digest(), ['floor'], 1]);
  host.dispose();
  assert.throws(() => hero.teleport([0, 0, 0]), /host has been disposed/);
});

test("an input that only a step can refuse is named by its character's key", () => {
  const { host, hero } = yard();
  hero.input.setGravity([0, -1e300, 0]);
  assert.throws(() => host.step(DT), /the input of character "hero".*gravity/);
  hero.input.setGravity(null).move([1, 0, 0]);
  play(host, 10);
  assert.ok(hero.position[0] > 0 && hero.fault() === undefined);
});

test('after a trap everything says so, until Traceur is loaded again', async () => {
  const { host, hero } = yard();
  // No public call can trap, so this reads past the end of the memory.
  assert.throws(() => c.traceur_body_defaults(0xfffff000), error => error.code === 'trap' && error.cause instanceof WebAssembly.RuntimeError);
  for (const call of [() => host.step(DT), () => hero.digest(), () => new Host()]) assert.throws(call, { code: 'trap' });
  await init();
  assert.throws(() => host.step(DT), { code: 'trap' });
  host.dispose();
  near(yard().hero.position, [0, 0, 0]);
});

test("a panic's words are in its error", async () => {
  const { host } = yard();
  // No public call can panic. This trap goes unseen and leaves the host locked, so that locking it again does.
  assert.throws(() => instance.exports.traceur_host_read(host.handle, 1, 0xfffff000), WebAssembly.RuntimeError);
  assert.throws(() => host.step(DT), { code: 'trap', message: /traceur_host_step.*panicked at .*\.rs:\d+.*mutex/ });
  await init();
});
