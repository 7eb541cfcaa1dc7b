// A runner, posed from the mannequin's joints.
import { Group, type Material, Matrix4, type Object3D, Vector3 } from "three";
import type { Joints, Side } from "../core/frame";
import { Blot } from "./blot";
import { USUAL_HEIGHT, sideParts, trunkParts } from "./outfit";

type SideParts = ReturnType<typeof sideParts>;

const Y = new Vector3(0, 1, 0);
const basis = new Matrix4();
const between = (from: Vector3, to: Vector3) => to.clone().sub(from);

export class Figure {
  readonly group = new Group();
  private readonly trunk: ReturnType<typeof trunkParts>;
  private readonly left: SideParts;
  private readonly right: SideParts;
  private readonly blot = new Blot();
  private scale = 1;

  constructor(jacket: Material) {
    [this.trunk, this.left, this.right] = [trunkParts(jacket), sideParts(jacket), sideParts(jacket)];
    this.group.add(
      this.blot.mesh,
      ...[this.trunk, this.left, this.right].flatMap((parts) => Object.values(parts)),
    );
  }

  /** From inside the head, only the limbs are drawn. */
  pose(joints: Joints, isInside: boolean): void {
    const { stature, pelvis, neck, head, gaze, left, right } = joints;
    this.blot.update(joints);
    this.scale = stature / USUAL_HEIGHT;
    const { trunk } = this;
    const spine = between(pelvis, neck);
    const front = between(right.shoulder, left.shoulder).cross(spine);
    this.place(trunk.hips, pelvis, spine, between(right.hip, left.hip).cross(spine));
    this.place(trunk.torso, pelvis, spine, front);
    trunk.torso.scale.y = spine.length();
    this.place(trunk.chest, neck, spine, front);
    this.stretch(trunk.neck, neck, head);
    this.place(trunk.head, head, between(neck, head).projectOnPlane(gaze), gaze);
    for (const part of [trunk.torso, trunk.chest, trunk.neck, trunk.head]) part.visible = !isInside;
    this.poseSide(this.left, left);
    this.poseSide(this.right, right);
  }

  private poseSide(parts: SideParts, side: Side): void {
    const { shoulder, elbow, hand, hip, knee, ankle, heel, toe, footUp } = side;
    this.place(parts.shoulder, shoulder);
    this.stretch(parts.upperArm, shoulder, elbow);
    this.place(parts.elbow, elbow);
    this.stretch(parts.forearm, elbow, hand);
    this.place(parts.hand, hand, between(elbow, hand));
    this.stretch(parts.thigh, hip, knee);
    this.place(parts.knee, knee);
    this.stretch(parts.shin, knee, ankle);
    const ahead = between(heel, toe);
    this.place(parts.shoe, heel.clone().lerp(toe, 0.5), footUp.clone().projectOnPlane(ahead), ahead);
  }

  private place(part: Object3D, at: Vector3, along = Y, front?: Vector3): void {
    part.position.copy(at);
    part.scale.setScalar(this.scale);
    const y = along.clone().normalize();
    if (front) {
      const x = y.clone().cross(front).normalize();
      part.quaternion.setFromRotationMatrix(basis.makeBasis(x, y, x.clone().cross(y)));
    } else {
      part.quaternion.setFromUnitVectors(Y, y);
    }
  }

  private stretch(part: Object3D, from: Vector3, to: Vector3): void {
    this.place(part, from, between(from, to));
    part.scale.y = from.distanceTo(to);
  }
}
