"use strict";
// Draws triangles and lines with no perspective, cut by height. Points are relative to the start,
// since the graphics card has only 32 bits.
class View {
  center = [0, 0, 0];
  scale = 1;
  yaw = 0;
  pitch = Math.PI / 2;

  constructor(canvas) {
    this.canvas = canvas;
    const gl = (this.gl = document.createElement("canvas").getContext("webgl2", { alpha: false }));
    if (!gl) return;
    const sources = [
      [gl.VERTEX_SHADER, `in vec3 point; uniform mat3 axes; uniform vec3 center, zoom; out vec3 at;
        void main() { at = point; gl_Position = vec4((point - center) * axes * zoom, 1); }`],
      [gl.FRAGMENT_SHADER, `in vec3 at; uniform vec4 colour; uniform vec2 cut; uniform float shade; out vec4 pixel;
        void main() {
          vec3 normal = cross(dFdx(at), dFdy(at));
          if (at.y < cut.x || at.y > cut.y) discard;
          float light = shade > 0. ? .55 + .45 * abs(dot(normalize(normal), vec3(.36, .91, .2))) : 1.;
          pixel = vec4(colour.rgb * light, colour.a);
        }`],
    ];
    this.program = gl.createProgram();
    for (const [kind, source] of sources) {
      const shader = gl.createShader(kind);
      gl.shaderSource(shader, `#version 300 es\nprecision highp float;\n${source}`);
      gl.compileShader(shader);
      gl.attachShader(this.program, shader);
    }
    gl.linkProgram(this.program);
    gl.useProgram(this.program);
    gl.enableVertexAttribArray(0);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.LEQUAL);
  }

  // A colour has red, green, blue and opacity, from 0 to 1.
  shape(numbers, colour, isLines = false) {
    const { gl } = this, buffer = gl?.createBuffer();
    gl?.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl?.bufferData(gl.ARRAY_BUFFER, new Float32Array(numbers), gl.STATIC_DRAW);
    return { buffer, count: numbers.length / 3, colour, isLines };
  }

  // To the right, up the screen, and into it.
  axes() {
    const [s, c, rise, run] = [Math.sin(this.yaw), Math.cos(this.yaw), Math.sin(this.pitch), Math.cos(this.pitch)];
    return [[c, 0, -s], [-s * rise, run, -c * rise], [-s * run, -rise, -c * run]];
  }

  // Gives a function from a point to its pixel and its depth.
  projection() {
    const { center: [x, y, z], scale, canvas: { clientWidth, clientHeight } } = this, axes = this.axes();
    return (p) => {
      const [right, up, depth] = axes.map((a) => a[0] * (p[0] - x) + a[1] * (p[1] - y) + a[2] * (p[2] - z));
      return [clientWidth / 2 + right * scale, clientHeight / 2 - up * scale, depth];
    };
  }

  // Moves what is shown by some pixels.
  pan(right, down) {
    const [x, y] = this.axes();
    this.center = this.center.map((it, axis) => it + (y[axis] * down - x[axis] * right) / this.scale);
  }

  turn(right, down) {
    this.yaw -= right / 150;
    this.pitch = Math.min(Math.PI / 2, Math.max(0, this.pitch + down / 150));
  }

  // Gives the picture. `depth` is the most that anything lies before or behind the centre.
  draw(shapes, cut, depth) {
    const { gl, canvas } = this, uniform = (name) => gl.getUniformLocation(this.program, name);
    Object.assign(gl.canvas, { width: canvas.width, height: canvas.height });
    gl.viewport(0, 0, canvas.width, canvas.height);
    gl.depthMask(true);
    gl.clearColor(1, 1, 1, 1);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.uniformMatrix3fv(uniform("axes"), false, this.axes().flat());
    gl.uniform3fv(uniform("center"), this.center);
    gl.uniform3f(uniform("zoom"), (2 * this.scale) / canvas.clientWidth, (2 * this.scale) / canvas.clientHeight, 1 / depth);
    gl.uniform2fv(uniform("cut"), cut);
    for (const { buffer, count, colour, isLines, isShaded } of shapes) {
      gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
      gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 0, 0);
      gl.uniform4fv(uniform("colour"), colour);
      gl.uniform1f(uniform("shade"), isShaded ? 1 : 0);
      gl.depthMask(colour[3] === 1);
      gl.drawArrays(isLines ? gl.LINES : gl.TRIANGLES, 0, count);
    }
    return gl.canvas;
  }
}
