// Jolt's CharacterVirtual, moved by ExtendedUpdate. It has no contact listener, which would call JavaScript for every contact.

import { DT, GRAVITY, HEIGHT, MAX_SLOPE, PADDING, RADIUS, STEP } from './setup.js';

/** In metres, as in benches/peers. */
const MIN_STEP_FORWARD = 0.1;
const [STILL, MOVING] = [0, 1];

function newSystem(Jolt) {
  const settings = new Jolt.JoltSettings();
  const [pairs, layers] = [new Jolt.ObjectLayerPairFilterTable(2), new Jolt.BroadPhaseLayerInterfaceTable(2, 2)];
  pairs.EnableCollision(STILL, MOVING);
  for (const layer of [STILL, MOVING]) layers.MapObjectToBroadPhaseLayer(layer, new Jolt.BroadPhaseLayer(layer));
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = layers;
  settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(layers, 2, pairs, 2);
  settings.mMaxWorkerThreads = 0;
  return new Jolt.JoltInterface(settings);
}

function addLevel(Jolt, system, { vertices, indices }) {
  const [points, triangles] = [new Jolt.VertexList(), new Jolt.IndexedTriangleList()];
  for (let at = 0; at < vertices.length; at += 3) points.push_back(new Jolt.Float3(...vertices.slice(at, at + 3)));
  for (let at = 0; at < indices.length; at += 3) triangles.push_back(new Jolt.IndexedTriangle(...indices.slice(at, at + 3), 0));
  const shape = new Jolt.MeshShapeSettings(points, triangles, new Jolt.PhysicsMaterialList()).Create().Get();
  const body = new Jolt.BodyCreationSettings(shape, new Jolt.RVec3(0, 0, 0), new Jolt.Quat(0, 0, 0, 1), Jolt.EMotionType_Static, STILL);
  system.GetBodyInterface().CreateAndAddBody(body, Jolt.EActivation_DontActivate);
  system.OptimizeBroadPhase();
}

export async function jolt(level, count, build) {
  const Jolt = await (await import(build)).default();
  const engine = newSystem(Jolt);
  const [system, scratch] = [engine.GetPhysicsSystem(), engine.GetTempAllocator()];
  addLevel(Jolt, system, level);

  const settings = new Jolt.CharacterVirtualSettings();
  settings.mShape = new Jolt.CapsuleShape(HEIGHT / 2 - RADIUS, RADIUS);
  settings.mShapeOffset = new Jolt.Vec3(0, HEIGHT / 2, 0);
  settings.mMaxSlopeAngle = (MAX_SLOPE * Math.PI) / 180;
  settings.mCharacterPadding = PADDING;
  settings.mSupportingVolume = new Jolt.Plane(new Jolt.Vec3(0, 1, 0), -RADIUS);
  const update = new Jolt.ExtendedUpdateSettings();
  update.mStickToFloorStepDown = new Jolt.Vec3(0, -STEP, 0);
  update.mWalkStairsStepUp = new Jolt.Vec3(0, STEP, 0);
  update.mWalkStairsMinStepForward = MIN_STEP_FORWARD;

  const [position, velocity, gravity] = [new Jolt.RVec3(0, 0, 0), new Jolt.Vec3(0, 0, 0), new Jolt.Vec3(0, -GRAVITY, 0)];
  const [broad, layers, bodies, shapes] = [new Jolt.BroadPhaseLayerFilter(), new Jolt.ObjectLayerFilter(), new Jolt.BodyFilter(), new Jolt.ShapeFilter()];
  const characters = Array.from({ length: count }, () => new Jolt.CharacterVirtual(settings, position, new Jolt.Quat(0, 0, 0, 1), system));
  // Kept here, which saves calls.
  const rises = new Float64Array(count);
  const onGround = Jolt.EGroundState_OnGround;
  return {
    place(index, [x, y, z]) {
      // Jolt holds the shape above its position by the padding.
      position.Set(x, y - PADDING, z);
      characters[index].SetPosition(position);
      characters[index].RefreshContacts(broad, layers, bodies, shapes, scratch);
      rises[index] = 0;
    },
    tick(orders, feet, grounded) {
      for (let index = 0; index < count; index++) {
        const character = characters[index];
        rises[index] = grounded[index] ? 0 : rises[index] - GRAVITY * DT;
        velocity.Set(orders[2 * index], rises[index], orders[2 * index + 1]);
        character.SetLinearVelocity(velocity);
        character.ExtendedUpdate(DT, gravity, update, broad, layers, bodies, shapes, scratch);
        const at = character.GetPosition();
        feet[3 * index] = at.GetX();
        feet[3 * index + 1] = at.GetY() + PADDING;
        feet[3 * index + 2] = at.GetZ();
        grounded[index] = character.GetGroundState() === onGround;
      }
    },
  };
}
