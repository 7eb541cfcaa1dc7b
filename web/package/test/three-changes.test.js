// A world that is rolled back, or changed from its own callbacks, and followers that come and go.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as THREE from 'three';
import { Save, init } from '../dist/index.js';
import { Avatar, ChaseCamera, Figure } from '../dist/three/index.js';
import { FLOAT, box, humanoid, stage, topAt } from './stage.js';
import { near } from './yard.js';

await init({ parts: ['camera', 'hulls', 'rigs', 'saves'] });

test('a character who is removed and then restored has its figure, avatar and camera again', () => {
  const { world, run } = stage();
  const [hero, camera] = [world.characters.add('hero'), new THREE.PerspectiveCamera()];
  const bodies = [new Figure(hero), new Avatar(hero, humanoid())];
  new ChaseCamera(hero, camera, { distance: 2 });
  run(5);
  const save = world.save();
  hero.teleport([20, 0, 0]);
  run(5);
  world.characters.remove('hero');
  run(5);
  world.restore(save);
  run(1, undefined, () => 1);
  run(5);
  for (const body of bodies) near(body.position, [0, 0, 0]);
  near(Math.hypot(camera.position.x, camera.position.z), 2, 0.1);
});

test('after a restore, bodies go to their meshes, and fling nobody on the way', () => {
  const [lift, block, coin] = [box([3, 1, 3], [0, 1, 0]), box([1, 2, 1], [0, 0, 5]), box([1, 2, 1], [0, 0, -5])];
  const { world, run } = stage(lift, block, coin);
  const hero = world.characters.add('hero', { position: [0, 1.5, 0] });
  const slide = time => lift.position.setX(time);
  run(60, slide);
  const [save, x] = [world.save(), hero.position[0]];
  block.position.x = 8;
  coin.scale.setScalar(0);
  run(500, slide);
  world.restore(save);
  run(1, slide);
  near(hero.position[0], x, 0.1);
  near([topAt(world, 0, 5), topAt(world, 8, 5), topAt(world, 0, -5), topAt(world, lift.position.x, 0)], [0, 1, 0, 1.5], FLOAT);
});

test("a door's mesh is where a save has the door, even if it is added after the load", () => {
  const newDoor = () => Object.assign(box([1, 2, 0.08], [0, 1, -2], 'door'), { userData: { traceur: { role: 'door' } } });
  const [door, twin] = [newDoor(), newDoor()];
  const { world, run } = stage(door);
  const hero = world.characters.add('hero');
  const shut = world.save();
  hero.input.move([0, 0, -1]);
  run(240);
  const [open, angle] = [Save.fromBytes(world.save().toBytes()), door.rotation.y];
  assert.ok(Math.abs(angle) > 1);
  hero.input.clear();
  world.restore(shut);
  run(1);
  near(door.rotation.y, 0, FLOAT);

  const next = stage();
  next.world.characters.add('hero');
  next.world.load(open);
  next.run(90);
  next.world.add(twin);
  next.run(1);
  near(twin.rotation.y, angle, FLOAT);
});

/** Two characters land in one step. Gives all that is told from the first landing on, at which `act` runs. */
function toldAfter(act) {
  const { world, run } = stage();
  for (const x of [0, 3]) new Figure(world.characters.add(x, { position: [x, 1, 0] }));
  const [save, told] = [world.save(), []];
  world.onEvent = ({ character, kind }) => {
    if (told.length > 0 || kind === 'landed') told.push(`${character} ${kind}`);
    if (told.length === 1) act(world, save);
  };
  for (let frame = 0; frame < 60 && told.length === 0; frame++) run(1);
  return told;
}

test('onEvent may remove a character, roll back, or dispose the world', () => {
  assert.deepEqual(toldAfter(() => {}), ['0 landed', '0 mode_changed', '3 landed', '3 mode_changed']);
  assert.deepEqual(toldAfter(world => world.characters.remove(0)), ['0 landed', '3 landed', '3 mode_changed']);
  assert.deepEqual(toldAfter((world, save) => world.restore(save)), ['0 landed']);
  assert.deepEqual(toldAfter(world => world.dispose()), ['0 landed']);
});

test('a new body is made before the old one is disposed, and the last is disposed after the world', () => {
  const { world, level, run } = stage();
  const hero = world.characters.add('hero');
  const old = [new Figure(hero), new Avatar(hero, humanoid())];
  run(2);
  const horned = humanoid();
  horned.getObjectByName('head').add(new THREE.Bone());
  const bodies = [new Figure(hero), new Avatar(hero, horned)];
  level.add(...bodies);
  run(1, undefined, () => 1);
  run(2);
  for (const body of old) body.dispose();
  hero.teleport([5, 0, 0]);
  run(2);
  for (const body of bodies) near(body.position, [5, 0, 0]);
  world.dispose();
  for (const body of bodies) body.dispose();
  assert.deepEqual(bodies.map(it => it.parent), [null, null]);
  assert.throws(() => run(1, undefined, () => 1), /disposed/);
});

test('a plain clone of a skinned model is refused', () => {
  const [model, skin] = [humanoid(), new THREE.SkinnedMesh()];
  model.add(skin);
  skin.bind(new THREE.Skeleton([model.getObjectByName('hips')]));
  const hero = stage().world.characters.add('hero');
  assert.throws(() => new Avatar(hero, model.clone()), /SkeletonUtils\.clone/);
  assert.equal(new Avatar(hero, model).model, model);
});
