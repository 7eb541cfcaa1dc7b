// Generated from crates/traceur-c by `cargo run -p traceur-bindgen`.
// A struct is its SIZE and its fields' offsets, in bytes. One that is passed by value is passed by its address.

export const Flag = {
  grounded: 1,
  has_base: 2,
  has_load: 4,
  stunned: 8,
  waiting: 16,
  faulted: 32,
  in_danger: 64,
} as const;

export const Button = {
  jump: 1,
  sprint: 2,
  crouch: 4,
  climb: 8,
  grab: 16,
  drop: 32,
  spin: 64,
  grapple: 128,
  use: 1099511627776,
} as const;

export const Status = {
  ok: 0,
  null: 1,
  bad_handle: 2,
  bad_size: 3,
  out_of_range: 4,
  unknown_name: 5,
  not_found: 6,
  duplicate: 7,
  full: 8,
  too_small: 9,
  invalid: 10,
  bad_file: 11,
  bad_save: 12,
  not_ready: 13,
  fault: 14,
  panic: 15,
} as const;

export const Axis = {
  usual: 0,
  x: 1,
  y: 2,
  z: 3,
} as const;

export const DialKind = {
  number: 0,
  count: 1,
  mask: 2,
  switch: 3,
  choice: 4,
} as const;

export const EventKind = {
  jumped: 0,
  landed: 1,
  stepped: 2,
  traversed: 3,
  move_started: 4,
  move_ended: 5,
  air_jumps_refreshed: 6,
  mode_changed: 7,
  refused: 8,
  interrupted: 9,
  input_dropped: 10,
  stuck: 11,
  crushed: 12,
  teleported: 13,
  knocked: 14,
  waiting: 15,
  sensor_entered: 16,
  sensor_left: 17,
  custom: 18,
} as const;

export const LayerKind = {
  steady: 0,
  knock: 1,
  lunge: 2,
} as const;

export const Mode = {
  ground: 0,
  air: 1,
  slide: 2,
  vault: 3,
  mantle: 4,
  hang: 5,
  climb: 6,
  grips: 7,
  ladder: 8,
  wall_run: 9,
  swing: 10,
  swim: 11,
  custom: 12,
  sit: 13,
} as const;

export const ModifierKind = {
  times: 0,
  plus: 1,
  set: 2,
  pace: 3,
  off: 4,
  ignore_body: 5,
  ignore_character: 6,
} as const;

export const Move = {
  vault: 0,
  mantle: 1,
  hang: 2,
  slide: 3,
  wall_run: 4,
  spin: 5,
  climb: 6,
  grips: 7,
  ladder: 8,
  swing: 9,
  grapple: 10,
  swim: 11,
  door: 12,
  carry: 13,
  sit: 14,
  walk: 15,
  fall: 16,
  none: 255,
} as const;

export const NameKind = {
  mode: 0,
  move: 1,
  button: 2,
  reason: 3,
  event: 4,
  traversal: 5,
} as const;

export const Reason = {
  nothing_ahead: 0,
  too_tall: 1,
  too_low: 2,
  too_steep: 3,
  too_narrow: 4,
  too_deep: 5,
  too_oblique: 6,
  too_slow: 7,
  too_fast: 8,
  too_far: 9,
  spent: 10,
  grounded: 11,
  occupied: 12,
  no_face: 13,
  no_room: 14,
  no_landing: 15,
  blocked: 16,
  cooldown: 17,
  disabled: 18,
  forbidden: 19,
  airborne: 20,
  busy: 21,
  replaced: 22,
  body_gone: 23,
  knocked: 24,
  teleported: 25,
  embedded: 26,
  wedged: 27,
  not_loaded: 28,
  no_jump: 29,
  stunned: 30,
  vetoed: 31,
  exhausted: 32,
  locked: 33,
  too_heavy: 34,
  hands_full: 35,
  too_long: 36,
  none: 255,
} as const;

export const Role = {
  solid: 0,
  sensor: 1,
  water: 2,
  rope: 3,
  bar: 4,
  ladder: 5,
  door: 6,
  load: 7,
  seat: 8,
} as const;

export const ShapeKind = {
  box: 0,
  sphere: 1,
  capsule: 2,
  cylinder: 3,
  hull: 4,
  mesh: 5,
  heightfield: 6,
  compound: 7,
} as const;

export const Traversal = {
  vault: 0,
  low: 1,
  high: 2,
  none: 255,
} as const;

export const Vec3 = {
  SIZE: 24,
  x: 0,
  y: 8,
  z: 16,
} as const;

export const Spot = {
  SIZE: 40,
  size: 0,
  isOnBody: 4,
  body: 8,
  point: 16,
} as const;

export const Quat = {
  SIZE: 32,
  x: 0,
  y: 8,
  z: 16,
  w: 24,
} as const;

export const Pose = {
  SIZE: 56,
  position: 0,
  rotation: 24,
} as const;

export const Body = {
  SIZE: 168,
  size: 0,
  role: 4,
  pose: 8,
  layers: 64,
  capacity: 68,
  oneWay: 72,
  grips: 76,
  locked: 80,
  enabled: 84,
  friction: 88,
  mass: 96,
  conveyor: 104,
  spin: 128,
  forbid: 152,
  tag: 160,
} as const;

export const Modifier = {
  SIZE: 48,
  size: 0,
  kind: 4,
  value: 8,
  seconds: 16,
  moves: 24,
  target: 32,
  dial: 40,
} as const;

export const Character = {
  SIZE: 232,
  size: 0,
  flags: 4,
  key: 8,
  mode: 16,
  moveId: 20,
  position: 24,
  velocity: 48,
  relativeVelocity: 72,
  groundNormal: 96,
  drawnPosition: 120,
  up: 144,
  facing: 168,
  height: 192,
  radius: 200,
  turn: 208,
  base: 216,
  load: 224,
} as const;

export const Layer = {
  SIZE: 88,
  size: 0,
  kind: 4,
  vector: 8,
  seconds: 32,
  control: 40,
  via: 48,
  bends: 72,
  speeds: 76,
  speedCount: 80,
} as const;

export const Event = {
  SIZE: 104,
  size: 0,
  kind: 4,
  character: 8,
  moveId: 16,
  reason: 20,
  from: 24,
  to: 28,
  traversal: 32,
  code: 36,
  button: 40,
  body: 48,
  tag: 56,
  speed: 64,
  height: 72,
  measured: 80,
  limit: 88,
  value: 96,
} as const;

export const Contact = {
  SIZE: 80,
  size: 0,
  isCharacter: 4,
  character: 8,
  body: 16,
  tag: 24,
  point: 32,
  normal: 56,
} as const;

export const Impulse = {
  SIZE: 72,
  size: 0,
  character: 8,
  body: 16,
  point: 24,
  impulse: 48,
} as const;

export const Motion = {
  SIZE: 96,
  size: 0,
  body: 8,
  pose: 16,
  velocity: 72,
} as const;

export const Frame = {
  SIZE: 64,
  size: 0,
  characters: 4,
  characterCapacity: 8,
  characterCount: 12,
  events: 16,
  eventCapacity: 20,
  eventCount: 24,
  contacts: 28,
  contactCapacity: 32,
  contactCount: 36,
  impulses: 40,
  impulseCapacity: 44,
  impulseCount: 48,
  motions: 52,
  motionCapacity: 56,
  motionCount: 60,
} as const;

export const Bounds = {
  SIZE: 48,
  min: 0,
  max: 24,
} as const;

export const LevelOptions = {
  SIZE: 16,
  size: 0,
  up: 4,
  scale: 8,
} as const;

export const File = {
  SIZE: 16,
  size: 0,
  name: 4,
  bytes: 8,
  byteCount: 12,
} as const;

export const LevelInfo = {
  SIZE: 56,
  size: 0,
  hasStart: 4,
  start: 8,
  tickRate: 32,
  lowest: 40,
  stationCount: 48,
} as const;

export const Station = {
  SIZE: 64,
  size: 0,
  position: 8,
  facing: 32,
  name: 56,
} as const;

export const Activity = {
  SIZE: 104,
  size: 0,
  hasTarget: 4,
  time: 8,
  duration: 16,
  speed: 24,
  point: 32,
  normal: 56,
  obstacleHeight: 80,
  side: 88,
  clip: 96,
} as const;

export const Camera = {
  SIZE: 48,
  size: 0,
  firstPerson: 4,
  distance: 8,
  radius: 16,
  sliver: 24,
  easeTime: 32,
  lookAhead: 40,
} as const;

export const View = {
  SIZE: 152,
  size: 0,
  position: 8,
  forward: 32,
  up: 56,
  look: 80,
  ahead: 104,
  right: 128,
} as const;

export const Touch = {
  SIZE: 16,
  from: 0,
  to: 8,
} as const;

export const Clip = {
  SIZE: 128,
  size: 0,
  duration: 8,
  speed: 16,
  edge: 24,
  depth: 48,
  leftHand: 56,
  rightHand: 72,
  leftFoot: 88,
  rightFoot: 104,
  key: 120,
} as const;

export const Cue = {
  SIZE: 184,
  size: 0,
  looped: 4,
  phase: 8,
  rate: 16,
  facing: 24,
  direction: 48,
  turnRate: 56,
  lean: 64,
  edge: 88,
  origin: 112,
  height: 136,
  warp: 144,
  accentTime: 152,
  accentWeight: 160,
  hasObstacle: 168,
  clip: 172,
  accent: 176,
} as const;

export const Leg = {
  SIZE: 176,
  hip: 0,
  knee: 24,
  ankle: 48,
  sole: 72,
  heel: 96,
  toe: 120,
  normal: 144,
  planted: 168,
} as const;

export const Arm = {
  SIZE: 152,
  shoulder: 0,
  elbow: 24,
  hand: 48,
  hold: 72,
  normal: 96,
  fingers: 120,
  weight: 144,
} as const;

export const Figure = {
  SIZE: 760,
  size: 0,
  pelvis: 8,
  neck: 32,
  head: 56,
  gaze: 80,
  leftLeg: 104,
  rightLeg: 280,
  leftArm: 456,
  rightArm: 608,
} as const;

export const Capsule = {
  SIZE: 56,
  start: 0,
  end: 24,
  radius: 48,
} as const;

export const Placement = {
  SIZE: 80,
  translation: 0,
  rotation: 24,
  scale: 56,
} as const;

export const Bone = {
  SIZE: 96,
  size: 0,
  parent: 4,
  rest: 8,
  name: 88,
} as const;

export const ClipChoice = {
  SIZE: 12,
  size: 0,
  index: 4,
  key: 8,
} as const;

export const Controls = {
  SIZE: 56,
  size: 0,
  hasLookAt: 4,
  lookAt: 8,
  upperBody: 32,
  ownPose: 40,
  leftHandBusy: 44,
  rightHandBusy: 48,
} as const;

export const MoveData = {
  SIZE: 240,
  size: 0,
  id: 4,
  automatic: 8,
  whileStunned: 12,
  floats: 16,
  hasTouch: 20,
  hasTag: 24,
  hasLaunch: 28,
  touch: 32,
  tag: 40,
  spot: 48,
  launch: 72,
  duration: 96,
  speed: 104,
  distance: 112,
  reach: 120,
  maxHeight: 128,
  stopShort: 136,
  height: 144,
  radius: 152,
  cost: 160,
  cooldown: 168,
  name: 176,
  button: 180,
  from: 184,
  probe: 188,
  direction: 192,
  endsIn: 196,
  meter: 200,
  interrupts: 204,
  interruptCount: 208,
  path: 212,
  pathCount: 216,
  speeds: 220,
  speedCount: 224,
  modifiers: 228,
  modifierCount: 232,
} as const;

export const Verdict = {
  SIZE: 72,
  size: 0,
  allowed: 4,
  reason: 8,
  traversal: 12,
  measured: 16,
  limit: 24,
  point: 32,
  height: 56,
  text: 64,
} as const;

export const Filter = {
  SIZE: 24,
  size: 0,
  bodies: 4,
  characters: 8,
  hasExcept: 12,
  except: 16,
} as const;

export const Hit = {
  SIZE: 88,
  size: 0,
  found: 4,
  fraction: 8,
  point: 16,
  normal: 40,
  body: 64,
  tag: 72,
  isCharacter: 80,
} as const;

export const Part = {
  SIZE: 72,
  size: 0,
  pose: 8,
  shape: 64,
} as const;

export const ShapeInfo = {
  SIZE: 144,
  size: 0,
  kind: 4,
  bounds: 8,
  extent: 56,
  radius: 80,
  height: 88,
  cellX: 96,
  cellZ: 104,
  vertices: 112,
  vertexCount: 116,
  indices: 120,
  indexCount: 124,
  heights: 128,
  columns: 132,
  rows: 136,
} as const;

export const Input = {
  SIZE: 136,
  size: 0,
  hasRootMotion: 4,
  character: 8,
  movement: 16,
  look: 40,
  buttons: 64,
  disabled: 72,
  rootMotion: 80,
  gravity: 104,
  hasGravity: 128,
} as const;

export const Dial = {
  SIZE: 48,
  size: 0,
  kind: 4,
  value: 8,
  min: 16,
  max: 24,
  name: 32,
  description: 36,
  unit: 40,
  choices: 44,
} as const;

export const Drain = {
  SIZE: 24,
  size: 0,
  rate: 8,
  name: 16,
} as const;

export const Meter = {
  SIZE: 56,
  size: 0,
  max: 8,
  regain: 16,
  delay: 24,
  recover: 32,
  name: 40,
  drains: 44,
  drainCount: 48,
} as const;

export interface Exports {
  traceur_character_teleport(host: number, key: bigint, position: number): number;
  traceur_character_place(host: number, key: bigint, position: number): number;
  traceur_character_launch(host: number, key: bigint, velocity: number): number;
  traceur_character_knock_back(host: number, key: bigint, velocity: number): number;
  traceur_character_set_velocity(host: number, key: bigint, velocity: number): number;
  traceur_character_face(host: number, key: bigint, direction: number): number;
  traceur_character_set_target(host: number, key: bigint, spot: number): number;
  traceur_character_request(host: number, key: bigint, moveId: number, spot: number): number;
  traceur_body_defaults(body: number): number;
  traceur_body_add(host: number, key: bigint, shape: number, body: number): number;
  traceur_body_add_rope(host: number, key: bigint, anchor: number, length: number, capacity: number): number;
  traceur_body_add_bar(host: number, key: bigint, from: number, to: number, capacity: number): number;
  traceur_body_remove(host: number, key: bigint): number;
  traceur_body_move(host: number, key: bigint, pose: number): number;
  traceur_body_teleport(host: number, key: bigint, pose: number): number;
  traceur_body_get(host: number, key: bigint, body: number): number;
  traceur_body_set(host: number, key: bigint, body: number): number;
  traceur_body_set_modifiers(host: number, key: bigint, modifiers: number, count: number): number;
  traceur_body_set_shape(host: number, key: bigint, shape: number): number;
  traceur_body_shape(host: number, key: bigint, shape: number): number;
  traceur_host_bodies(host: number, keys: number, capacity: number, count: number): number;
  traceur_error_message(): number;
  traceur_version(): number;
  traceur_character_add(host: number, key: bigint, tuning: number, position: number): number;
  traceur_character_remove(host: number, key: bigint): number;
  traceur_character_set_tuning(host: number, key: bigint, tuning: number): number;
  traceur_character_get(host: number, key: bigint, alpha: number, character: number): number;
  traceur_character_sensors(host: number, key: bigint, keys: number, capacity: number, count: number): number;
  traceur_character_fault(host: number, key: bigint, text: number): number;
  traceur_character_set_waiting(host: number, key: bigint, waits: number): number;
  traceur_character_set_dial(host: number, key: bigint, dial: number, value: number): number;
  traceur_character_dial(host: number, key: bigint, dial: number, value: number): number;
  traceur_character_modify(host: number, key: bigint, name: number, modifiers: number, count: number): number;
  traceur_layer_defaults(kind: number, layer: number): number;
  traceur_character_add_layer(host: number, key: bigint, name: number, layer: number): number;
  traceur_character_remove_effect(host: number, key: bigint, name: number): number;
  traceur_character_time_left(host: number, key: bigint, name: number, seconds: number): number;
  traceur_character_stun(host: number, key: bigint, seconds: number): number;
  traceur_character_end_stun(host: number, key: bigint): number;
  traceur_character_meter(host: number, key: bigint, name: number, left: number): number;
  traceur_character_spend(host: number, key: bigint, name: number, amount: number): number;
  traceur_event_text(event: number, text: number): number;
  traceur_host_read(host: number, alpha: number, frame: number): number;
  traceur_handle_count(count: number): number;
  traceur_host_new(host: number): number;
  traceur_host_for_engine(host: number): number;
  traceur_host_free(host: number): number;
  traceur_host_set_gravity(host: number, acceleration: number): number;
  traceur_host_set_gravity_toward(host: number, point: number, strength: number): number;
  traceur_host_set_unloaded(host: number, regions: number, count: number): number;
  traceur_host_shift_origin(host: number, by: number): number;
  traceur_level_open(path: number, options: number, level: number): number;
  traceur_level_read(files: number, count: number, options: number, level: number): number;
  traceur_level_course(level: number): number;
  traceur_level_free(level: number): number;
  traceur_level_info(level: number, info: number): number;
  traceur_level_station(level: number, index: number, station: number): number;
  traceur_level_tuning(level: number, tuning: number): number;
  traceur_host_from_level(level: number, host: number): number;
  traceur_tuning_apply(tuning: number, text: number): number;
  traceur_tuning_text(tuning: number, text: number): number;
  traceur_character_activity(host: number, key: bigint, activity: number): number;
  traceur_character_line(host: number, key: bigint, points: number, capacity: number, count: number): number;
  traceur_camera_defaults(camera: number): number;
  traceur_camera_set(host: number, key: bigint, camera: number): number;
  traceur_camera_turn(host: number, key: bigint, right: number, up: number): number;
  traceur_camera_look(host: number, key: bigint, direction: number): number;
  traceur_camera_view(host: number, key: bigint, alpha: number, view: number): number;
  traceur_character_set_clips(host: number, key: bigint, clips: number, count: number): number;
  traceur_character_cue(host: number, key: bigint, cue: number): number;
  traceur_character_set_figure(host: number, key: bigint, isOn: number): number;
  traceur_character_figure(host: number, key: bigint, alpha: number, figure: number): number;
  traceur_character_capsules(host: number, key: bigint, alpha: number, capsules: number, capacity: number, count: number): number;
  traceur_rig_new(bones: number, count: number, legs: number, arms: number, rig: number): number;
  traceur_rig_free(rig: number): number;
  traceur_rig_add_clip(rig: number, clip: number, frames: number, count: number): number;
  traceur_rig_moves(rig: number, bone: number, moves: number): number;
  traceur_usual_clips(names: number, nameCount: number, choices: number, capacity: number, count: number): number;
  traceur_character_set_rig(host: number, key: bigint, rig: number): number;
  traceur_character_set_controls(host: number, key: bigint, controls: number): number;
  traceur_character_pose(host: number, key: bigint, alpha: number, live: number, bones: number, count: number, planted: number): number;
  traceur_move_data_defaults(data: number): number;
  traceur_tuning_add_move(tuning: number, data: number, moveId: number): number;
  traceur_key(name: number, key: number): number;
  traceur_name(kind: number, number: bigint, name: number): number;
  traceur_number(kind: number, name: number, number: number): number;
  traceur_probe_step(host: number, key: bigint, verdict: number): number;
  traceur_probe_vault(host: number, key: bigint, verdict: number): number;
  traceur_probe_move(host: number, key: bigint, moveId: number, verdict: number): number;
  traceur_filter_defaults(filter: number): number;
  traceur_host_ray(host: number, from: number, motion: number, filter: number, hit: number): number;
  traceur_host_sweep(host: number, capsule: number, motion: number, filter: number, hit: number): number;
  traceur_character_free_place(host: number, key: bigint, around: number, within: number, found: number, place: number): number;
  traceur_host_save(host: number, save: number): number;
  traceur_host_restore(host: number, save: number): number;
  traceur_host_load(host: number, save: number): number;
  traceur_save_free(save: number): number;
  traceur_save_to_bytes(save: number, bytes: number, capacity: number, count: number): number;
  traceur_save_from_bytes(bytes: number, count: number, save: number): number;
  traceur_save_characters(save: number, keys: number, capacity: number, count: number): number;
  traceur_character_state(host: number, key: bigint, bytes: number, capacity: number, count: number): number;
  traceur_character_set_state(host: number, key: bigint, bytes: number, count: number): number;
  traceur_character_digest(host: number, key: bigint, digest: number): number;
  traceur_shape_box(extent: number, shape: number): number;
  traceur_shape_sphere(radius: number, shape: number): number;
  traceur_shape_capsule(radius: number, height: number, shape: number): number;
  traceur_shape_cylinder(radius: number, height: number, shape: number): number;
  traceur_shape_hull(points: number, count: number, shape: number): number;
  traceur_shape_mesh(vertices: number, vertexCount: number, indices: number, indexCount: number, shape: number): number;
  traceur_shape_heightfield(heights: number, columns: number, rows: number, cellX: number, cellZ: number, shape: number): number;
  traceur_shape_compound(parts: number, count: number, shape: number): number;
  traceur_shape_parts(shape: number, parts: number, capacity: number, count: number): number;
  traceur_shape_info(shape: number, info: number): number;
  traceur_shape_free(shape: number): number;
  traceur_host_step(host: number, dt: number, inputs: number, count: number): number;
  traceur_host_replay(host: number, dt: number, inputs: number, count: number): number;
  traceur_tuning_new(tuning: number): number;
  traceur_tuning_clone(tuning: number, copy: number): number;
  traceur_tuning_free(tuning: number): number;
  traceur_tuning_set(tuning: number, dial: number, value: number): number;
  traceur_tuning_get(tuning: number, dial: number, value: number): number;
  traceur_tuning_dials(tuning: number, dials: number, capacity: number, count: number): number;
  traceur_tuning_set_moves(tuning: number, moves: bigint): number;
  traceur_tuning_moves(tuning: number, moves: number): number;
  traceur_meter_defaults(meter: number): number;
  traceur_tuning_add_meter(tuning: number, meter: number): number;
}
