// What the tests stand on.

import assert from 'node:assert/strict';
import { Host, Shape } from '../dist/index.js';

export const DT = 1 / 60;
/** In metres: more than the gap that a body keeps from what it touches. */
export const GAP = 0.02;
/** The rounding of a few sums of doubles of about 1. */
export const ROUNDING = 1e-9;

export function yard(options) {
  const host = new Host();
  host.bodies.add('floor', Shape.box([200, 1, 200]), { position: [0, -0.5, 0], tag: 7 });
  const hero = host.characters.add('hero', options);
  host.step(DT);
  return { host, hero };
}

/** Takes steps, and gives copies of their events. */
export function play(host, steps) {
  const events = [];
  for (let step = 0; step < steps; step++) {
    host.step(DT);
    for (const event of host.events) events.push({ ...event, text: String(event) });
  }
  return events;
}

export function near(actual, expected, within = GAP) {
  const [found, wanted] = [actual, expected].map(it => (typeof it === 'number' ? [it] : [...it]));
  const isNear = found.length === wanted.length && found.every((it, axis) => Math.abs(it - wanted[axis]) <= within);
  assert.ok(isNear, `${found} is not within ${within} of ${wanted}`);
}
