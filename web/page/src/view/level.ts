// The level as it is drawn: grey, with a colour for whatever behaves in its own way.
import {
  Color,
  DoubleSide,
  EdgesGeometry,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  MeshPhongMaterial,
  RingGeometry,
  SRGBColorSpace,
  type Texture,
  Vector3,
} from "three";
import type { Frame } from "../core/frame";
import type { Batch, Scenery, Station } from "../core/protocol";
import { geometryOf } from "./shapes";
import { GRID_METRES } from "./textures";

/** Creases sharper than this, in degrees, are outlined. */
const CREASE = 25;
/** Outlining a batch with more corners than this would hold up the loading. */
const MOST_OUTLINED = 300_000;
/** In metres: the radii of a station's ring, and how far over the ground it lies. */
const RING = [0.45, 0.6] as const;
const RING_LIFT = 0.015;

export class LevelView {
  readonly group = new Group();
  private readonly followers: Mesh[] = [];
  /** Textures that run, with their speeds in tiles a second. */
  private readonly running: [Texture, number, number][] = [];
  private readonly owned: { dispose(): void }[] = [];

  constructor(
    scenery: Scenery,
    numbers: Float32Array,
    private readonly textures: { grid: Texture; noise: Texture },
  ) {
    const ink = this.own(new LineBasicMaterial({ color: "#1c2738", transparent: true, opacity: 0.45 }));
    for (const batch of scenery.batches) {
      const geometry = this.own(geometryOf(batch, numbers));
      const material = this.own(this.materialOf(batch));
      const mesh = Object.assign(new Mesh(geometry, material), {
        castShadow: !material.transparent,
        receiveShadow: true,
      });
      const isOutlined = !material.transparent && batch.look !== "handhold";
      if (isOutlined && geometry.getAttribute("position").count <= MOST_OUTLINED) {
        mesh.add(new LineSegments(this.own(new EdgesGeometry(geometry, CREASE)), ink));
      }
      if (batch.follows) this.followers.push(mesh);
      this.group.add(mesh);
    }
    this.markStations(scenery.stations);
  }

  update({ poses, time }: Frame): void {
    poses.forEach(({ isThere, position, rotation }, index) => {
      const mesh = this.followers[index];
      if (!mesh) return;
      mesh.visible = isThere;
      mesh.position.copy(position);
      mesh.quaternion.copy(rotation);
    });
    for (const [texture, u, v] of this.running) texture.offset.set((-u * time) % 1, (-v * time) % 1);
  }

  dispose(): void {
    this.group.removeFromParent();
    this.owned.forEach((it) => it.dispose());
  }

  private own<Thing extends { dispose(): void }>(thing: Thing): Thing {
    this.owned.push(thing);
    return thing;
  }

  private run(texture: Texture, u: number, v: number): Texture {
    const copy = this.own(texture.clone());
    this.running.push([copy, u, v]);
    return copy;
  }

  private materialOf({ look, color: [red, green, blue, opacity], conveyor }: Batch) {
    const { grid, noise } = this.textures;
    const common = {
      color: new Color().setRGB(red, green, blue, SRGBColorSpace),
      // Triangles collide from both sides, and a level's winding may be anything.
      side: DoubleSide,
      // Faces give way to their outlines, and water gives way to the sides of its pool.
      polygonOffset: true,
      polygonOffsetFactor: opacity < 1 ? 2 : 1,
      polygonOffsetUnits: opacity < 1 ? 8 : 1,
      ...(opacity < 1 && { opacity, transparent: true, depthWrite: false }),
    };
    switch (look) {
      case "water": {
        const [bumpMap, emissiveMap] = [this.run(noise, 0.03, 0.02), this.run(noise, -0.02, 0.025)];
        [bumpMap, emissiveMap].forEach((it) => it.repeat.setScalar(0.4));
        const gleam = {
          bumpMap,
          bumpScale: 3,
          emissiveMap,
          emissive: "#2a9fb4",
          specular: "#333",
          shininess: 900,
        };
        return new MeshPhongMaterial({ ...common, ...gleam });
      }
      case "ice":
        return new MeshPhongMaterial({ ...common, map: grid, specular: "#fff", shininess: 60 });
      case "conveyor":
        return new MeshLambertMaterial({
          ...common,
          map: this.run(grid, conveyor[0] / GRID_METRES, conveyor[2] / GRID_METRES),
        });
      case "handhold":
      case "sensor":
        return new MeshLambertMaterial(common);
      default:
        return new MeshLambertMaterial({ ...common, map: grid });
    }
  }

  private markStations(stations: Station[]): void {
    const ring = this.own(new RingGeometry(...RING, 40).translate(0, 0, RING_LIFT));
    const paint = this.own(new MeshBasicMaterial({ color: "#ff9933" }));
    for (const { position, up } of stations) {
      const mark = new Mesh(ring, paint);
      mark.lookAt(new Vector3(...up));
      mark.position.set(...position);
      this.group.add(mark);
    }
  }
}
