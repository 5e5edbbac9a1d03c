/** @import {Camera} from './camera.js' */
/** @import {Program} from './shaders.js' */

/**
 * What every program is told of a frame.
 * @typedef {object} Moment
 * @property {Camera} camera
 * @property {number} seconds For animations.
 * @property {number} fogMetres Where the fog is half as thick as it gets.
 */

export const LIGHT_MAP_UNIT = 1; // a surface's own texture is on unit 0

/** A linked program. */
export class Shader {
  #gl;
  #program;
  /** @type {Map<string, WebGLUniformLocation | null>} */
  #locations = new Map();

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {Program} program
   */
  constructor(gl, program) {
    this.#gl = gl;
    this.#program = link(gl, program);
  }

  /** @param {Moment} moment */
  use({ camera, seconds, fogMetres }) {
    const gl = this.#gl;
    gl.useProgram(this.#program);
    gl.uniformMatrix3fv(this.#locate('cameraAxes'), false, camera.axes.flat());
    gl.uniform3fv(this.#locate('eye'), camera.eye);
    gl.uniform2fv(this.#locate('lens'), camera.lens);
    gl.uniform1i(this.#locate('lightMap'), LIGHT_MAP_UNIT);
    this.setNumber('time', seconds);
    this.setNumber('fogMetres', fogMetres);
  }

  /** @type {(name: string, value: number) => void} */
  setNumber(name, value) {
    this.#gl.uniform1f(this.#locate(name), value);
  }

  /** @type {(name: string, pair: number[]) => void} */
  setPair(name, pair) {
    this.#gl.uniform2fv(this.#locate(name), pair);
  }

  /** @param {string} name */
  #locate(name) {
    if (!this.#locations.has(name)) {
      this.#locations.set(name, this.#gl.getUniformLocation(this.#program, name));
    }
    return this.#locations.get(name) ?? null;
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
