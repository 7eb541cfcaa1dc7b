import assert from 'node:assert/strict';
import { test } from 'node:test';
import { CAPSULE, Host, Level, Tuning, init } from '../dist/index.js';
import { DT, ROUNDING, near, play, yard } from './yard.js';

await init({ parts: ['camera', 'figure', 'files', 'saves'] });

test('dials take numbers, switches and names, and go through a file', () => {
  const tuning = new Tuning({ 'walk.speed': 2, 'turn.to_look': false, 'body.shape': 'box' }).setMoves(['vault']);
  const read = new Tuning().apply(tuning.clone().toToml());
  const { choices, value } = read.dials().find(it => it.name === 'body.shape');
  assert.deepEqual([read.get('walk.speed'), read.get('turn.to_look'), choices[value], read.moves()], [2, 0, 'box', ['vault']]);
  assert.ok(read.setMoves('all').moves().includes('wall_run'));
  assert.ok(read.moves().every(it => !it.startsWith('custom_')));
  const { hero, host } = yard();
  hero.setTuning(tuning);
  hero.setDial('jump.air_jumps', 2);
  play(host, 1);
  assert.deepEqual([hero.dial('walk.speed'), hero.dial('jump.air_jumps')], [2, 2]);
});

test("modifiers, a floor's modifiers, layers and stuns act and end", () => {
  const { host, hero } = yard();
  const [speed, jump] = [hero.dial('walk.speed'), hero.dial('jump.height')];
  hero.modify('haste', [{ pace: 1.5, seconds: 5 }, { dial: 'jump.height', times: 0.5, seconds: 5 }, { off: ['vault'], seconds: 1 }]);
  host.bodies.setModifiers('floor', { pace: 0.5 });
  hero.input.move([1, 0, 0]);
  play(host, 60);
  near([hero.velocity[0], hero.dial('jump.height'), hero.timeLeft('haste')], [0.75 * speed, jump / 2, 4]);
  hero.removeEffect('haste');
  hero.stun(9);
  hero.teleport([0, 0, 0]);
  hero.addLayer('lunge', { kind: 'lunge', vector: [0, 0, 3], seconds: 0.4, via: [0, 0.5, 1.5], speeds: [1, 0] });
  hero.input.hold('jump');
  const dropped = play(host, 60).find(it => it.kind === 'input_dropped');
  near(hero.position, [0, 0, 3]);
  assert.deepEqual([hero.isStunned, hero.timeLeft('haste'), dropped.button, dropped.reason], [true, 0, 'jump', 'stunned']);
  hero.endStun();
  hero.input.clear();
  hero.modify('ghost', { ignoreBody: 'floor' });
  play(host, 30);
  assert.ok(hero.position[1] < -0.5);
});

test('a move that is data has its own button and mode, and costs a meter', () => {
  const tuning = new Tuning()
    .addMove({ name: 'dash', button: 'dash', distance: 4, duration: 0.2, cost: 30, endsIn: 'stop' })
    .addMove({ name: 'go_to', probe: 'target', speed: 3, endsIn: 'stop' })
    .addMeter({ max: 50, regain: 0, drain: { sprint: 10 } });
  const { host, hero } = yard({ tuning });
  hero.face([1, 0, 0]);
  hero.input.hold('dash');
  assert.equal(play(host, 2).find(it => it.kind === 'move_started').move, 'dash');
  assert.deepEqual([hero.mode, hero.input.isHeld('dash'), hero.input.isHeld('jump')], ['dash', true, false]);
  play(host, 30);
  hero.spend('stamina', 5);
  near([hero.position[0], hero.meter('stamina')], [4, 15]);
  hero.request('go_to', [4, 0, 2]);
  play(host, 90);
  near(hero.position, [4, 0, 2], 0.03);
});

test('a camera, a mannequin and cues follow a character', () => {
  const { host, hero } = yard();
  hero.camera.set({ distance: 3 });
  hero.camera.look([1, 0, 0]);
  hero.camera.turn(90, 0);
  hero.looks.setFigure(true);
  hero.looks.setClips([{ key: 'run', duration: 0.8, speed: 4 }]);
  play(host, 30);
  const [view, joints] = [hero.camera.view(), hero.looks.joints()];
  near([...view.ahead, ...view.right], [0, 0, 1, -1, 0, 0], ROUNDING);
  near(view.position[2], -3);
  assert.ok(joints.leftLeg.isPlanted && joints.head[1] > 1.5 && hero.looks.capsules().length >= 17 * CAPSULE);
  near(joints.rightLeg.sole[1], 0);
  hero.input.move([1, 0, 0]);
  play(host, 60);
  assert.deepEqual([hero.looks.cue().clip, hero.looks.cue().isLooped], ['run', true]);
  near(hero.looks.cue().rate, hero.velocity[0] / 4);
});

test('the course and a level in memory are played', () => {
  const level = Level.course();
  const host = new Host({ level });
  const hero = host.characters.add('hero', { position: level.start, tuning: level.tuning() });
  play(host, 30);
  assert.ok(hero.isGrounded && level.stations.length > 5 && level.stations[0].name !== '' && host.motions.length > 0);
  assert.equal(level.tickRate, 1 / DT);
  const floor = Level.read({ name: 'floor.obj', data: 'v -1 -1 1\nv 1 -1 1\nv 0 1 1\nf 1 2 3\n' }, { up: 'z', scale: 3 });
  near(new Host({ level: floor }).ray([0, 9, 0], [0, -20, 0]).point, [0, 3, 0]);
  assert.throws(() => Level.read({ name: 'a.glb', data: new Uint8Array(9) }), { code: 'bad_file', message: /a\.glb/ });
});
