// Turns a batch of collision shapes into one geometry, with the metre grid laid on.
import {
  BoxGeometry,
  BufferAttribute,
  BufferGeometry,
  CapsuleGeometry,
  CylinderGeometry,
  Quaternion,
  SphereGeometry,
  Vector3,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { Batch, Shape, Triple } from "../core/protocol";
import { GRID_METRES } from "./textures";

/** A ladder's rungs are where the mannequin's hands look for them. In metres. */
const RUNG_SPACING = 0.3;
const RAIL = 0.045;
const MOST_RUNGS = 1000;
/** A slope takes the floor's grid up to about 50 degrees. */
const FLOOR_BIAS = 1.2;

/** A ladder blocks nothing, so it is drawn as rails and rungs. */
function ladder([width, height, depth]: Triple): BufferGeometry {
  const parts = [-0.5, 0.5].map((side) => new BoxGeometry(RAIL, height, RAIL).translate(side * width, 0, 0));
  const rungs = Math.min(Math.floor(height / 2 / RUNG_SPACING), MOST_RUNGS);
  for (let rung = -rungs; rung <= rungs; rung++) {
    parts.push(new BoxGeometry(width, 0.7 * RAIL, 0.7 * RAIL).translate(0, rung * RUNG_SPACING, 0));
  }
  return mergeGeometries(parts).translate(0, 0, (depth - RAIL) / 2);
}

function placed({ kind, size, position, rotation }: Shape): BufferGeometry {
  const [radius, height] = [size[0] / 2, size[1]];
  const make = {
    box: () => new BoxGeometry(...size),
    sphere: () => new SphereGeometry(radius, 40, 20),
    capsule: () => new CapsuleGeometry(radius, height - 2 * radius, 8, 24),
    cylinder: () => new CylinderGeometry(radius, radius, height, 64),
    ladder: () => ladder(size),
  };
  const geometry = make[kind]().toNonIndexed().deleteAttribute("uv");
  return geometry.applyQuaternion(new Quaternion(...rotation)).translate(...position);
}

function layGrid(geometry: BufferGeometry): BufferGeometry {
  const corners = geometry.getAttribute("position");
  const uv = new BufferAttribute(new Float32Array(2 * corners.count), 2);
  const [origin, normal, side] = [new Vector3(), new Vector3(), new Vector3()];
  for (let first = 0; first < corners.count; first += 3) {
    origin.fromBufferAttribute(corners, first);
    side.fromBufferAttribute(corners, first + 2).sub(origin);
    normal
      .fromBufferAttribute(corners, first + 1)
      .sub(origin)
      .cross(side);
    const [x, y, z] = [Math.abs(normal.x), FLOOR_BIAS * Math.abs(normal.y), Math.abs(normal.z)];
    const [u, v] = y >= Math.max(x, z) ? [0, 2] : x > z ? [2, 1] : [0, 1];
    for (let at = first; at < first + 3; at++) {
      uv.setXY(at, corners.getComponent(at, u) / GRID_METRES, corners.getComponent(at, v) / GRID_METRES);
    }
  }
  return geometry.setAttribute("uv", uv);
}

export function geometryOf({ shapes, corners }: Batch, numbers: Float32Array): BufferGeometry {
  const triangles = new BufferGeometry();
  triangles
    .setAttribute("position", new BufferAttribute(numbers.slice(...corners), 3))
    .computeVertexNormals();
  return layGrid(mergeGeometries([triangles, ...shapes.map(placed)]));
}
