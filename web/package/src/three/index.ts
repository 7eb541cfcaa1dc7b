export { Avatar, type AvatarOptions } from './avatar.js';
export { ChaseCamera } from './chase-camera.js';
export { BINDINGS, type Bindings } from './devices.js';
export { Figure } from './figure.js';
export { Player, type PlayerOptions } from './player.js';
export { type Follower, World, type WorldOptions } from './world.js';

export type { MeshOptions } from './piece.js';
export type { ClipChoice } from './rig-of.js';
export type { Form } from './shapes.js';
