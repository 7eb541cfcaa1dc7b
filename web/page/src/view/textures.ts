// The textures, which are made here so that nothing more is downloaded.
import {
  CanvasTexture,
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  RepeatWrapping,
  SRGBColorSpace,
  type Texture,
} from "three";
import { SimplexNoise } from "three/addons/math/SimplexNoise.js";
import { seededRandom } from "three/src/math/MathUtils.js";

const GRID_PIXELS = 512;
const NOISE_PIXELS = 128;
/** A grid texture covers this many metres each way. */
export const GRID_METRES = 2;

function tiled<Kind extends Texture>(texture: Kind): Kind {
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = texture.needsUpdate = true;
  return texture;
}

/** Chequered square metres, with a strong line round each and faint ones at its quarters. */
export function gridTexture(anisotropy: number): Texture {
  const canvas = Object.assign(document.createElement("canvas"), { width: GRID_PIXELS, height: GRID_PIXELS });
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("the browser has no 2D canvas");
  const metre = GRID_PIXELS / GRID_METRES;
  for (let row = 0; row < GRID_METRES; row++) {
    for (let column = 0; column < GRID_METRES; column++) {
      pen.fillStyle = (row + column) % 2 ? "#fff" : "#f0f0f0";
      pen.fillRect(column * metre, row * metre, metre, metre);
    }
  }
  for (let at = 0; at <= GRID_PIXELS; at += metre / 4) {
    const width = at % metre ? 2 : 5;
    pen.fillStyle = at % metre ? "#1020300c" : "#10203038";
    pen.fillRect(at - width / 2, 0, width, GRID_PIXELS);
    pen.fillRect(0, at - width / 2, GRID_PIXELS, width);
  }
  return Object.assign(tiled(new CanvasTexture(canvas)), { anisotropy, colorSpace: SRGBColorSpace });
}

/** Soft noise for clouds and ripples. It is taken round a torus, so that it tiles. */
export function noiseTexture(): Texture {
  seededRandom(1);
  const noise = new SimplexNoise({ random: () => seededRandom() });
  const texels = new Uint8Array(4 * NOISE_PIXELS ** 2);
  const angle = (pixel: number) => (2 * Math.PI * pixel) / NOISE_PIXELS;
  for (let at = 0; at < NOISE_PIXELS ** 2; at++) {
    const [u, v] = [angle(at % NOISE_PIXELS), angle(Math.floor(at / NOISE_PIXELS))];
    const octave = (size: number) =>
      noise.noise4d(size * Math.cos(u), size * Math.sin(u), size * Math.cos(v), size * Math.sin(v)) / size;
    const sum = octave(0.6) + octave(1.3) + octave(2.9) + octave(6);
    texels.fill(Math.max(0, Math.min(255, 128 + 52 * sum)), 4 * at, 4 * at + 4);
  }
  return tiled(new DataTexture(texels, NOISE_PIXELS, NOISE_PIXELS));
}
