import { Color, type ColorRepresentation, CylinderGeometry, Group, InstancedMesh, Matrix4, MeshStandardMaterial, Quaternion, SphereGeometry, Vector3 } from 'three';
import type { Character } from '../character.js';
import { CAPSULE } from '../looks.js';
import { only } from '../wasm/check.js';
import { type Follower, worldOf } from './world.js';

/** Room for the mannequin's capsules, and for a line's stretches. */
const MOST = 32;
/** The places of the head and the brow among the capsules. The first ten are limbs. */
const [LIMBS, HEAD, BROW] = [10, 13, 16];
/** The radius of a grapple's line, in metres. */
const LINE = 0.012;

const Y = new Vector3(0, 1, 0);
const [start, end, middle, along, scale] = [new Vector3(), new Vector3(), new Vector3(), new Vector3(), new Vector3()];
const [turn, matrix] = [new Quaternion(), new Matrix4()];

/** The mannequin, which does every move with no assets. Add it to the scene itself, since it is posed in the world. */
export class Figure extends Group implements Follower {
  readonly material = new MeshStandardMaterial({ roughness: 0.6 });
  readonly #balls = new InstancedMesh(new SphereGeometry(1, 16, 12), this.material, 2 * MOST);
  readonly #rods = new InstancedMesh(new CylinderGeometry(1, 1, 1, 16, 1, true), this.material, MOST);

  constructor(readonly character: Character, options: { color?: ColorRepresentation } = {}) {
    super();
    const [world, color] = [worldOf(character), new Color(only(options, ['color']).color ?? 0xf26b21)];
    const [pale, dark] = [new Color(0xe8e4dc), new Color(0x23272e)];
    for (let index = 0; index < MOST; index++) {
      const own = index >= BROW ? dark : index < LIMBS || index === HEAD ? pale : color;
      this.#rods.setColorAt(index, own);
      this.#balls.setColorAt(2 * index, own);
      this.#balls.setColorAt(2 * index + 1, own);
    }
    for (const mesh of [this.#balls, this.#rods]) {
      // Its bounds would have to be worked out again in each frame.
      this.add(Object.assign(mesh, { count: 0, frustumCulled: false, castShadow: true, receiveShadow: true }));
    }
    this.userData.traceur = false;
    this.switchOn();
    world.attach(this);
  }

  switchOn(): void {
    this.character.looks.setFigure(true);
  }

  /** Adds a capsule from `start` to `end`, which are taken from the figure's own position: far out, an instance's matrix is too coarse. */
  #add(radius: number): void {
    const index = this.#rods.count++;
    this.#balls.count += 2;
    matrix.makeScale(radius, radius, radius);
    this.#balls.setMatrixAt(2 * index, matrix.setPosition(start));
    this.#balls.setMatrixAt(2 * index + 1, matrix.setPosition(end));
    const length = along.subVectors(end, start).length();
    turn.setFromUnitVectors(Y, length > 0 ? along.divideScalar(length) : Y);
    this.#rods.setMatrixAt(index, matrix.compose(middle.lerpVectors(start, end, 0.5), turn, scale.set(radius, Math.max(length, Number.EPSILON), radius)));
  }

  draw(lead: Vector3): void {
    const { looks, drawnPosition, move } = this.character;
    const origin = this.position.fromArray(drawnPosition);
    const capsules = looks.capsules();
    this.#rods.count = this.#balls.count = 0;
    for (let at = 0; at < capsules.length; at += CAPSULE) {
      start.fromArray(capsules, at).sub(origin);
      end.fromArray(capsules, at + 3).sub(origin);
      // From the eyes, the head would be in the way.
      this.#add(at >= HEAD * CAPSULE && this.character.camera.isFirstPerson ? 0 : (capsules[at + CAPSULE - 1] as number));
    }
    const line = move === 'grapple' ? looks.line() : undefined;
    for (let at = 3; line !== undefined && at < line.length; at += 3) {
      start.fromArray(line, at - 3).sub(origin);
      end.fromArray(line, at).sub(origin);
      this.#add(LINE);
    }
    origin.add(lead);
    this.#balls.instanceMatrix.needsUpdate = this.#rods.instanceMatrix.needsUpdate = true;
  }

  /** Takes it out of the scene, and frees what it has on the graphics card. */
  override dispose(): void {
    const world = worldOf(this.character);
    world.detach(this);
    if (world.holds(this.character) && !world.followersOf(this.character).some(it => it instanceof Figure)) this.character.looks.setFigure(false);
    this.removeFromParent();
    for (const part of [this.#balls, this.#rods, this.#balls.geometry, this.#rods.geometry, this.material]) part.dispose();
  }
}
