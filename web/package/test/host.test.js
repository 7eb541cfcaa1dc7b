import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Host, Save, Shape, init, keyOf, version } from '../dist/index.js';
import { DT, ROUNDING, near, play, yard } from './yard.js';

await init({ parts: ['hulls', 'saves'] });

test('the package and its WebAssembly are of one release', () => {
  assert.equal(version(), JSON.parse(readFileSync(new URL('../package.json', import.meta.url))).version);
});

test('a vault is probed, made and reported by name', () => {
  const { host, hero } = yard();
  host.bodies.add('rail', Shape.box([0.3, 1, 8]), { position: [3, 0.5, 0] });
  hero.input.move({ x: 1, y: 0, z: 0 });
  while (hero.position[0] < 2.1) host.step(DT);
  assert.equal(hero.probe('jump').traversal, 'vault');
  assert.equal(hero.probe('swim').isAllowed, false);
  hero.input.hold('jump');
  const events = play(host, 5);
  assert.deepEqual([hero.mode, hero.move, hero.looks.activity().clip], ['vault', 'vault', 'vault']);
  const { character, traversal, height, text } = events.find(it => it.kind === 'traversed');
  assert.deepEqual([character, traversal], ['hero', 'vault']);
  near(height, 1);
  assert.match(text, /vault/);
  play(host, 60);
  assert.ok(hero.position[0] > 3.5 && hero.isGrounded);
  assert.deepEqual([...host.contacts].map(it => [it.character, it.body, it.tag]), [['hero', 'floor', 7]]);
});

test('a wall that is too tall for a step says by how much', () => {
  const { host, hero } = yard();
  host.bodies.add('ledge', Shape.box([2, 0.8, 8]), { position: [2, 0.4, 0] });
  hero.input.move([1, 0, 0]);
  play(host, 40);
  const { reason, measured, limit, text } = hero.probe('step');
  assert.deepEqual([reason, limit], ['too_tall', hero.dial('step.max_height')]);
  near(measured, 0.8);
  assert.match(text, /too tall/);
});

test('keys and tags of every kind come back as they were given', () => {
  for (const key of ['pont-é', 5, 2 ** 40, 2n ** 63n + 1n]) {
    const host = new Host();
    const tag = typeof key === 'string' ? 0 : key;
    host.bodies.add(key, Shape.box([4, 1, 4]), { position: [0, -0.5, 0], tag });
    const hero = host.characters.add(key);
    play(host, 2);
    assert.deepEqual([hero.base, host.contacts.at(0).character, host.contacts.at(0).tag, host.bodies.keys()], [key, key, tag, [key]]);
  }
  assert.equal(keyOf('a'), 0xaf63dc4c8601ec8cn);
});

test('a sensor that is removed is left by its name', () => {
  const { host, hero } = yard();
  host.bodies.add('coin', Shape.sphere(1), { role: 'sensor', tag: 3 });
  assert.equal(play(host, 1).find(it => it.kind === 'sensor_entered').tag, 3);
  assert.deepEqual(hero.sensors(), ['coin']);
  host.bodies.remove('coin');
  assert.equal(play(host, 1).find(it => it.kind === 'sensor_left').body, 'coin');
});

test('results outlast growth of the memory and a change of the cast', () => {
  const { host, hero } = yard();
  const last = host.characters.add('last', { position: [0, 0, 5] });
  const { position } = last;
  const side = 700;
  Shape.heightfield(new Float32Array(side * side), { columns: side, cellX: 1, cellZ: 1 }).dispose();
  for (let key = 0; key < 300; key++) host.characters.add(key, { position: [-5 - (key % 20), 0, Math.floor(key / 20)] });
  host.characters.remove(hero.key);
  last.input.move([1, 0, 0]);
  play(host, 30);
  assert.ok(position[0] > 1);
  for (const it of host.characters) if (it !== last) near(it.position, [-5 - (it.key % 20), 0, Math.floor(it.key / 20)]);
});

test('a lift carries its rider, who is drawn between steps', () => {
  const { host, hero } = yard({ position: [0, 1, 0] });
  host.bodies.add('lift', Shape.box([4, 1, 4]), { position: [0, 0.5, 0] });
  play(host, 10);
  for (let step = 1; step <= 20; step++) {
    host.bodies.move('lift', [step / 10, 0.5, 0]);
    host.step(DT);
  }
  near(hero.velocity, [6, 0, 0]);
  near(hero.relativeVelocity, [0, 0, 0]);
  host.interpolate(0.5);
  near(hero.drawnPosition, [1.95, 1, 0]);
  host.bodies.teleport('lift', [50, 0.5, 0]);
  play(host, 1);
  near(hero.position[0], 2, 0.2);
});

test('a body gives back its options and its shape', () => {
  const { host } = yard();
  const options = { role: 'door', layers: 0x80000001, oneWay: true, grips: true, locked: true, friction: 0.5, mass: 20, forbid: ['vault', 'climb'], tag: 9 };
  host.bodies.add('door', Shape.box([1, 2, 0.1]), { ...options, position: [5, 1, 0], conveyor: [1, 2, 3] });
  host.bodies.set('door', { enabled: false });
  const found = host.bodies.get('door');
  assert.deepEqual(found, { ...found, ...options, enabled: false });
  assert.deepEqual([...found.position, ...found.conveyor, ...found.rotation], [5, 1, 0, 1, 2, 3, 0, 0, 0, 1]);
  const triangle = [0, 0, 0, 1, 0, 0, 0, 0, 1];
  const shapes = [Shape.cylinder(1, 3), Shape.mesh(triangle), Shape.hull([...triangle, 0, 1, 0]), Shape.heightfield([1, 2, 3, 4], { columns: 2, cellX: 2, cellZ: 3 })];
  host.bodies.setShape('floor', Shape.compound(shapes.map((shape, index) => ({ shape, position: [index, 0, 0] }))));
  const parts = host.bodies.shape('floor').parts();
  const [cylinder, mesh, hull, field] = parts.map(it => it.shape.info());
  assert.deepEqual(parts.map(it => it.position[0]), [0, 1, 2, 3]);
  assert.deepEqual([cylinder.kind, cylinder.height, mesh.indices.length, hull.vertices.length, field.cellZ, [...field.heights]], ['cylinder', 3, 3, 12, 3, [1, 2, 3, 4]]);
});

test('a load is picked up, and its motion is listed', () => {
  const { host, hero } = yard();
  host.bodies.add('crate', Shape.box([0.4, 0.4, 0.4]), { position: [0.8, 0.2, 0], role: 'load', mass: 10 });
  hero.face([1, 0, 0]);
  hero.input.hold('use');
  play(host, 60);
  hero.input.move([1, 0, 0]);
  play(host, 5);
  assert.deepEqual([hero.load, host.motions.at(0).body], ['crate', 'crate']);
  assert.ok(host.motions.at(0).position[1] > 1);
});

test("a host for an engine gives that a character's weight", () => {
  const host = new Host({ forEngine: true });
  host.bodies.add('raft', Shape.box([4, 1, 4]), { position: [0, -0.5, 0], mass: 500 });
  host.characters.add('hero');
  play(host, 5);
  assert.ok(host.impulses.at(0).body === 'raft' && host.impulses.at(0).impulse[1] < 0);
});

test('a rope is swung on', () => {
  const { host, hero } = yard({ position: [0, 3, 0] });
  host.bodies.addRope('rope', { anchor: [0.2, 8, 0], length: 6 });
  host.bodies.addBar('bar', { from: [9, 3, -1], to: [9, 3, 1], capacity: 2 });
  hero.input.hold('grab');
  play(host, 20);
  assert.deepEqual([hero.mode, hero.base], ['swing', 'rope']);
  near(hero.looks.line().subarray(0, 3), [0.2, 8, 0]);
  assert.equal(host.bodies.get('bar').capacity, 2);
});

test('rays and sweeps meet bodies and characters, but for those filtered out', () => {
  const { host, hero } = yard();
  const hit = host.ray([9, 1, 0], [-20, 0, 0]);
  assert.deepEqual([hit.body, hit.isCharacter], ['hero', true]);
  near(hit.point, [hero.radius, 1, 0]);
  assert.equal(host.ray([9, 1, 0], [-20, 0, 0], { except: 'hero' }), undefined);
  near(host.sweep({ start: [5, 3, 0], radius: 1 }, [0, -4, 0]).fraction, 0.5);
  assert.equal(host.sweep({ start: [5, 3, 0], end: [5, 2, 0], radius: 1 }, [0, -4, 0], { bodies: 2 }), undefined);
  near(hero.freePlace([5, -0.1, 0], 2), [5, 0, 0], 0.5);
});

test('a rollback plays the same bits again, and brings back the same objects', () => {
  const { host, hero } = yard();
  hero.input.move([1, 0, 0.3]).hold('jump');
  play(host, 5);
  const [save, state] = [host.save(), hero.state()];
  play(host, 30);
  const digest = hero.digest();
  const late = host.characters.add('late', { position: [0, 0, -9] });
  host.characters.remove('hero');
  host.restore(save);
  assert.deepEqual([...host.characters], [hero]);
  assert.throws(() => late.digest(), /"late" has been removed/);
  for (let step = 0; step < 30; step++) host.replay(DT);
  assert.equal(hero.digest(), digest);
  hero.setState(state);
  play(host, 30);
  assert.equal(hero.digest(), digest);

  const [other, read] = [yard(), Save.fromBytes(host.save().toBytes())];
  assert.deepEqual(read.characters(), [keyOf('hero')]);
  other.host.load(read);
  assert.deepEqual(other.hero.position, hero.position);
});

test('gravity, the origin and unloaded regions are set', () => {
  const { host, hero } = yard();
  host.shiftOrigin([10, 0, 0]);
  near(hero.position, [-10, 0, 0]);
  host.setUnloaded([{ min: [-9, -5, -5], max: [0, 5, 5] }]);
  hero.input.move([1, 0, 0]);
  play(host, 60);
  assert.ok(hero.isWaiting);
  host.setUnloaded([]);
  hero.input.clear();
  host.setGravityToward([0, 1e6, 0], 9);
  play(host, 90);
  assert.ok(hero.velocity[1] > 1);
  hero.input.setGravity([9, 0, 0]);
  play(host, 90);
  near(hero.up, [-1, 0, 0]);
});

test('a game pushes, places and aims a character', () => {
  const { host, hero } = yard();
  hero.teleport([1, 5, 1]);
  hero.place([1.1, 5, 1]);
  hero.launch([0, 3, 0]);
  hero.knockBack([2, 0, 0]);
  near([...hero.position, ...hero.velocity], [1.1, 5, 1, 2, 3, 0], ROUNDING);
  hero.setVelocity([0, 0, 0]);
  hero.setTarget([1.1, 0.5, -90], 'floor');
  play(host, 90);
  near(hero.facing, [0, 0, -1]);
  hero.input.setRootMotion([0.1, 0, 0]);
  play(host, 10);
  near(hero.position[0], 2.1);
});

test('a key that was never pressed holds no button', () => {
  const [{ input }, keys] = [yard().hero, {}];
  assert.deepEqual([input.hold('jump').isHeld('jump'), input.hold('jump', keys.Space).isHeld('jump')], [true, false]);
});

test('a mask may be made with ~ and <<', () => {
  const { host } = yard();
  host.bodies.add('glass', Shape.box([1, 1, 1]), { position: [5, 2, 0], layers: 1 << 31 });
  assert.equal(host.bodies.get('glass').layers, 2 ** 31);
  assert.deepEqual([~0, ~(1 << 31)].map(bodies => host.ray([5, 9, 0], [0, -20, 0], { bodies, characters: ~1 }).body), ['glass', 'floor']);
});
