// Races the package against the WebAssembly builds of Rapier and Jolt. docs/javascript.md has the method.

import { parseArgs } from 'node:util';
import { setFlagsFromString } from 'node:v8';
import { init } from '../package/dist/index.js';
import { jolt } from './jolt.js';
import { places, readObj, seeded, wander } from './level.js';
import { rapier } from './rapier.js';
import { DT } from './setup.js';
import { traceur } from './traceur.js';

/** The ticks that one runner takes before the next has its turn. */
const TURN = 20;
/** Ticks that are not timed, in which V8 optimises the JavaScript. */
const WARM_UP = 60;
/** A character this far below the level, in metres, has fallen out of it. */
const FALLEN = 2;
const TARGET = 3;

const MOVERS = {
  traceur: (...setup) => traceur(...setup, []),
  traceur_all: (...setup) => traceur(...setup, 'all'),
  jolt: (...setup) => jolt(...setup, 'jolt-physics/wasm-compat'),
  // The only build that its makers ship with SIMD.
  jolt_simd: (...setup) => jolt(...setup, 'jolt-physics/wasm-compat-multithread'),
  rapier: (...setup) => rapier(...setup, '@dimforge/rapier3d-compat'),
  rapier_simd: (...setup) => rapier(...setup, '@dimforge/rapier3d-simd-compat'),
};

class Runner {
  tally = { time: 0, ticks: 0, grounded: 0, asked: 0, covered: 0 };

  constructor(name, mover, starts, lowest, orders) {
    Object.assign(this, { name, mover, starts, lowest, orders });
    this.feet = Float64Array.from(starts.flat());
    this.grounded = new Uint8Array(starts.length);
    starts.forEach((feet, index) => mover.place(index, feet));
  }

  run(ticks, isCounted) {
    const { feet, grounded } = this;
    const tally = isCounted ? this.tally : { ...this.tally };
    for (let tick = 0; tick < ticks; tick++) {
      const [orders, last, start] = [this.orders(), feet.slice(), process.cpuUsage()];
      this.mover.tick(orders, feet, grounded);
      const { user, system } = process.cpuUsage(start);
      tally.time += user + system;
      this.starts.forEach((place, index) => {
        tally.ticks++;
        tally.grounded += grounded[index];
        tally.asked += Math.hypot(orders[2 * index], orders[2 * index + 1]) * DT;
        tally.covered += Math.hypot(feet[3 * index] - last[3 * index], feet[3 * index + 2] - last[3 * index + 2]);
        if (feet[3 * index + 1] >= this.lowest) return;
        feet.set(place, 3 * index);
        this.mover.place(index, place);
      });
    }
  }

  get microseconds() {
    return this.tally.time / this.tally.ticks;
  }
}

const defaults = { characters: '1000', ticks: '600', seed: '1', movers: Object.keys(MOVERS).join(), wasm: undefined };
const options = Object.fromEntries(Object.entries(defaults).map(([name, value]) => [name, { type: 'string', ...(value && { default: value }) }]));
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const [count, ticks, seed] = [values.characters, values.ticks, values.seed].map(Number);
const names = values.movers.split(',');
if (positionals.length !== 1 || ![count, ticks, seed].every(it => Number.isInteger(it) && it > 0) || !names.every(it => it in MOVERS)) {
  console.error(`usage: node race.js LEVEL.obj [--characters N] [--ticks N] [--seed N] [--wasm FILE] [--movers ${defaults.movers}]`);
  process.exit(2);
}

// All WebAssembly is optimised as it loads. Otherwise the compiler's threads would count as the time of whoever is running.
setFlagsFromString('--no-liftoff');
setFlagsFromString('--no-wasm-lazy-compilation');
await init({ wasm: values.wasm });
const level = readObj(positionals[0]);
const starts = places(level, count, seeded(seed));
const runners = [];
for (const name of names) {
  runners.push(new Runner(name, await MOVERS[name](level, count), starts, level.lowest - FALLEN, wander(count, seeded(seed + 1))));
}
for (let done = -WARM_UP; done < ticks; done += TURN) {
  for (const runner of runners) runner.run(Math.min(TURN, ticks - done), done >= 0);
}

const percent = share => Number((100 * share).toFixed(1));
console.table(Object.fromEntries(runners.map(({ name, microseconds, tally }) => [name, {
  'µs per character-tick': Number(microseconds.toFixed(2)),
  'progress (%)': percent(tally.covered / tally.asked),
  'grounded (%)': percent(tally.grounded / tally.ticks),
}])));
const own = runners.find(it => it.name === 'traceur');
const [peer] = runners.filter(it => !it.name.startsWith('traceur')).sort((a, b) => a.microseconds - b.microseconds);
const ratio = own && peer ? peer.microseconds / own.microseconds : undefined;
if (ratio) console.log(`${peer.name} takes ${ratio.toFixed(2)} times as long as traceur; the target is ${TARGET}`);
// Jolt's threaded build leaves workers that would keep the process alive.
process.exit(ratio < TARGET ? 1 : 0);
