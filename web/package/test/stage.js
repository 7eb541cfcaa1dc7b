// What the tests of the layer for three.js stand on.

import * as THREE from 'three';
import { World } from '../dist/three/index.js';

/** In metres: the rounding of a Float32Array of a few metres. */
export const FLOAT = 1e-4;

export function box(size, position, name = '') {
  const mesh = Object.assign(new THREE.Mesh(new THREE.BoxGeometry(...size)), { name });
  mesh.position.set(...position);
  return mesh;
}

export function stage(...meshes) {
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

export const topAt = (world, x, z) => world.ray([x, 20, z], [0, -30, 0]).point[1];

/** In centimetres, as many are. */
export function humanoid() {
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
