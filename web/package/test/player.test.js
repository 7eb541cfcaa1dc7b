import assert from 'node:assert/strict';
import { setMaxListeners } from 'node:events';
import { test } from 'node:test';
import * as THREE from 'three';
import { init } from '../dist/index.js';
import { Player } from '../dist/three/index.js';
import { stage } from './stage.js';

await init({ parts: ['camera', 'hulls'] });
// Node warns of the many listeners that share one signal.
setMaxListeners(0);

function seated(options) {
  const { world, run } = stage();
  const [hero, window] = [world.characters.add('hero'), new EventTarget()];
  const element = Object.assign(new EventTarget(), { ownerDocument: { defaultView: window } });
  const player = new Player(hero, new THREE.PerspectiveCamera(), element, options);
  /** Says whether the game took the key from the browser. */
  const press = (code, ctrlKey = false) => !window.dispatchEvent(Object.assign(new Event('keydown', { cancelable: true }), { code, ctrlKey }));
  return { hero, player, press, run };
}

test("Ctrl is the browser's, unless a game binds it", () => {
  const usual = seated();
  assert.deepEqual([usual.press('ControlLeft', true), usual.press('KeyF', true), usual.press('KeyF')], [false, false, true]);
  const own = seated({ bindings: { crouch: ['ControlLeft'] } });
  assert.deepEqual([own.press('ControlLeft', true), own.press('KeyF', true)], [true, true]);
});

test('the body turns with the look in first person, however that is chosen', () => {
  const { hero, player, press, run } = seated();
  player.chase.set({ firstPerson: true });
  run(2);
  assert.equal(hero.dial('turn.to_look'), 1);
  press('KeyV');
  run(2);
  assert.equal(hero.dial('turn.to_look'), 0);
  hero.setDial('turn.to_look', true);
  run(2);
  assert.equal(hero.dial('turn.to_look'), 1);
});
