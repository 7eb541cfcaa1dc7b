// The level, and seeded places and orders on it.

import { readFileSync } from 'node:fs';
import { Host, Shape } from '../package/dist/index.js';
import { HEIGHT, RADIUS } from './setup.js';

/** Wider than any mover's own gap, in metres. */
const CLEARANCE = 0.03;
/** The least upward part of the ground's normal: about 41°. */
const WALKABLE = 0.75;
/** A body that cannot be swept this far along each axis, in metres, is in something. */
const NUDGE = 0.001;

/** Park and Miller's generator, since `Math.random` takes no seed. */
export function seeded(seed) {
  let state = seed;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

export function readObj(path) {
  const [vertices, indices] = [[], []];
  for (const line of readFileSync(path, 'utf8').split('\n')) {
    const [word, ...rest] = line.trim().split(/\s+/);
    if (word === 'v') vertices.push(...rest.slice(0, 3).map(Number));
    if (word !== 'f') continue;
    const corners = rest.map(it => parseInt(it) - 1);
    for (let last = 2; last < corners.length; last++) indices.push(corners[0], corners[last - 1], corners[last]);
  }
  const lowest = vertices.filter((_, index) => index % 3 === 1).reduce((a, b) => Math.min(a, b));
  return { vertices, indices, lowest };
}

const minus = (a, b) => a.map((it, axis) => it - b[axis]);
const mix = (a, b, share) => a.map((it, axis) => it + (b[axis] - it) * share);
const above = ([x, y, z], height) => [x, y + height, z];

function grounds({ vertices, indices }) {
  const all = [];
  for (let [first, total] = [0, 0]; first < indices.length; first += 3) {
    const corners = indices.slice(first, first + 3).map(index => vertices.slice(3 * index, 3 * index + 3));
    const [u, v] = [minus(corners[1], corners[0]), minus(corners[2], corners[0])];
    const area = [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
    if (area[1] > WALKABLE * Math.hypot(...area)) all.push({ corners, total: (total += area[1]) });
  }
  return all;
}

/** Places for feet, spread evenly over walkable ground that has room to stand. */
export function places(level, count, random) {
  const [host, all, found] = [new Host(), grounds(level), []];
  host.bodies.add('level', Shape.mesh(level.vertices, level.indices));
  const nudges = [0, 1, 2].flatMap(axis => [NUDGE, -NUDGE].map(by => [0, 0, 0].with(axis, by)));
  for (let tries = 1000 * count; found.length < count; tries--) {
    if (tries === 0 || all.length === 0) throw new Error('the level has too little walkable ground');
    const share = random() * all.at(-1).total;
    const [a, b, c] = all.find(it => it.total >= share).corners;
    const start = above(mix(a, mix(b, c, random()), Math.sqrt(random())), 2 * RADIUS);
    const hit = host.sweep({ start, radius: RADIUS + CLEARANCE }, [0, -RADIUS, 0]);
    if (hit === undefined || hit.normal[1] <= WALKABLE) continue;
    const feet = above(start, -RADIUS * (1 + hit.fraction));
    const body = { start: above(feet, RADIUS), end: above(feet, HEIGHT - RADIUS), radius: RADIUS };
    if (nudges.every(nudge => host.sweep(body, nudge) === undefined)) found.push(feet);
  }
  return found;
}

/** Gives each character a new heading and a speed of 1.4 to 6 m/s every 30 to 120 ticks, as an X and a Z. */
export function wander(count, random) {
  const [left, orders] = [new Uint8Array(count), new Float64Array(2 * count)];
  return () => {
    for (let index = 0; index < count; index++) {
      if (left[index] === 0) {
        left[index] = 30 + Math.floor(91 * random());
        const [angle, speed] = [2 * Math.PI * random(), 1.4 + 4.6 * random()];
        orders.set([speed * Math.cos(angle), speed * Math.sin(angle)], 2 * index);
      }
      left[index]--;
    }
    return orders;
  };
}
