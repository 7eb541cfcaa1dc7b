import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as THREE from 'three';
import { init } from '../dist/index.js';
import { Avatar, ChaseCamera, Figure } from '../dist/three/index.js';
import { FLOAT, box, humanoid, stage, topAt } from './stage.js';
import { GAP, near } from './yard.js';

await init({ parts: ['camera', 'hulls', 'rigs', 'saves'] });

test('sheared, mirrored and instanced meshes are where three.js has them', () => {
  const material = new THREE.MeshBasicMaterial({ side: THREE.DoubleSide });
  const instances = new THREE.InstancedMesh(new THREE.ConeGeometry(1, 2, 5), material, 3);
  for (const index of [0, 1, 2]) instances.setMatrixAt(index, new THREE.Matrix4().makeRotationZ(index / 2).scale(new THREE.Vector3(1, 1 + index, 1 - index * 1.5)).setPosition(2 * index, 1, 2));
  const [turned, plain] = [box([2, 1, 2], [-2, 1, 0]), box([1, 2, 1], [1, 0, -2])];
  turned.rotation.set(0.4, 0.3, 0.2);
  plain.geometry.translate(0.5, 1, 0);
  turned.material = plain.material = material;
  const group = new THREE.Group().add(instances, turned, plain);
  group.scale.set(-1.5, 0.8, 1);
  const { world } = stage(group);
  const met = new Set();
  for (let x = -8.013; x < 8; x += 0.21) {
    for (let z = -4.007; z < 4; z += 0.21) {
      const [hit] = new THREE.Raycaster(new THREE.Vector3(x, 20, z), new THREE.Vector3(0, -1, 0), 0, 20).intersectObject(group);
      near(topAt(world, x, z), hit?.point.y ?? 0, GAP);
      if (hit === undefined) continue;
      const { body } = world.ray([x, 20, z], [0, -30, 0]);
      assert.deepEqual([world.meshOf(body).mesh.id, world.meshOf(body).instance], [hit.object.id, hit.instanceId]);
      met.add(body);
    }
  }
  assert.equal(met.size, 5);
  assert.equal(world.bodies.shape('floor').info().kind, 'box');
});

test('a mesh is rescaled, hidden, left out and removed', () => {
  const [block, ghost] = [box([1, 2, 1], [0, 0, 0]), box([1, 2, 1], [5, 0, 0])];
  ghost.userData.traceur = false;
  const { world, run } = stage(block, ghost);
  for (const scale of [2, 0, 3]) {
    run(1, () => block.scale.setScalar(scale));
    near([topAt(world, 0, 0), topAt(world, 5, 0)], [scale, 0], FLOAT);
  }
  assert.throws(() => world.add(block), /added already/);
  world.remove(block);
  near(topAt(world, 0, 0), 0, FLOAT);
  const bad = box([1, 1, 1], [0, 0, 0], 'pool');
  bad.userData.traceur = { rol: 'water' };
  assert.throws(() => world.add(new THREE.Group().add(block, bad)), /mesh "pool".*no option "rol"/);
  assert.deepEqual(world.bodies.keys(), ['floor']);
});

for (const [name, length] of [['144 Hz', () => 1000 / 144], ['25 Hz', () => 40], ['uneven frames', frame => 3 + ((frame * 17) % 41)]]) {
  test(`a mesh that moves in each frame carries a rider evenly, who is drawn on it, at ${name}`, () => {
    const lift = box([4, 1, 4], [0, 1, 0], 'lift');
    const { world, run } = stage(lift);
    const hero = world.characters.add('hero', { position: [0, 1.5, 0] });
    const figure = new Figure(hero);
    run(20, undefined, length);
    let start;
    const rise = time => lift.position.set(3 * (time - (start ??= time)), 1 + time - start, 0);
    run(60, rise, length);
    const offset = figure.position.clone().sub(lift.position);
    for (let frame = 0; frame < 60; frame++) {
      run(1, rise, () => length(frame));
      near(hero.velocity, [3, 1, 0], FLOAT);
      near(figure.position.clone().sub(lift.position), offset, FLOAT);
    }
    near(offset.y, 0.5);
    const { x } = figure.position;
    run(3, () => lift.position.setX(-25), length);
    near(hero.position[0], x, 0.5);
  });
}

test('a load that is carried takes its mesh along, and events are told', () => {
  const [crate, shelf] = [box([0.2, 0.2, 0.2], [0.4, 0.1, 0], 'crate'), new THREE.Group()];
  crate.userData.traceur = { role: 'load', mass: 10 };
  shelf.add(crate).scale.setScalar(2);
  const { world, run } = stage(shelf);
  const [hero, started] = [world.characters.add('hero'), []];
  world.onEvent = event => event.kind === 'move_started' && started.push(event.move);
  hero.face([1, 0, 0]);
  hero.input.hold('use');
  run(90);
  assert.deepEqual(started, ['carry']);
  assert.ok(crate.position.y > 0.5);
  near(crate.getWorldPosition(new THREE.Vector3()), world.bodies.get('crate').position);
});

test('the chase camera looks at its character, and stays out of a wall', () => {
  const { world, run } = stage(box([20, 9, 1], [0, 0, 2.5]));
  const [hero, camera] = [world.characters.add('hero'), new THREE.PerspectiveCamera()];
  hero.face([0, 0, -1]);
  new ChaseCamera(hero, camera);
  run(30);
  assert.ok(camera.position.z > 0.5 && camera.position.z < 2);
  camera.updateMatrixWorld();
  const { x, y } = new THREE.Vector3(0, 1.5, 0).project(camera);
  near([x, y], [0, 0], 0.5);
});

test("an avatar plays its clip, with each foot on its own step", () => {
  const { world, run } = stage(box([2, 0.3, 2], [1.02, 0, 0]));
  const [hero, model] = [world.characters.add('hero', { position: [0, 0.15, 0] }), humanoid()];
  const nod = new THREE.Quaternion().setFromAxisAngle(new THREE.Vector3(1, 0, 0), 0.3).toArray();
  const animations = [new THREE.AnimationClip('Idle_Loop', 1, [new THREE.QuaternionKeyframeTrack('head.quaternion', [0, 1], [...nod, ...nod])])];
  assert.throws(() => new Avatar(hero, model, { animations, clips: { run: 'Jog' } }), /no clip "Jog".*Idle_Loop/);
  hero.face([0, 0, 1]);
  new Avatar(hero, model, { animations });
  run(90);
  const [left, right] = ['footL', 'footR'].map(name => model.getObjectByName(name).getWorldPosition(new THREE.Vector3()));
  near([left.y, right.y], [0.15 + 0.08, 0.08]);
  assert.deepEqual([hero.looks.cue().clip, hero.looks.planted], ['idle', { left: true, right: true }]);
  near(model.getObjectByName('head').rotation.x, 0.3, 0.05);
  hero.looks.setControls({ lookAt: [9, 1.6, 3] });
  run(60);
  assert.ok(model.getObjectByName('head').getWorldDirection(new THREE.Vector3()).x > 0.5);
});

test('a mesh that is not finite is named, and one whose body the game has removed can go too', () => {
  const crate = box([1, 2, 1], [0, 0, 0], 'crate');
  const { world, run } = stage(crate);
  assert.throws(() => run(1, () => crate.position.setX(NaN)), /mesh "crate".*not finite/);
  run(1, () => crate.position.setX(3));
  near(topAt(world, 3, 0), 1, FLOAT);
  world.bodies.remove('crate');
  world.remove(crate);
  assert.equal(world.meshOf('crate'), undefined);
  assert.throws(() => world.remove('floor'), /must be an Object3D/);
  assert.throws(() => world.add(crate, { still: 'false' }), /`still` is "false"/);
});

for (const isInstanced of [false, true]) {
  test(`a rope's ${isInstanced ? 'instance' : 'mesh'} goes through the hands that hold it, and swings on from there`, () => {
    const [geometry, at] = [new THREE.CylinderGeometry(0.03, 0.03, 4), new THREE.Matrix4().makeTranslation(1, 3.5, 0)];
    const rope = Object.assign(isInstanced ? new THREE.InstancedMesh(geometry, undefined, 1) : new THREE.Mesh(geometry), { name: 'rope' });
    if (isInstanced) rope.setMatrixAt(0, at);
    else rope.applyMatrix4(at);
    rope.userData.traceur = { role: 'rope' };
    const { world, run } = stage(new THREE.Group().translateX(2).add(rope));
    const along = y => {
      rope.updateWorldMatrix(true, false);
      if (isInstanced) rope.getMatrixAt(0, at);
      return new THREE.Vector3(0, y, 0).applyMatrix4(isInstanced ? at.premultiply(rope.matrixWorld) : rope.matrixWorld);
    };
    const hero = world.characters.add('hero');
    hero.input.move([1, 0, 0]).hold('grab');
    run(84, () => hero.input.hold('jump', hero.move === undefined && hero.position[0] > 1.5));
    const hands = new THREE.Vector3().fromArray(hero.looks.line(), 3);
    assert.ok(hands.x > 5);
    near(new THREE.Line3(along(2), along(-2)).closestPointToPoint(hands, true, new THREE.Vector3()), hands, 0.1);
    near(along(1.97), [3, 5.47, 0]);
    near(world.bodies.get(isInstanced ? 'rope[0]' : 'rope').position, [3, 3.5, 0], FLOAT);
    const end = along(-2);
    hero.input.clear();
    for (let frame = 0; frame < 4; frame++) {
      run(1);
      near(along(-2), end, 0.3);
    }
    assert.ok(rope.matrixAutoUpdate);
  });
}

for (const rate of [25, 144]) {
  test(`a door on a moving ship stays on its hinge, at ${rate} Hz`, () => {
    const door = box([1, 2, 0.08], [0, 2.2, -2]);
    door.userData.traceur = { role: 'door' };
    const ship = new THREE.Group().add(box([9, 0.4, 9], [0, 1, 0]), door);
    const { world, run } = stage(ship);
    const hero = world.characters.add('hero', { position: [0, 1.2, 0] });
    for (const [seconds, z] of [[1, 0], [0.8, -1], [2, 0]]) {
      hero.input.move([0, 0, z]);
      run(seconds * rate, time => ship.position.setX(2 * time), () => 1000 / rate);
    }
    assert.ok(Math.abs(door.rotation.y) > 1);
    near(new THREE.Vector3(-0.5, 0, 0).applyMatrix4(door.matrix), [-0.5, 2.2, -2]);
  });
}

test('a falling load is put elsewhere in a frame that has no step', () => {
  const crate = box([0.5, 0.5, 0.5], [0, 3, 0], 'crate');
  crate.userData.traceur = { role: 'load', mass: 10 };
  const { world, run } = stage(crate);
  world.characters.add('hero', { position: [-3, 0, 0] });
  run(2);
  run(10, (_, frame) => frame === 0 && crate.position.setY(4));
  assert.ok(crate.position.y < 4);
  run(1, () => crate.position.setX(9), () => 1);
  run(2);
  near([crate.position.x, world.bodies.get('crate').position[0]], [9, 9]);
});
