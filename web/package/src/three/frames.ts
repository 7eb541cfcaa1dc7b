import { Matrix4, Quaternion, Vector3 } from 'three';

const [x, y, z] = [new Vector3(), new Vector3(), new Vector3()];
const basis = new Matrix4();

/** A matrix as the rigid pose that a body can have, and the stretch, shear and mirroring that its shape must take. */
export class Split {
  readonly position = new Vector3();
  readonly rotation = new Quaternion();
  readonly stretch = new Matrix4();

  /** Gives false for one that is scaled to nothing, which is how an instance is hidden. */
  set(matrix: Matrix4): boolean {
    // `decompose` gives no true rotation for a shear, which a turned child of a stretched parent has.
    x.setFromMatrixColumn(matrix, 0).normalize();
    z.crossVectors(x, y.setFromMatrixColumn(matrix, 1)).normalize();
    if (z.lengthSq() === 0) return false;
    basis.makeBasis(x, y.crossVectors(z, x), z);
    this.rotation.setFromRotationMatrix(basis);
    this.position.setFromMatrixPosition(matrix);
    this.stretch.copy(matrix).setPosition(0, 0, 0).premultiply(basis.transpose());
    return true;
  }
}

/** The rotation that takes +Y to `up` and +Z to `facing`. */
export function standing(rotation: Quaternion, up: ArrayLike<number>, facing: ArrayLike<number>): void {
  x.crossVectors(y.fromArray(up), z.fromArray(facing));
  rotation.setFromRotationMatrix(basis.makeBasis(x, y, z));
}
