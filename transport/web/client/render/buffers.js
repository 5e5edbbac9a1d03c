/** @import {Program} from './shaders.js' */

const FIRST_INSTANCE_ATTRIBUTE = 2;
const FLOAT_BYTES = Float32Array.BYTES_PER_ELEMENT;

/** A mesh on the GPU. It is drawn a part at a time, or whole for each of a list of instances. */
export class Buffers {
  #gl;
  #vertexArray;
  #vertexBuffer;
  #instanceBuffer;
  #instanceSize;
  #indexCount = 0;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {Program} program Whose attributes it feeds.
   */
  constructor(gl, program) {
    this.#gl = gl;
    this.#vertexArray = gl.createVertexArray();
    gl.bindVertexArray(this.#vertexArray);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    this.#vertexBuffer = attributeBuffer(gl, program.vertexSizes, false);
    this.#instanceBuffer = attributeBuffer(gl, program.instanceSizes, true);
    this.#instanceSize = sum(program.instanceSizes);
  }

  /** @param {{vertices: ArrayLike<number>, indices: ArrayLike<number>}} mesh */
  load({ vertices, indices }) {
    const gl = this.#gl;
    gl.bindVertexArray(this.#vertexArray);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#vertexBuffer);
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(vertices), gl.STATIC_DRAW);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, new Uint32Array(indices), gl.STATIC_DRAW);
    this.#indexCount = indices.length;
    return this;
  }

  /** @type {(vertices: Float32Array, runs: {start: number, end: number}[]) => void} */
  rewrite(vertices, runs) {
    const gl = this.#gl;
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#vertexBuffer);
    for (const { start, end } of runs) {
      gl.bufferSubData(gl.ARRAY_BUFFER, start * FLOAT_BYTES, vertices, start, end - start);
    }
  }

  /** @param {{first: number, count: number}} part Of the indices. */
  drawPart({ first, count }) {
    const gl = this.#gl;
    gl.bindVertexArray(this.#vertexArray);
    gl.drawElements(gl.TRIANGLES, count, gl.UNSIGNED_INT, first * Uint32Array.BYTES_PER_ELEMENT);
  }

  /** @param {number[]} instances */
  drawEach(instances) {
    const gl = this.#gl;
    gl.bindVertexArray(this.#vertexArray);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#instanceBuffer);
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(instances), gl.STREAM_DRAW);
    const count = instances.length / this.#instanceSize;
    gl.drawElementsInstanced(gl.TRIANGLES, this.#indexCount, gl.UNSIGNED_INT, 0, count);
  }
}

/**
 * Makes a buffer that holds attributes of these sizes, interleaved.
 * @type {(gl: WebGL2RenderingContext, sizes: number[], perInstance: boolean) => WebGLBuffer}
 */
function attributeBuffer(gl, sizes, perInstance) {
  const stride = sum(sizes) * FLOAT_BYTES;
  const buffer = gl.createBuffer();
  gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
  let location = perInstance ? FIRST_INSTANCE_ATTRIBUTE : 0;
  let offset = 0;
  for (const size of sizes) {
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, size, gl.FLOAT, false, stride, offset);
    gl.vertexAttribDivisor(location, perInstance ? 1 : 0);
    location++;
    offset += size * FLOAT_BYTES;
  }
  return buffer;
}

/** @param {number[]} numbers */
function sum(numbers) {
  return numbers.reduce((a, b) => a + b, 0);
}
