// A rope's body hangs still while it is held, so its mesh is turned toward the hands for drawing alone.

import { Matrix4, type Mesh, Quaternion, Vector3 } from 'three';
import type { Character } from '../character.js';
import { type Piece, isInstanced } from './piece.js';

interface Hold {
  readonly top: Vector3;
  readonly toward: Vector3;
  /** In steps. */
  age: number;
}

interface Turned {
  readonly piece: Piece;
  /** Its matrix as the game has it, and as it is drawn. */
  readonly own: Matrix4;
  readonly drawn: Matrix4;
  readonly updatesItself: boolean;
}

/** The body of one that is let go takes this many steps to get to where it was held. */
const HANDOVER = 2;

const [down, point] = [new Vector3(), new Vector3()];
const [turn, swing, matrix] = [new Quaternion(), new Matrix4(), new Matrix4()];

function read({ mesh, instance }: Piece, into: Matrix4): Matrix4 {
  if (instance === undefined || !isInstanced(mesh)) return into.copy(mesh.matrix);
  mesh.getMatrixAt(instance, into);
  return into;
}

function write({ mesh, instance }: Piece, given: Matrix4): void {
  if (instance === undefined || !isInstanced(mesh)) {
    mesh.matrix.copy(given);
    mesh.matrixWorldNeedsUpdate = true;
  } else {
    mesh.setMatrixAt(instance, given);
    mesh.instanceMatrix.needsUpdate = true;
    mesh.computeBoundingSphere();
  }
}

function parentOf({ mesh, instance }: Piece): Mesh['parent'] {
  return instance === undefined ? mesh.parent : mesh;
}

export class HeldRopes {
  readonly #holds = new Map<Piece, Hold>();
  readonly #turned: Turned[] = [];

  /** Notes the way from the top of a holder's rope to its first bend, or else to the hands. Of several who hold it, the last counts. */
  note(ropes: readonly Piece[], holder: Character): void {
    const line = holder.looks.line();
    if (line.length < 6) return;
    const top = new Vector3().fromArray(line);
    const toward = new Vector3().fromArray(line, 3).sub(top);
    // The line is the last step's, and the hands are drawn part of the way there.
    if (line.length === 6) toward.add(point.fromArray(holder.drawnPosition)).sub(point.fromArray(holder.position));
    const piece = ropes.find(it => it.key === holder.base);
    if (piece !== undefined) this.#holds.set(piece, { top, toward: toward.normalize(), age: 0 });
  }

  afterStep(): void {
    for (const [piece, hold] of this.#holds) if (++hold.age > HANDOVER) this.#holds.delete(piece);
  }

  draw(): void {
    for (const [piece, hold] of this.#holds) this.#turn(piece, hold);
  }

  #turn(piece: Piece, { top, toward }: Hold): void {
    swing.makeRotationFromQuaternion(turn.setFromUnitVectors(down.subVectors(piece.middle, top).normalize(), toward));
    swing.setPosition(point.copy(top).applyQuaternion(turn).negate().add(top));
    const parent = parentOf(piece);
    if (parent !== null) swing.multiply(parent.matrixWorld).premultiply(matrix.copy(parent.matrixWorld).invert());
    const own = read(piece, new Matrix4());
    write(piece, swing.multiply(own));
    this.#turned.push({ piece, own, drawn: read(piece, new Matrix4()), updatesItself: piece.mesh.matrixAutoUpdate });
    if (piece.instance === undefined) piece.mesh.matrixAutoUpdate = false;
  }

  /** Gives the game its matrices back, but for any that it has written since. */
  putBack(): void {
    for (let it = this.#turned.pop(); it !== undefined; it = this.#turned.pop()) {
      if (read(it.piece, matrix).equals(it.drawn)) write(it.piece, it.own);
      if (it.piece.instance === undefined) it.piece.mesh.matrixAutoUpdate = it.updatesItself;
    }
  }

  forget(): void {
    this.putBack();
    this.#holds.clear();
  }
}
