import * as abi from './abi.js';
import { type Modifier, putModifier } from './effects.js';
import type { Button, Move } from './names.js';
import type { Tag, VectorLike } from './values.js';
import { DOUBLE, type Fields, WORD, putArray, putFlag, putNumber, putText, putVector, putWhole, putWide } from './wasm/write.js';

/** A move as data: the keys of a `[[move]]` in a tuning file. */
export interface MoveData {
  name: string;
  /** Its number among a game's moves, from 0 to 43. Saves hold it, so set it before shipping. */
  id?: number;
  /** A new name makes a new button. */
  button?: Button;
  /** Starts it whenever a direction is held and its probe finds something. */
  auto?: boolean;
  /** Standing on a surface with this tag starts it, or being in such a sensor. */
  touch?: Tag;
  from?: 'ground' | 'air' | 'any';
  whileStunned?: boolean;
  interrupts?: readonly Move[];
  probe?: 'none' | 'gap' | 'ledge' | 'wall' | 'body' | 'target';
  /** The tag of the body that the probe `body` looks for. */
  tag?: Tag;
  reach?: number;
  maxHeight?: number;
  /** Where it ends, in the axes of that body or of the target. */
  spot?: VectorLike;
  stopShort?: number;
  direction?: 'move' | 'facing' | 'back' | 'look';
  /** Points to pass at even times, each as metres to the right, up and ahead. */
  path?: readonly VectorLike[];
  distance?: number;
  duration?: number;
  speed?: number;
  speeds?: readonly number[];
  floats?: boolean;
  /** The body's height and radius meanwhile. */
  height?: number;
  radius?: number;
  modify?: readonly Modifier[];
  launch?: VectorLike;
  /** `run`, `stop`, `flight` or a move. */
  endsIn?: Move;
  meter?: string;
  cost?: number;
  cooldown?: number;
}

const field = abi.MoveData;

export const MOVE_DATA: Fields<MoveData> = {
  name: [field.name, putText],
  id: [field.id, putWhole],
  button: [field.button, putText],
  auto: [field.automatic, putFlag],
  touch: [field.touch, putWide, field.hasTouch],
  from: [field.from, putText],
  whileStunned: [field.whileStunned, putFlag],
  interrupts: [field.interrupts, putArray(WORD, putText)],
  probe: [field.probe, putText],
  tag: [field.tag, putWide, field.hasTag],
  reach: [field.reach, putNumber],
  maxHeight: [field.maxHeight, putNumber],
  spot: [field.spot, putVector],
  stopShort: [field.stopShort, putNumber],
  direction: [field.direction, putText],
  path: [field.path, putArray(abi.Vec3, putVector)],
  distance: [field.distance, putNumber],
  duration: [field.duration, putNumber],
  speed: [field.speed, putNumber],
  speeds: [field.speeds, putArray(DOUBLE, putNumber)],
  floats: [field.floats, putFlag],
  height: [field.height, putNumber],
  radius: [field.radius, putNumber],
  modify: [field.modifiers, putArray(abi.Modifier, putModifier)],
  launch: [field.launch, putVector, field.hasLaunch],
  endsIn: [field.endsIn, putText],
  meter: [field.meter, putText],
  cost: [field.cost, putNumber],
  cooldown: [field.cooldown, putNumber],
};
