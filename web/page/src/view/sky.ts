// The sky, the clouds under the level, and the light.
import {
  BackSide,
  Color,
  DirectionalLight,
  Fog,
  HemisphereLight,
  Mesh,
  Quaternion,
  type Scene,
  ShaderMaterial,
  SphereGeometry,
  type Texture,
  Vector3,
} from "three";
import type { Frame } from "../core/frame";

const HAZE = new Color("#d5e4f2");
const TOWARD_SUN = new Vector3(-0.55, 0.72, 0.6).normalize();
/** In metres: how far shadows reach each way from their middle, and how far ahead of the camera that is. */
const SHADOW_REACH = 30;
const SHADOW_LEAD = 18;
const SUN_DISTANCE = 100;

const vertexShader = `
  varying vec3 way;
  void main() {
    way = position;
    gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1.0)).xyww;
  }`;

const fragmentShader = `
  uniform sampler2D noise;
  uniform vec3 haze, sun;
  uniform float time;
  varying vec3 way;
  void main() {
    vec3 ray = normalize(way);
    float height = abs(ray.y);
    float cloud = texture2D(noise, ray.xz / (height + 0.14) * 0.13 + time * 0.002).r;
    vec3 above = mix(vec3(0.09, 0.3, 0.78), vec3(1.0), 0.85 * smoothstep(0.53, 0.8, cloud));
    above += vec3(1.0, 0.85, 0.6) * pow(max(dot(ray, sun), 0.0), 180.0);
    vec3 below = mix(vec3(0.13, 0.3, 0.58), vec3(0.86, 0.9, 0.97), smoothstep(0.3, 0.75, cloud));
    gl_FragColor = vec4(mix(ray.y > 0.0 ? above : below, haze, exp(-7.0 * height)), 1.0);
    #include <colorspace_fragment>
  }`;

export class Sky {
  private readonly sun = new DirectionalLight("#ffe9c4", 2.5);
  private readonly time = { value: 0 };
  private readonly fromSun = new Quaternion();

  constructor(scene: Scene, noise: Texture, shadowPixels: number) {
    const uniforms = {
      noise: { value: noise },
      haze: { value: HAZE },
      sun: { value: TOWARD_SUN },
      time: this.time,
    };
    const material = new ShaderMaterial({
      uniforms,
      vertexShader,
      fragmentShader,
      side: BackSide,
      depthWrite: false,
    });
    // Drawn after the level, so that what that hides is not shaded.
    const dome = Object.assign(new Mesh(new SphereGeometry(), material), {
      frustumCulled: false,
      renderOrder: 1,
    });

    const { shadow } = this.sun;
    this.sun.castShadow = true;
    shadow.mapSize.setScalar(shadowPixels);
    Object.assign(shadow, { bias: -0.0003, normalBias: (1.5 * SHADOW_REACH) / shadowPixels, radius: 1.5 });
    const reach = SHADOW_REACH;
    Object.assign(shadow.camera, {
      left: -reach,
      right: reach,
      top: reach,
      bottom: -reach,
      far: 2 * SUN_DISTANCE,
    });
    shadow.camera.lookAt(TOWARD_SUN.clone().negate());
    this.fromSun.copy(shadow.camera.quaternion);

    // No two faces of a box get the same light, in the sun or out of it.
    const fill = new DirectionalLight("#ffe9d6", 0.9);
    fill.position.set(1, 0.2, -0.45);
    scene.add(dome, this.sun, this.sun.target, fill, new HemisphereLight("#c2d8ff", "#8f8ca3", 1.95));
    scene.fog = new Fog(HAZE, 35, 320);
  }

  update({ eye, aim, time }: Frame): void {
    this.time.value = time;
    // The shadows move by whole texels, or their edges would crawl.
    const texel = (2 * SHADOW_REACH) / this.sun.shadow.mapSize.x;
    const middle = this.sun.target.position.copy(eye).addScaledVector(aim, SHADOW_LEAD);
    middle.applyQuaternion(this.fromSun.clone().invert()).divideScalar(texel).round();
    middle.multiplyScalar(texel).applyQuaternion(this.fromSun);
    this.sun.position.copy(middle).addScaledVector(TOWARD_SUN, SUN_DISTANCE);
  }
}
