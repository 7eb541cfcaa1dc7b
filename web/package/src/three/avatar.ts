import { type AnimationClip, Group, type Object3D, type SkinnedMesh, type Vector3 } from 'three';
import type { Character } from '../character.js';
import { type LimbNames, PLACEMENT, type Rig } from '../rig.js';
import { only } from '../wasm/check.js';
import { TraceurError, wrong } from '../wasm/error.js';
import { need } from '../wasm/runtime.js';
import { standing } from './frames.js';
import { type ClipChoice, bonesOf, readBone, rigOf, writeBone } from './rig-of.js';
import { type Follower, worldOf } from './world.js';

export interface AvatarOptions extends LimbNames {
  /** The model's clips. Those with usual names are played. */
  animations?: readonly AnimationClip[];
  /** By key, such as `run`: the clip to play in place of the usual one, or `null` for none. */
  clips?: Readonly<Record<string, ClipChoice | null>>;
  /** Another avatar's, of the same model, in place of all the above. */
  rig?: Rig;
}

/** A plain `clone` leaves its skins on the first model's bones, so posing its own would show nothing. */
function checkSkins(model: Object3D): void {
  const own = new Set(bonesOf(model));
  model.traverse(it => {
    if ((it as Partial<SkinnedMesh>).skeleton?.bones.every(bone => !own.has(bone))) {
      throw new TraceurError('invalid', `the skin "${it.name}" has another model's bones: copy a model with \`SkeletonUtils.clone\``);
    }
  });
}

/** A skinned model that plays its clips, with its feet planted and its hands on their holds. Add it to the scene itself. It needs the part `rigs`. */
export class Avatar extends Group implements Follower {
  readonly rig: Rig;
  readonly #bones: Object3D[];
  readonly #posed: number[];
  /** The bones as the game has left them, as they were last posed, and as they are now. */
  readonly #own: Float64Array;
  readonly #written: Float64Array;
  readonly #found = new Float64Array(PLACEMENT);

  /** The model is at rest, in metres, on its origin and facing +Z. Scale or turn it first to make it so. */
  constructor(readonly character: Character, readonly model: Object3D, options: AvatarOptions = {}) {
    super();
    const { animations = [], clips = {}, rig, ...limbs } = only(options, ['animations', 'clips', 'rig', 'legs', 'arms']);
    const world = worldOf(character);
    need('rigs');
    if (!(model as Partial<Object3D> | undefined)?.isObject3D || bonesOf(model).length === 0) throw wrong('model', model, "an Object3D with bones, such as a glTF's `scene`");
    checkSkins(model);
    const bones = (this.#bones = bonesOf(this.add(model)));
    this.rig = rig ?? rigOf(model, bones, animations, clips, limbs);
    if (this.rig.boneCount !== bones.length) throw wrong('rig', rig, `one with this model's ${String(bones.length)} bones`);
    this.#posed = [...bones.keys()].filter(index => this.rig.moves(index));
    this.#own = new Float64Array(bones.length * PLACEMENT);
    this.#written = new Float64Array(bones.length * PLACEMENT).fill(NaN);
    // A skin's bounds are those of its first pose, which a reach or a hang leaves.
    model.traverse(it => (it.frustumCulled &&= !('isSkinnedMesh' in it)));
    this.userData.traceur = false;
    this.switchOn();
    // A character has one rig, so an earlier avatar can be posed no more.
    for (const other of world.followersOf(character)) if (other instanceof Avatar) world.detach(other);
    world.attach(this);
  }

  switchOn(): void {
    this.character.looks.setRig(this.rig);
  }

  /** A mixer writes a bone only when that changes, so one that is still as it was posed keeps the game's last word. */
  #readOwn(): void {
    const found = this.#found;
    for (let index = 0; index < this.#bones.length; index++) {
      readBone(this.#bones[index] as Object3D, found, 0);
      this.#takeChanged(index * PLACEMENT, 0, 3);
      this.#takeChanged(index * PLACEMENT, 3, 7);
      this.#takeChanged(index * PLACEMENT, 7, PLACEMENT);
    }
  }

  #takeChanged(first: number, from: number, to: number): void {
    let isSame = true;
    for (let at = from; at < to; at++) isSame &&= this.#found[at] === this.#written[first + at];
    for (let at = from; at < to && !isSame; at++) this.#own[first + at] = this.#found[at] as number;
  }

  draw(lead: Vector3): void {
    const { looks, drawnPosition, up, facing, camera } = this.character;
    this.position.fromArray(drawnPosition);
    standing(this.quaternion, up, facing);
    this.#readOwn();
    const pose = looks.pose(this.#own);
    for (const index of this.#posed) {
      writeBone(this.#bones[index] as Object3D, pose, index * PLACEMENT);
      readBone(this.#bones[index] as Object3D, this.#written, index * PLACEMENT);
    }
    this.position.add(lead);
    this.model.visible = !camera.isFirstPerson;
  }

  /** Takes it out of the scene. The model's geometry and materials are the game's to free. */
  override dispose(): void {
    const world = worldOf(this.character);
    world.detach(this);
    if (world.holds(this.character) && !world.followersOf(this.character).some(it => it instanceof Avatar)) this.character.looks.setRig(null);
    this.removeFromParent();
  }
}
