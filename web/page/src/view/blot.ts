// A soft shadow straight under a figure. It shows where a jump will land, and grounds the figure out of the sun.
import { CircleGeometry, Float32BufferAttribute, Mesh, MeshBasicMaterial } from "three";
import type { Joints } from "../core/frame";

/** Its radius as a share of the figure's height, and how far over the floor it lies, in metres. */
const RADIUS = 0.27;
const LIFT = 0.025;
const DARKEST = 0.5;

export class Blot {
  readonly mesh = new Mesh(
    new CircleGeometry(RADIUS, 24),
    new MeshBasicMaterial({ vertexColors: true, transparent: true, depthWrite: false }),
  );

  constructor() {
    const { geometry } = this.mesh;
    // The first corner is the middle.
    const colors = new Float32BufferAttribute(4 * geometry.getAttribute("position").count, 4).setW(
      0,
      DARKEST,
    );
    geometry.setAttribute("color", colors);
  }

  update({ floor, stature }: Joints): void {
    this.mesh.visible = floor !== undefined;
    if (!floor) return;
    this.mesh.position.copy(floor.at).addScaledVector(floor.normal, LIFT);
    this.mesh.lookAt(this.mesh.position.clone().add(floor.normal));
    this.mesh.scale.setScalar(stature);
  }
}
