// The mannequin's joints, in the world.

import * as abi from './abi.js';
import { newVector } from './values.js';
import { copyAt, flagAt } from './wasm/read.js';
import { f64 } from './wasm/runtime.js';

export class Leg {
  readonly hip = newVector();
  readonly knee = newVector();
  readonly ankle = newVector();
  /** The middle, the back and the front of the sole, and the foot's up. */
  readonly sole = newVector();
  readonly heel = newVector();
  readonly toe = newVector();
  readonly normal = newVector();
  isPlanted = false;

  /** @internal */
  read(at: number): void {
    copyAt(this.hip, at + abi.Leg.hip);
    copyAt(this.knee, at + abi.Leg.knee);
    copyAt(this.ankle, at + abi.Leg.ankle);
    copyAt(this.sole, at + abi.Leg.sole);
    copyAt(this.heel, at + abi.Leg.heel);
    copyAt(this.toe, at + abi.Leg.toe);
    copyAt(this.normal, at + abi.Leg.normal);
    this.isPlanted = flagAt(at + abi.Leg.planted);
  }
}

export class Arm {
  readonly shoulder = newVector();
  readonly elbow = newVector();
  readonly hand = newVector();
  /** For a game's own IK: the point reached for, the direction out of it, and that from the wrist to the knuckles. */
  readonly hold = newVector();
  readonly normal = newVector();
  readonly fingers = newVector();
  /** How much to follow those three, from 0 to 1. */
  weight = 0;

  /** @internal */
  read(at: number): void {
    copyAt(this.shoulder, at + abi.Arm.shoulder);
    copyAt(this.elbow, at + abi.Arm.elbow);
    copyAt(this.hand, at + abi.Arm.hand);
    copyAt(this.hold, at + abi.Arm.hold);
    copyAt(this.normal, at + abi.Arm.normal);
    copyAt(this.fingers, at + abi.Arm.fingers);
    this.weight = f64[(at + abi.Arm.weight) >>> 3] as number;
  }
}

export class Joints {
  readonly pelvis = newVector();
  readonly neck = newVector();
  readonly head = newVector();
  /** The way that the face is turned. */
  readonly gaze = newVector();
  readonly leftLeg = new Leg();
  readonly rightLeg = new Leg();
  readonly leftArm = new Arm();
  readonly rightArm = new Arm();

  /** @internal */
  read(at: number): this {
    copyAt(this.pelvis, at + abi.Figure.pelvis);
    copyAt(this.neck, at + abi.Figure.neck);
    copyAt(this.head, at + abi.Figure.head);
    copyAt(this.gaze, at + abi.Figure.gaze);
    this.leftLeg.read(at + abi.Figure.leftLeg);
    this.rightLeg.read(at + abi.Figure.rightLeg);
    this.leftArm.read(at + abi.Figure.leftArm);
    this.rightArm.read(at + abi.Figure.rightArm);
    return this;
  }
}
