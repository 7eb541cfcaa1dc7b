// How fine a picture the machine can afford.

/** Frames slower than this on the whole, in seconds, call for fewer pixels. A screen that saves power gives 30 a second. */
const SLOW_FRAME = 1 / 27;
/** How many frames are judged together. */
const FRAMES = 20;
/** Drawn pixels for each of the page's: the most, the fewest, and the share that one step down keeps. */
const FINEST = 2;
const COARSEST = 0.5;
const STEP = 0.8;

function drawsInSoftware(): boolean {
  const gl = document.createElement("canvas").getContext("webgl2");
  if (!gl) throw new Error("the browser has no WebGL 2, or has it turned off");
  const names = gl.getExtension("WEBGL_debug_renderer_info");
  const renderer = String(gl.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
  gl.getExtension("WEBGL_lose_context")?.loseContext();
  return /swiftshader|llvmpipe|software|basic render/i.test(renderer);
}

export class Quality {
  /** `?fine` in the address keeps the best picture, however slow. */
  private readonly isFixed = new URLSearchParams(location.search).has("fine");
  readonly isFine = !drawsInSoftware() || this.isFixed;
  pixelRatio = Math.min(devicePixelRatio, this.isFine ? FINEST : 1);
  private frames = 0;
  private slowFrames = 0;

  note(seconds: number): void {
    if (seconds > SLOW_FRAME) this.slowFrames++;
    if (++this.frames < FRAMES) return;
    if (this.slowFrames > FRAMES / 2 && !this.isFixed)
      this.pixelRatio = Math.max(COARSEST, STEP * this.pixelRatio);
    this.frames = this.slowFrames = 0;
  }
}
