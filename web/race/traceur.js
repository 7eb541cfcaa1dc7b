import { Host, Shape, Tuning } from '../package/dist/index.js';
import { DT, HEIGHT, MAX_SLOPE, RADIUS, STEP } from './setup.js';

/** Over the fastest order, in m/s. */
const TOP_SPEED = 8;
/** In m/s². The peers take the velocity that they are given at once. */
const AT_ONCE = 1e6;

export function traceur(level, count, moves) {
  const tuning = new Tuning({
    'body.radius': RADIUS,
    'body.height': HEIGHT,
    'step.max_height': STEP,
    'walk.max_slope': MAX_SLOPE,
    'walk.speed': TOP_SPEED,
    'walk.acceleration': AT_ONCE,
    'jump.air_acceleration': AT_ONCE,
    'crowd.layers': 0,
    'crowd.blocked_by': 0,
  }).setMoves(moves);
  const [host, movement] = [new Host(), new Float64Array(3)];
  host.bodies.add('level', Shape.mesh(level.vertices, level.indices));
  const characters = Array.from({ length: count }, (_, key) => host.characters.add(key, { tuning }));
  return {
    place: (index, feet) => characters[index].teleport(feet),
    tick(orders, feet, grounded) {
      for (let index = 0; index < count; index++) {
        movement[0] = orders[2 * index] / TOP_SPEED;
        movement[2] = orders[2 * index + 1] / TOP_SPEED;
        characters[index].input.move(movement);
      }
      host.step(DT);
      for (let index = 0; index < count; index++) {
        feet.set(characters[index].position, 3 * index);
        grounded[index] = characters[index].mode === 'ground';
      }
    },
  };
}
