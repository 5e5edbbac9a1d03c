// What lives on the GPU, and is made again when a lost context returns.

import { BOX, SPRITE, WORLD } from './shaders.js';
import { paint, SIZE } from './textures.js';
import { unit } from './vec.js';

/** @import {Point} from './api.js' */

/** Corners and normals of a cube whose faces are 4 by 4 points; the shader rounds the outer ring. */
function cube() {
  const vertices = [], indices = [];
  for (let i = 0; i < 96; i++) {
    const axis = i >> 5, sign = i & 16 ? 1 : -1, s = (i & 3) - 1.5, t = ((i >> 2) & 3) - 1.5;
    const place = (/** @type {number[]} */ ...p) => /** @type {Point} */ ([0, 1, 2].map((k) => p[(k + axis) % 3]));
    vertices.push(...place(Math.sign(s) * sign, Math.sign(t), sign), ...unit(place(Math.trunc(s) * sign, Math.trunc(t), sign)));
    if (s < 1 && t < 1) indices.push(i, i + 1, i + 5, i, i + 5, i + 4);
  }
  return { vertices, indices };
}

/** @param {WebGL2RenderingContext} gl @param {boolean} software */
export function setUp(gl, software) {
  /** @param {number} first @param {number[]} sizes @param {number} divisor */
  function attributes(first, sizes, divisor) {
    const buffer = gl.createBuffer(), stride = sizes.reduce((a, b) => a + b) * 4;
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    sizes.reduce((offset, size, i) => {
      gl.enableVertexAttribArray(first + i);
      gl.vertexAttribPointer(first + i, size, gl.FLOAT, false, stride, offset);
      gl.vertexAttribDivisor(first + i, divisor);
      return offset + size * 4;
    }, 0);
    return buffer;
  }

  /** A program and the mesh that it draws. @param {string[]} sources @param {number[]} sizes */
  function pass(sources, sizes) {
    const program = gl.createProgram(), array = gl.createVertexArray();
    sources.forEach((source, i) => {
      const shader = gl.createShader(i ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER);
      if (!shader) return;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    });
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) throw new Error(`tinyFps: ${gl.getProgramInfoLog(program)}`);
    const [turn, eye, lens, time, lightMap] = ['turn', 'eye', 'lens', 'time', 'lightMap'].map((name) => gl.getUniformLocation(program, name));
    gl.bindVertexArray(array);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    const mesh = attributes(0, sizes, 0), instances = sources !== WORLD && attributes(2, [4, 4, 4, 4, 4], 1);
    let count = 0;
    return {
      /** @param {{vertices: ArrayLike<number>, indices: ArrayLike<number>}} data */
      load({ vertices, indices }) {
        gl.bindVertexArray(array);
        gl.bindBuffer(gl.ARRAY_BUFFER, mesh);
        gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(vertices), gl.STATIC_DRAW);
        gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, new Uint32Array(indices), gl.STATIC_DRAW);
        count = indices.length;
        return this;
      },
      /** @param {{turn: Point[], eye: Point, lens: number[], time: number}} camera @param {number[]} shapes */
      draw(camera, shapes = []) {
        gl.useProgram(program);
        gl.uniformMatrix3fv(turn, false, camera.turn.flat());
        gl.uniform3fv(eye, camera.eye);
        gl.uniform2fv(lens, camera.lens);
        gl.uniform1f(time, camera.time);
        gl.uniform1i(lightMap, 1);
        gl.bindVertexArray(array);
        if (instances) {
          gl.bindBuffer(gl.ARRAY_BUFFER, instances);
          gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(shapes), gl.STREAM_DRAW);
        }
        gl.drawElementsInstanced(gl.TRIANGLES, count, gl.UNSIGNED_INT, 0, instances ? shapes.length / 20 : 1);
      },
    };
  }

  const layers = gl.TEXTURE_2D_ARRAY, sharp = !software && gl.getExtension('EXT_texture_filter_anisotropic');
  gl.bindTexture(layers, gl.createTexture());
  gl.texImage3D(layers, 0, gl.RGBA8, SIZE, SIZE, 5, 0, gl.RGBA, gl.UNSIGNED_BYTE, paint());
  gl.generateMipmap(layers);
  gl.texParameteri(layers, gl.TEXTURE_MIN_FILTER, software ? gl.LINEAR_MIPMAP_NEAREST : gl.LINEAR_MIPMAP_LINEAR);
  if (sharp) gl.texParameterf(layers, sharp.TEXTURE_MAX_ANISOTROPY_EXT, 8);
  gl.activeTexture(gl.TEXTURE1); // the light map, from here on
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  gl.enable(gl.DEPTH_TEST);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  gl.clearColor(0.075, 0.08, 0.115, 1);

  return {
    world: pass(WORLD, [3, 3, 2]),
    boxes: pass(BOX, [3, 3]).load(cube()),
    sprites: pass(SPRITE, [2]).load({ vertices: [-1, -1, 1, -1, 1, 1, -1, 1], indices: [0, 1, 2, 0, 2, 3] }),
  };
}
