import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as THREE from 'three';
import { init } from '../dist/index.js';
import { Avatar, ChaseCamera, Figure, World } from '../dist/three/index.js';
import { GAP, near } from './yard.js';

await init({ full: true });

/** In metres: the rounding of a Float32Array of a few metres. */
const FLOAT = 1e-4;

function box(size, position, name = '') {
  const mesh = Object.assign(new THREE.Mesh(new THREE.BoxGeometry(...size)), { name });
  mesh.position.set(...position);
  return mesh;
}

function stage(...meshes) {
  const [world, level] = [new World(), new THREE.Group().add(box([60, 1, 60], [0, -0.5, 0], 'floor'), ...meshes)];
  world.add(level);
  let time = 0;
  const run = (frames, each = () => {}, length = () => 1000 / 60) => {
    for (let frame = 0; frame < frames; frame++) {
      each((time += length(frame)) / 1000, frame);
      world.update(time);
    }
  };
  return { world, level, run };
}

const topAt = (world, x, z) => world.ray([x, 20, z], [0, -30, 0]).point[1];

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

/** In centimetres, as many are. */
function humanoid() {
  const bone = (name, position, ...children) => {
    const it = Object.assign(new THREE.Bone(), { name });
    it.position.set(...position);
    return children.reduce((parent, child) => parent.add(child), it);
  };
  const leg = (side, x) => bone(`thigh${side}`, [x, -5, 0], bone(`shin${side}`, [0, -42, 1], bone(`foot${side}`, [0, -42, -1], bone(`toe${side}`, [0, -6, 14]))));
  const model = new THREE.Group().add(bone('hips', [0, 97, 0], leg('L', 10), leg('R', -10), bone('spine', [0, 20, 0], bone('head', [0, 45, 0]))));
  model.scale.setScalar(0.01);
  return model;
}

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
