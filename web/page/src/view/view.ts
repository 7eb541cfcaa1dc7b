// All that is drawn in the world.
import { MathUtils, PerspectiveCamera, Scene, Vector2, WebGLRenderer } from "three";
import type { Frame } from "../core/frame";
import type { Scenery } from "../core/protocol";
import { Figure } from "./figure";
import { LevelView } from "./level";
import { Gizmos, Ropes } from "./lines";
import { JACKETS } from "./outfit";
import { Quality } from "./quality";
import { Sky } from "./sky";
import { gridTexture, noiseTexture } from "./textures";

/** The view's height in degrees: the playground's, and the most that an upright phone widens it to. */
const FIELD = [60, 82] as const;
/** The picture is raised by this share of its height, so that the advice does not hide the feet. */
const RAISED = 0.09;

export class View {
  readonly camera = new PerspectiveCamera(FIELD[0], 1, 0.08, 3000);
  private readonly quality = new Quality();
  private readonly scene = new Scene();
  private readonly textures = { grid: gridTexture(this.quality.isFine ? 8 : 1), noise: noiseTexture() };
  private readonly sky = new Sky(this.scene, this.textures.noise, this.quality.isFine ? 2048 : 1024);
  private readonly ropes = new Ropes();
  private readonly gizmos = new Gizmos();
  private readonly figures: Figure[] = [];
  private readonly renderer: WebGLRenderer;
  private level?: LevelView;

  constructor(canvas: HTMLCanvasElement) {
    this.renderer = new WebGLRenderer({ canvas, antialias: this.quality.isFine });
    this.renderer.shadowMap.enabled = true;
    this.scene.add(this.ropes.group, this.gizmos.lines);
  }

  /** If it throws, the level that was shown still is. */
  show(scenery: Scenery, numbers: Float32Array): void {
    const level = new LevelView(scenery, numbers, this.textures);
    this.level?.dispose();
    this.level = level;
    this.scene.add(level.group);
  }

  draw(frame: Frame, seconds: number): void {
    this.quality.note(seconds);
    this.fitWindow();
    this.camera.position.copy(frame.eye);
    this.camera.up.copy(frame.up);
    this.camera.lookAt(frame.eye.clone().add(frame.aim));
    for (const part of [this.level, this.sky, this.ropes, this.gizmos]) part?.update(frame);
    this.poseFigures(frame);
    this.renderer.render(this.scene, this.camera);
  }

  private poseFigures({ figures, isInside }: Frame): void {
    this.figures.forEach(({ group }) => group.removeFromParent());
    figures.forEach((joints, index) => {
      const figure = (this.figures[index] ??= new Figure(index === 0 ? JACKETS.player : JACKETS.other));
      figure.pose(joints, isInside && index === 0);
      this.scene.add(figure.group);
    });
  }

  private fitWindow(): void {
    const { renderer, camera, quality } = this;
    const size = new Vector2(innerWidth, innerHeight);
    if (renderer.getSize(new Vector2()).equals(size) && renderer.getPixelRatio() === quality.pixelRatio)
      return;
    renderer.setDrawingBufferSize(size.x, size.y, quality.pixelRatio);
    camera.aspect = size.x / size.y;
    camera.fov = MathUtils.clamp(FIELD[0] / camera.aspect, ...FIELD);
    camera.setViewOffset(size.x, size.y, 0, RAISED * size.y, size.x, size.y);
    document.body.style.setProperty("--aim-height", `${100 * (0.5 - RAISED)}%`);
  }
}
