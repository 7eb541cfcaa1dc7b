import { DT, GRAVITY, HEIGHT, MAX_SLOPE, PADDING, RADIUS, STEP } from './setup.js';

/** The least tread that it steps onto, in metres. */
const MIN_TREAD = 0.15;
/** A collider is in the upper half's groups, and meets the lower half's. */
const [LEVEL, CHARACTER] = [0x00010002, 0x00020001];

export async function rapier(level, count, build) {
  const { default: Rapier } = await import(build);
  await Rapier.init();
  const world = new Rapier.World({ x: 0, y: -GRAVITY, z: 0 });
  const mesh = Rapier.ColliderDesc.trimesh(Float32Array.from(level.vertices), Uint32Array.from(level.indices), Rapier.TriMeshFlags.FIX_INTERNAL_EDGES);
  world.createCollider(mesh.setCollisionGroups(LEVEL));
  world.step();
  // One collider stands for each in turn. Added after the only step, it is never in the broad phase.
  const body = world.createCollider(Rapier.ColliderDesc.capsule(HEIGHT / 2 - RADIUS, RADIUS).setCollisionGroups(CHARACTER));
  const controller = world.createCharacterController(PADDING);
  controller.enableAutostep(STEP, MIN_TREAD, false);
  controller.enableSnapToGround(STEP);
  controller.setMaxSlopeClimbAngle((MAX_SLOPE * Math.PI) / 180);
  controller.setMinSlopeSlideAngle((MAX_SLOPE * Math.PI) / 180);
  const [characters, wanted, moved] = [new Array(count), { x: 0, y: 0, z: 0 }, { x: 0, y: 0, z: 0 }];
  return {
    place(index, [x, y, z]) {
      characters[index] = { center: { x, y: y + HEIGHT / 2, z }, fallSpeed: 0, isGrounded: false };
    },
    tick(orders, feet, grounded) {
      for (let index = 0; index < count; index++) {
        const character = characters[index];
        const { center } = character;
        // Gravity on the ground only makes it slower and stickier.
        character.fallSpeed = character.isGrounded ? 0 : character.fallSpeed + GRAVITY * DT;
        wanted.x = orders[2 * index] * DT;
        wanted.y = -character.fallSpeed * DT;
        wanted.z = orders[2 * index + 1] * DT;
        body.setTranslation(center);
        controller.computeColliderMovement(body, wanted);
        const { x, y, z } = controller.computedMovement(moved);
        feet[3 * index] = center.x += x;
        feet[3 * index + 1] = (center.y += y) - HEIGHT / 2;
        feet[3 * index + 2] = center.z += z;
        grounded[index] = character.isGrounded = controller.computedGrounded();
      }
    },
  };
}
