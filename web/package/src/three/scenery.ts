import type { BufferGeometry, Mesh, Object3D } from 'three';
import type { Bodies } from '../body.js';
import type { Key } from '../values.js';
import { object } from '../wasm/check.js';
import { TraceurError, wrong } from '../wasm/error.js';
import { type MeshOptions, Piece, isInstanced } from './piece.js';
import type { Fitted } from './shapes.js';

type Node = Object3D & Partial<Record<'isMesh' | 'isSkinnedMesh' | 'isBatchedMesh', boolean>> & { geometry?: BufferGeometry };

function naming(piece: Piece, error: unknown): unknown {
  return error instanceof TraceurError ? new TraceurError(error.code, `the mesh "${piece.key}": ${error.message}`) : error;
}

function look(piece: Piece): boolean {
  try {
    return piece.look();
  } catch (error) {
    throw naming(piece, error);
  }
}

function checkRoot(root: Object3D): void {
  if (!(root as Partial<Object3D> | undefined)?.isObject3D) throw wrong('object', root, 'an Object3D');
}

/** The meshes of a world, each with a body that follows it. */
export class Scenery {
  ropes: readonly Piece[] = [];
  readonly #bodies: Bodies;
  readonly #pieces = new Map<unknown, Piece>();
  readonly #meshes = new Set<Object3D>();
  /** Those that may move, and the objects that they were added under. */
  #watched: Piece[] = [];
  #roots: Object3D[] = [];
  /** The meshes that have ever been added. */
  #count = 0;
  /** Then a body that is added may be put where a save had it. */
  #hasLoaded = false;

  constructor(bodies: Bodies) {
    this.#bodies = bodies;
  }

  #gather(node: Node, inherited: MeshOptions, into: Piece[], names: Set<string>): void {
    const own: unknown = node.userData.traceur;
    if (own === false) return;
    const options = own === undefined ? inherited : { ...inherited, ...object(own, 'userData.traceur') };
    if (node.isBatchedMesh) throw new TraceurError('invalid', `"${node.name}" is a BatchedMesh: add the meshes that it was made of, or set its \`userData.traceur\` to false`);
    if (node.isMesh && !node.isSkinnedMesh && node.geometry?.hasAttribute('position') && node.geometry.getAttribute('position').count > 0) {
      if (this.#meshes.has(node)) throw new TraceurError('duplicate', `the mesh "${node.name}" has been added already`);
      // A name is the same in the next session, as a save needs. The rest go by their order.
      const isFree = node.name !== '' && !names.has(node.name) && !this.#pieces.has(node.name) && !this.#pieces.has(`${node.name}[0]`);
      const key = isFree ? node.name : `${node.name}#${String(this.#count++)}`;
      names.add(key);
      const mesh = node as Mesh;
      const instances = isInstanced(mesh) ? mesh.instanceMatrix.count : undefined;
      if (instances === undefined) into.push(new Piece(this.#bodies, key, mesh, undefined, options));
      for (let index = 0; index < (instances ?? 0); index++) into.push(new Piece(this.#bodies, `${key}[${String(index)}]`, mesh, index, options));
    }
    for (const child of node.children) this.#gather(child, options, into, names);
  }

  add(root: Object3D, options: MeshOptions): Key[] {
    checkRoot(root);
    const [pieces, known] = [[] as Piece[], new Map<string, Fitted>()];
    root.updateWorldMatrix(true, true);
    this.#gather(root, object(options, 'options'), pieces, new Set());
    for (const piece of pieces) {
      try {
        piece.look(known);
      } catch (error) {
        for (const added of pieces) added.remove();
        throw naming(piece, error);
      }
    }
    for (const piece of pieces) {
      this.#pieces.set(piece.key, piece);
      this.#meshes.add(piece.mesh);
      if (!piece.isStill) this.#watched.push(piece);
      piece.doubt(this.#hasLoaded);
    }
    this.ropes = [...this.ropes, ...pieces.filter(it => it.role === 'rope')];
    if (pieces.some(it => !it.isStill)) this.#roots.push(root);
    return pieces.map(it => it.key);
  }

  remove(root: Object3D): void {
    checkRoot(root);
    const gone = new Set<Object3D>();
    root.traverse(it => gone.add(it));
    for (const piece of this.#pieces.values()) {
      if (!gone.has(piece.mesh)) continue;
      piece.remove();
      this.#pieces.delete(piece.key);
      this.#meshes.delete(piece.mesh);
    }
    this.ropes = this.ropes.filter(it => !gone.has(it.mesh));
    this.#watched = this.#watched.filter(it => !gone.has(it.mesh));
    this.#roots = this.#roots.filter(it => !gone.has(it));
  }

  piece(key: Key | undefined): Piece | undefined {
    return this.#pieces.get(key);
  }

  /** Notes where the game has put its meshes since the last frame. */
  look(): void {
    for (const root of this.#roots) root.updateWorldMatrix(true, true);
    for (const piece of this.#watched) look(piece);
  }

  /** Moves the bodies for a step. One whose mesh the step's own callback has moved goes all the way. */
  follow(share: number, dt: number, isLastOfFrame: boolean, looksAgain: boolean): void {
    if (looksAgain) for (const root of this.#roots) root.updateWorldMatrix(true, true);
    for (const piece of this.#watched) piece.follow(looksAgain && look(piece) ? 1 : share, dt, isLastOfFrame);
  }

  doubt(isLoad: boolean): void {
    this.#hasLoaded ||= isLoad;
    for (const piece of this.#watched) piece.doubt(isLoad);
  }

  startOver(): void {
    for (const piece of this.#watched) piece.startOver();
  }
}
