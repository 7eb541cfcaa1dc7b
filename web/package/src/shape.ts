import * as abi from './abi.js';
import { nameIn } from './names.js';
import type { Rotation, RotationLike, Vector, VectorLike } from './values.js';
import { finite, list, only, whole } from './wasm/check.js';
import { wrong } from './wasm/error.js';
import { Handle } from './wasm/handle.js';
import { doublesAt, listOf, numberAt, vectorAt, wordAt } from './wasm/read.js';
import { c, i32 } from './wasm/runtime.js';
import { begin, out, struct, take } from './wasm/scratch.js';
import { type Fields, NO_ROTATION, type Put, WORD, array, doubles, putFields, putRotation, putVector, setWord, vector } from './wasm/write.js';

export interface Part {
  /** Any shape but a compound. */
  shape: Shape;
  position?: VectorLike;
  rotation?: RotationLike;
}

export interface Grid {
  /** How many heights are in a row, which goes from -X to +X. The rows go from -Z to +Z. */
  columns: number;
  /** The spacing in X, and in Z. */
  cellX: number;
  cellZ: number;
}

/** What a shape is made of. What does not count for its kind is zero or empty. */
export interface ShapeInfo extends Grid {
  kind: keyof typeof abi.ShapeKind;
  min: Vector;
  max: Vector;
  size: Vector;
  radius: number;
  height: number;
  vertices: Float64Array;
  indices: Uint32Array;
  heights: Float64Array;
}

const PART: Fields<Part> = {
  shape: [abi.Part.shape, (at, value) => { setWord(at, Handle.of(value, 'shape')); }],
  position: [abi.Part.pose + abi.Pose.position, putVector],
  rotation: [abi.Part.pose + abi.Pose.rotation, putRotation],
};

const putPart: Put = (at, value, name) => {
  putRotation(at + PART.rotation[0], NO_ROTATION, name);
  putFields(PART, 'shape')(at, value, name);
};

function words(values: unknown, name: string): number {
  const all = list(values, name);
  const first = take(all.length * WORD.SIZE);
  for (let index = 0; index < all.length; index++) setWord(first + index * WORD.SIZE, whole(all[index], name));
  return first;
}

/** Each is centred on its origin. A body keeps its own share, so a shape may be disposed once its bodies are added. */
export class Shape extends Handle {
  private constructor(make: () => void) {
    make();
    super('shape');
  }

  static #made(make: () => void): Shape {
    begin();
    return new Shape(make);
  }

  /** @internal */
  static at(address: number): Shape {
    return new Shape(() => { setWord(out, wordAt(address)); });
  }

  static box(size: VectorLike): Shape {
    return Shape.#made(() => c.traceur_shape_box(vector(size, 'size'), out));
  }

  static sphere(radius: number): Shape {
    return Shape.#made(() => c.traceur_shape_sphere(finite(radius, 'radius'), out));
  }

  /** Along Y. `height` is from tip to tip. */
  static capsule(radius: number, height: number): Shape {
    return Shape.#made(() => c.traceur_shape_capsule(finite(radius, 'radius'), finite(height, 'height'), out));
  }

  /** Along Y. */
  static cylinder(radius: number, height: number): Shape {
    return Shape.#made(() => c.traceur_shape_cylinder(finite(radius, 'radius'), finite(height, 'height'), out));
  }

  /** The convex hull of points, which are three numbers each. */
  static hull(points: ArrayLike<number>): Shape {
    return Shape.#made(() => c.traceur_shape_hull(doubles(points, 3, 'points'), points.length / 3, out));
  }

  /** Two-sided triangles. With no indices, each three vertices are one. */
  static mesh(vertices: ArrayLike<number>, indices?: ArrayLike<number>): Shape {
    return Shape.#made(() => {
      const first = doubles(vertices, 3, 'vertices');
      const corners = indices ?? Uint32Array.from({ length: vertices.length / 3 }, (_, index) => index);
      c.traceur_shape_mesh(first, vertices.length / 3, words(corners, 'indices'), corners.length, out);
    });
  }

  static heightfield(heights: ArrayLike<number>, grid: Grid): Shape {
    const { columns, cellX, cellZ } = only(grid, ['columns', 'cellX', 'cellZ']);
    if (whole(columns, 'columns') === 0) throw wrong('columns', columns, 'at least 2');
    return Shape.#made(() => {
      const first = doubles(heights, columns, 'heights');
      c.traceur_shape_heightfield(first, columns, heights.length / columns, finite(cellX, 'cellX'), finite(cellZ, 'cellZ'), out);
    });
  }

  /** One shape of many, which then move as one body. */
  static compound(parts: readonly Part[]): Shape {
    return Shape.#made(() => c.traceur_shape_compound(array(abi.Part, putPart, parts, 'parts'), parts.length, out));
  }

  /** A compound's parts. Any other shape has none. */
  parts(): { shape: Shape; position: Vector; rotation: Rotation }[] {
    const handle = this.begin();
    return listOf(abi.Part, (...room) => c.traceur_shape_parts(handle, ...room), at => ({
      shape: Shape.at(at + abi.Part.shape),
      position: vectorAt(at + PART.position[0]),
      rotation: doublesAt(at + PART.rotation[0], 4) as Rotation,
    }));
  }

  info(): ShapeInfo {
    const [handle, at, field] = [this.begin(), struct(abi.ShapeInfo), abi.ShapeInfo];
    c.traceur_shape_info(handle, at);
    const [columns, indices] = [wordAt(at + field.columns), wordAt(at + field.indices) >>> 2];
    return {
      kind: nameIn(abi.ShapeKind, wordAt(at + field.kind)),
      min: vectorAt(at + field.bounds + abi.Bounds.min),
      max: vectorAt(at + field.bounds + abi.Bounds.max),
      size: vectorAt(at + field.extent),
      radius: numberAt(at + field.radius),
      height: numberAt(at + field.height),
      vertices: doublesAt(wordAt(at + field.vertices), 3 * wordAt(at + field.vertexCount)),
      indices: new Uint32Array(i32.subarray(indices, indices + wordAt(at + field.indexCount))),
      heights: doublesAt(wordAt(at + field.heights), columns * wordAt(at + field.rows)),
      columns,
      cellX: numberAt(at + field.cellX),
      cellZ: numberAt(at + field.cellZ),
    };
  }
}
