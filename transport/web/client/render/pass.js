/** @import {Camera} from './camera.js' */
/** @import {Mesh} from './mesh.js' */
/** @import {Program} from './shaders.js' */

export const LIGHT_MAP_UNIT = 1; // the textures are on unit 0
const FIRST_INSTANCE_ATTRIBUTE = 2;

/** A program, and the mesh that it draws: once, or once for each of a list of instances. */
export class Pass {
  #gl;
  #program;
  #uniforms;
  #vertexArray;
  #vertexBuffer;
  #instanceBuffer;
  #instanceSize;
  #indexCount = 0;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {Program} program
   */
  constructor(gl, program) {
    this.#gl = gl;
    this.#program = link(gl, program);
    const names = ['cameraAxes', 'eye', 'lens', 'time', 'lightMap'];
    this.#uniforms = Object.fromEntries(
      names.map((name) => [name, gl.getUniformLocation(this.#program, name)]),
    );
    this.#vertexArray = gl.createVertexArray();
    gl.bindVertexArray(this.#vertexArray);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    this.#vertexBuffer = attributeBuffer(gl, program.vertexSizes, false);
    this.#instanceBuffer = attributeBuffer(gl, program.instanceSizes, true);
    this.#instanceSize = sum(program.instanceSizes);
  }

  /** @param {Mesh} mesh */
  load({ vertices, indices }) {
    const gl = this.#gl;
    gl.bindVertexArray(this.#vertexArray);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#vertexBuffer);
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(vertices), gl.STATIC_DRAW);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, new Uint32Array(indices), gl.STATIC_DRAW);
    this.#indexCount = indices.length;
  }

  /**
   * @param {Camera} camera
   * @param {number} seconds For animations.
   * @param {number[]} [instances]
   */
  draw(camera, seconds, instances) {
    const gl = this.#gl;
    gl.useProgram(this.#program);
    gl.uniformMatrix3fv(this.#uniforms.cameraAxes, false, camera.axes.flat());
    gl.uniform3fv(this.#uniforms.eye, camera.eye);
    gl.uniform2fv(this.#uniforms.lens, camera.lens);
    gl.uniform1f(this.#uniforms.time, seconds);
    gl.uniform1i(this.#uniforms.lightMap, LIGHT_MAP_UNIT);
    gl.bindVertexArray(this.#vertexArray);
    if (instances) {
      gl.bindBuffer(gl.ARRAY_BUFFER, this.#instanceBuffer);
      gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(instances), gl.STREAM_DRAW);
    }
    const count = instances ? instances.length / this.#instanceSize : 1;
    gl.drawElementsInstanced(gl.TRIANGLES, this.#indexCount, gl.UNSIGNED_INT, 0, count);
  }
}

/** @type {(gl: WebGL2RenderingContext, sources: Program) => WebGLProgram} */
function link(gl, { vertex, fragment }) {
  const program = gl.createProgram();
  /** @type {(stage: number, source: string) => void} */
  function attach(stage, source) {
    const shader = gl.createShader(stage);
    if (!shader) return; // the context is lost
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  attach(gl.VERTEX_SHADER, vertex);
  attach(gl.FRAGMENT_SHADER, fragment);
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
    throw new Error(`tinyFps: ${gl.getProgramInfoLog(program)}`);
  }
  return program;
}

/**
 * Makes a buffer that holds attributes of these sizes, interleaved.
 * @type {(gl: WebGL2RenderingContext, sizes: number[], perInstance: boolean) => WebGLBuffer}
 */
function attributeBuffer(gl, sizes, perInstance) {
  const floatBytes = Float32Array.BYTES_PER_ELEMENT;
  const stride = sum(sizes) * floatBytes;
  const buffer = gl.createBuffer();
  gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
  let location = perInstance ? FIRST_INSTANCE_ATTRIBUTE : 0;
  let offset = 0;
  for (const size of sizes) {
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, size, gl.FLOAT, false, stride, offset);
    gl.vertexAttribDivisor(location, perInstance ? 1 : 0);
    location++;
    offset += size * floatBytes;
  }
  return buffer;
}

/** @param {number[]} numbers */
function sum(numbers) {
  return numbers.reduce((a, b) => a + b, 0);
}
