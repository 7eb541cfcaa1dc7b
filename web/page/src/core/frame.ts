// Reads a frame's numbers, in the order in which crates/traceur-page/src/frame.rs writes them.
import { Quaternion, Vector3 } from "three";

class Reader {
  private at = 0;
  constructor(private readonly numbers: Float32Array) {}

  number = () => this.numbers[this.at++] ?? NaN;
  flag = () => this.number() === 1;
  point = () => new Vector3(this.number(), this.number(), this.number());
  rotation = () => new Quaternion(this.number(), this.number(), this.number(), this.number());
  list = <Item>(read: () => Item) => Array.from({ length: this.number() }, read);
}

function readSide({ point }: Reader) {
  return {
    shoulder: point(),
    elbow: point(),
    hand: point(),
    hip: point(),
    knee: point(),
    ankle: point(),
    heel: point(),
    toe: point(),
    footUp: point(),
  };
}

function readJoints(reader: Reader) {
  const { number, point, list } = reader;
  return {
    stature: number(),
    pelvis: point(),
    neck: point(),
    head: point(),
    gaze: point(),
    left: readSide(reader),
    right: readSide(reader),
    /** What is straight under it. */
    floor: list(() => ({ at: point(), normal: point() }))[0],
    rope: list(point),
  };
}

export function readFrame(numbers: Float32Array) {
  const reader = new Reader(numbers);
  const { number, flag, point, rotation, list } = reader;
  return {
    eye: point(),
    aim: point(),
    up: point(),
    /** Whether the camera is in the player's head. */
    isInside: flag(),
    time: number(),
    /** Where the grapple would catch. */
    anchor: list(point)[0],
    poses: list(() => ({ isThere: flag(), position: point(), rotation: rotation() })),
    figures: list(() => readJoints(reader)),
    gizmos: list(() => ({ from: point(), to: point(), color: point() })),
  };
}

export type Side = ReturnType<typeof readSide>;
export type Joints = ReturnType<typeof readJoints>;
export type Frame = ReturnType<typeof readFrame>;
