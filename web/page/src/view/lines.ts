// The ropes that are swung on, and the gizmos.
import {
  BufferGeometry,
  CylinderGeometry,
  Float32BufferAttribute,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshLambertMaterial,
} from "three";
import type { Frame } from "../core/frame";

/** In metres. */
const ROPE_RADIUS = 0.02;

export class Ropes {
  readonly group = new Group();
  private readonly strand = new CylinderGeometry(ROPE_RADIUS, ROPE_RADIUS, 1, 8)
    .translate(0, 0.5, 0)
    .rotateX(Math.PI / 2);
  private readonly paint = new MeshLambertMaterial({ color: "#bf3829" });

  update({ figures }: Frame): void {
    const { children } = this.group;
    children.forEach((strand) => (strand.visible = false));
    let used = 0;
    for (const { rope } of figures) {
      rope.forEach((from, index) => {
        const to = rope[index + 1];
        if (!to) return;
        const strand = children[used++] ?? this.addStrand();
        strand.visible = true;
        strand.position.copy(from);
        strand.scale.z = from.distanceTo(to);
        strand.lookAt(to);
      });
    }
  }

  private addStrand(): Mesh {
    const strand = Object.assign(new Mesh(this.strand, this.paint), { castShadow: true });
    this.group.add(strand);
    return strand;
  }
}

export class Gizmos {
  // Sweeps run inside the body, and contacts lie on surfaces.
  readonly lines = new LineSegments(
    new BufferGeometry(),
    new LineBasicMaterial({ vertexColors: true, depthTest: false, transparent: true }),
  );

  update({ gizmos }: Frame): void {
    this.lines.visible = gizmos.length > 0;
    if (!this.lines.visible) return;
    this.lines.geometry.dispose();
    this.lines.geometry = new BufferGeometry().setFromPoints(gizmos.flatMap(({ from, to }) => [from, to]));
    const colors = gizmos.flatMap(({ color }) => [...color, ...color]);
    this.lines.geometry.setAttribute("color", new Float32BufferAttribute(colors, 3));
  }
}
