import { type InstancedMesh, Matrix4, type Mesh, Quaternion, Vector3 } from 'three';
import type { Bodies, BodyOptions } from '../body.js';
import type { Role } from '../names.js';
import type { Motion } from '../results.js';
import { flag } from '../wasm/check.js';
import { TraceurError } from '../wasm/error.js';
import { Split } from './frames.js';
import { type Fitted, type Form, fit } from './shapes.js';

export interface MeshOptions extends BodyOptions {
  shape?: Form;
  /** Promises that it never moves, so it is not looked at again. */
  still?: boolean;
}

/** A step that gains more than this, in m/s and radians a second, is a teleport. The same as for the other engines. */
const [GAIN, TURN_GAIN] = [40, 20];
/** However short the step, it may gain this much, in metres and radians. */
const [LEAST_GAIN, LEAST_TURN_GAIN] = [0.5, 0.35];
/** A stretch that changes by less than this share of itself is only rounded: instances' matrices are Float32Arrays. */
const SAME_STRETCH = 1e-5;
/** Stretches that round to the same multiple of this share a shape. It is a micrometre for each metre of the geometry. */
const SHARED_STRETCH = 1e-6;

/** Traceur moves these, so their meshes follow their bodies. */
const THINGS: readonly Role[] = ['door', 'load', 'rope'];

const [Y, ONE] = [new Vector3(0, 1, 0), new Vector3(1, 1, 1)];
const [matrix, other, split] = [new Matrix4(), new Matrix4(), new Split()];
const [point, turn] = [new Vector3(), new Quaternion()];

function isSameStretch({ elements: a }: Matrix4, { elements: b }: Matrix4): boolean {
  for (let column = 0; column < 12; column += 4) {
    let size = 0;
    let change = 0;
    for (let at = column; at < column + 3; at++) {
      size += Math.abs(a[at] as number);
      change += Math.abs((a[at] as number) - (b[at] as number));
    }
    if (change > SAME_STRETCH * size) return false;
  }
  return true;
}

/** Not by `instanceof`, since a game may hold two copies of three.js. */
export function isInstanced(mesh: Mesh): mesh is InstancedMesh {
  return 'isInstancedMesh' in mesh;
}

class Pose {
  readonly position = new Vector3();
  readonly rotation = new Quaternion();

  copy({ position, rotation }: Pose): void {
    this.position.copy(position);
    this.rotation.copy(rotation);
  }
}

/** A mesh, or one instance of one, and the body that follows it. */
export class Piece {
  readonly isStill: boolean;
  readonly #bodies: Bodies;
  readonly #options: MeshOptions;
  /** The matrix that the mesh last had, and the stretch that its shape was made with. */
  readonly #seen = new Matrix4();
  readonly #stretch = new Matrix4();
  #fitted: Fitted | undefined;
  /** Where the mesh is, and where the body was at each end of the last step. */
  readonly #goal = new Pose();
  readonly #before = new Pose();
  readonly #now = new Pose();
  #isShown = false;
  /** Whether the goal has changed since the last step, and whether the body has yet to reach it. */
  #isFresh = false;
  #isBehind = false;
  /** A game adds a mesh and then places it, which is no motion. */
  #isNew = true;
  /** Whether the game has moved the mesh, and no step has heard of it. */
  #isUntold = false;
  /** Whether it has ever been moved or hidden, and whether a rollback may have parted the body from the mesh. */
  #hasChanged = false;
  #wasHidden = false;
  #isInDoubt = false;
  #lastShift = 0;
  #lastTurn = 0;

  constructor(bodies: Bodies, readonly key: string, readonly mesh: Mesh, readonly instance: number | undefined, options: MeshOptions) {
    this.#bodies = bodies;
    this.#options = options;
    this.isStill = flag(options.still ?? false, 'still') === 1;
    // Equal to no matrix, so that the first look adds the body.
    this.#seen.elements[0] = NaN;
  }

  get role(): Role | undefined {
    return this.#options.role;
  }

  /** Where its body is. */
  get middle(): Readonly<Vector3> {
    return this.#now.position;
  }

  #matrix(): Matrix4 {
    const { mesh } = this;
    if (this.instance === undefined || !isInstanced(mesh)) return mesh.matrixWorld;
    if (this.instance >= mesh.count) return matrix.makeScale(0, 0, 0);
    mesh.getMatrixAt(this.instance, matrix);
    return matrix.premultiply(mesh.matrixWorld);
  }

  /** Notes where the mesh is, and says whether that has changed. Pieces that are added together share shapes through `known`. */
  look(known?: Map<string, Fitted>): boolean {
    const seen = this.#matrix();
    if (seen.equals(this.#seen)) return false;
    if (!seen.elements.every(Number.isFinite)) throw new TraceurError('out_of_range', 'its position, rotation or scale is not finite');
    this.#seen.copy(seen);
    const wasShown = this.#isShown;
    const isShown = split.set(seen);
    const old = this.#fitted;
    if (isShown) {
      const fitted = old !== undefined && isSameStretch(this.#stretch, split.stretch) ? old : this.#fit(known);
      this.#goal.position.copy(fitted.center).applyQuaternion(split.rotation).add(split.position);
      this.#goal.rotation.multiplyQuaternions(split.rotation, turn.setFromUnitVectors(Y, fitted.axis));
      if (old === undefined) this.#add(fitted);
      else if (fitted !== old) this.#bodies.setShape(this.key, fitted.shape);
      if (old !== undefined && (!wasShown || this.#isNew)) this.#teleport();
      this.#fitted = fitted;
    }
    if (old !== undefined && isShown !== wasShown) this.#enable(isShown);
    this.#isShown = isShown;
    this.#hasChanged ||= old !== undefined;
    this.#wasHidden ||= !isShown;
    this.#isUntold = this.#isFresh = this.#isBehind = isShown && wasShown && !this.#isNew;
    return true;
  }

  #enable(isShown: boolean): void {
    this.#bodies.set(this.key, { enabled: isShown && (this.#options.enabled ?? true) });
  }

  /** After a rollback. A save from another session may have moved a body that never moved in this one. */
  doubt(isLoad: boolean): void {
    this.#isInDoubt ||= isLoad || this.#hasChanged;
  }

  /** Waits for a step of the world's own, since the game may replay some first. */
  #rejoin(): void {
    this.#isInDoubt = false;
    if (this.#fitted === undefined) return;
    if (this.#wasHidden) this.#enable(this.#isShown);
    if (!this.#isShown) return;
    const body = this.#bodies.get(this.key);
    if (THINGS.includes(body.role) && !this.#isUntold) this.show(body);
    else {
      this.#now.position.fromArray(body.position);
      this.#now.rotation.fromArray(body.rotation);
      this.#isBehind = true;
    }
  }

  #fit(known: Map<string, Fitted> | undefined): Fitted {
    const { role, shape } = this.#options;
    const name = [this.mesh.geometry.uuid, role, shape, ...split.stretch.elements.map(it => Math.round(it / SHARED_STRETCH))].join();
    const fitted = known?.get(name) ?? fit(this.mesh.geometry, split.stretch, role, shape);
    known?.set(name, fitted);
    this.#stretch.copy(split.stretch);
    return fitted;
  }

  #add({ shape }: Fitted): void {
    const options = { ...this.#options, position: this.#goal.position, rotation: this.#goal.rotation };
    delete options.shape;
    delete options.still;
    this.#bodies.add(this.key, shape, options);
    this.#arrive();
  }

  #arrive(): void {
    this.#now.copy(this.#goal);
    this.#before.copy(this.#goal);
    this.#isFresh = this.#isBehind = false;
  }

  #teleport(): void {
    this.#bodies.teleport(this.key, this.#goal.position, this.#goal.rotation);
    this.#arrive();
  }

  /** Moves the body for a step that covers this share of the time until the mesh was where it is. So frames of any length give an even speed. */
  follow(share: number, dt: number, isLastOfFrame: boolean): void {
    if (this.#isInDoubt) this.#rejoin();
    this.#isNew = this.#isUntold = false;
    this.#before.copy(this.#now);
    if (!this.#isBehind) {
      this.#lastShift = this.#lastTurn = 0;
      return;
    }
    const now = this.#now;
    const goal = this.#goal;
    this.#isBehind = this.#isFresh && share < 1;
    this.#isFresh &&= !isLastOfFrame;
    if (this.#isBehind) {
      now.position.lerp(goal.position, share);
      now.rotation.slerp(goal.rotation, share);
    } else now.copy(goal);

    const shift = now.position.distanceTo(this.#before.position);
    const angle = now.rotation.angleTo(this.#before.rotation);
    const isMotion = shift <= this.#lastShift + Math.max(GAIN * dt, LEAST_GAIN) && angle <= this.#lastTurn + Math.max(TURN_GAIN * dt, LEAST_TURN_GAIN);
    this.#lastShift = shift;
    this.#lastTurn = angle;
    if (isMotion) this.#bodies.move(this.key, now.position, now.rotation);
    else this.#teleport();
  }

  /** How far the mesh is ahead of where its body is drawn, at a point that rides it. */
  lead(at: Vector3, alpha: number, into: Vector3): void {
    turn.slerpQuaternions(this.#before.rotation, this.#now.rotation, alpha).invert().premultiply(this.#goal.rotation);
    point.lerpVectors(this.#before.position, this.#now.position, alpha);
    into.subVectors(at, point).applyQuaternion(turn).add(this.#goal.position).sub(at);
  }

  /** Puts the mesh where Traceur has moved its body, unless the game has just put it elsewhere. */
  show(motion: Pick<Motion, 'position' | 'rotation'>): void {
    const { mesh, instance } = this;
    if (this.#fitted === undefined || this.#isUntold || !this.#isShown) return;
    this.#hasChanged = true;
    // On a moving ship the mesh is ahead of its body, and must stay so, or a door would slide off its hinge.
    turn.copy(this.#now.rotation).invert().premultiply(this.#goal.rotation);
    this.#goal.position.add(point.fromArray(motion.position).sub(this.#now.position).applyQuaternion(turn));
    this.#now.position.fromArray(motion.position);
    this.#goal.rotation.multiplyQuaternions(turn, this.#now.rotation.fromArray(motion.rotation)).normalize();
    this.#before.copy(this.#now);
    turn.setFromUnitVectors(Y, this.#fitted.axis).invert().premultiply(this.#goal.rotation);
    point.copy(this.#fitted.center).applyQuaternion(turn).negate().add(this.#goal.position);
    matrix.compose(point, turn, ONE).multiply(this.#stretch);
    const parent = instance === undefined ? mesh.parent : mesh;
    if (parent !== null) matrix.premultiply(other.copy(parent.matrixWorld).invert());
    if (instance === undefined || !isInstanced(mesh)) {
      mesh.matrix.copy(matrix).decompose(mesh.position, mesh.quaternion, mesh.scale);
      mesh.updateWorldMatrix(false, true);
    } else {
      mesh.setMatrixAt(instance, matrix);
      mesh.instanceMatrix.needsUpdate = true;
      mesh.computeBoundingSphere();
    }
    this.#seen.copy(this.#matrix());
  }

  /** After the origin has been shifted, takes the mesh's next place as no motion. */
  startOver(): void {
    this.#isNew = true;
  }

  remove(): void {
    try {
      if (this.#fitted !== undefined) this.#bodies.remove(this.key);
    } catch (error) {
      // The game has removed the body itself.
      if (!(error instanceof TraceurError) || error.code !== 'not_found') throw error;
    }
  }
}
