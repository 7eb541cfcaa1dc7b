// From a geometry to a shape.

import { Box3, type BufferGeometry, type Matrix4, Vector3 } from 'three';
import type { Role } from '../names.js';
import { Shape } from '../shape.js';
import { unknown } from '../wasm/error.js';

const FORMS = ['mesh', 'hull', 'box', 'capsule'] as const;

/** A box or a capsule is fitted to a mesh's own bounds, the capsule along its longest side. */
export type Form = (typeof FORMS)[number];

/** These roles work on one form, or need an inside. */
const USUAL: Partial<Record<Role, Form>> = { sensor: 'hull', water: 'hull', rope: 'capsule', bar: 'capsule', ladder: 'box', door: 'box', load: 'box', seat: 'box' };

/** How far a box's vertex may be from a corner, as a share of its size: the rounding of a Float32Array. */
const CORNER = 1e-6;
const BOX_TRIANGLES = 12;
/** The least side of a fitted box, in metres, so that a plane can be a ladder. */
const THINNEST = 0.01;

export interface Fitted {
  readonly shape: Shape;
  /** Where the shape's origin is in the mesh's rigid space, and the axis of that which is the shape's Y. */
  readonly center: Vector3;
  readonly axis: Vector3;
}

/** A box has an inside and is quicker than its triangles. Twelve that only touch the corners could be an open tray, so each side is counted. */
function isBox(points: readonly Vector3[], indices: ArrayLike<number>, { min, max }: Box3): boolean {
  if (indices.length !== 3 * BOX_TRIANGLES) return false;
  const near = CORNER * min.distanceTo(max);
  const corners = Array.from(indices, index => points[index]);
  const isOn = (point: Vector3 | undefined, side: Vector3, axis: number): boolean =>
    point !== undefined && Math.abs(point.getComponent(axis) - side.getComponent(axis)) <= near;
  const trianglesOn = (side: Vector3, axis: number): number =>
    corners.filter((_, at) => at % 3 === 0 && corners.slice(at, at + 3).every(it => isOn(it, side, axis))).length;
  return [0, 1, 2].every(axis => corners.every(it => isOn(it, min, axis) || isOn(it, max, axis)) && trianglesOn(min, axis) === 2 && trianglesOn(max, axis) === 2);
}

export function fit(geometry: BufferGeometry, stretch: Matrix4, role: Role = 'solid', form?: Form): Fitted {
  if (form !== undefined && !FORMS.includes(form)) throw unknown('shape', form, FORMS);
  // Read through the attribute, which may be interleaved or quantised.
  const positions = geometry.getAttribute('position');
  const points = Array.from({ length: positions.count }, (_, index) => new Vector3().fromBufferAttribute(positions, index).applyMatrix4(stretch));
  const { start, count } = geometry.drawRange;
  const indices = (geometry.index?.array ?? Uint32Array.from(points.keys())).subarray(start, start + count);
  const bounds = new Box3().setFromPoints(points);
  const [size, center, axis] = [bounds.getSize(new Vector3()), bounds.getCenter(new Vector3()), new Vector3(0, 1, 0)];

  const chosen = form ?? (USUAL[role] !== 'capsule' && isBox(points, indices, bounds) ? 'box' : USUAL[role]);
  if (chosen === 'box') return { shape: Shape.box(size.clampScalar(THINNEST, Infinity)), center, axis };
  if (chosen === 'capsule') {
    const [, width, length] = size.toArray().sort((a, b) => a - b);
    if (size.y < length) axis.set(0, 0, 0).setComponent(size.toArray().indexOf(length), 1);
    return { shape: Shape.capsule(width / 2, length), center, axis };
  }
  const flat = points.flatMap(it => it.toArray());
  return { shape: chosen === 'hull' ? Shape.hull(flat) : Shape.mesh(flat, indices), center: new Vector3(), axis };
}
