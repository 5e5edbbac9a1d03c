// Shaders, buffers and textures, which are made again when a lost context returns.

import { paint, SIZE } from './textures.js';
import { unit } from './vec.js';

/** @import {Point} from '../api.js' */

const shared = `#version 300 es
precision highp float;
uniform mat3 turn; uniform vec3 eye; uniform vec2 lens; uniform float time;
const vec3 FOG = vec3(.075, .08, .115);
vec4 project(vec3 p) {
  p = (p - eye) * turn;
  if (abs(p.z) < .003) p.z = .003; // software rasterizers misdraw a corner at depth 0
  return vec4(p.xy * lens, -p.z - .1, -p.z);
}
// Never quite opaque, so that the far side of a large map shows.
float fog(float depth) { return .85 * depth * depth / (depth * depth + 1600.); }
`;

/** The sources of both stages. @param {string[]} varyings @param {string[]} attributes @param {string} vertex @param {string} fragment */
const program = (varyings, attributes, vertex, fragment) => [
  `${shared}${attributes.map((a, i) => `layout(location = ${i}) in ${a};`).join('')}
  ${varyings.map((v) => `out ${v};`).join('')} void main() { ${vertex} }`,
  `${shared}uniform mediump sampler2DArray textures; uniform sampler2D lightMap; out vec4 pixel;
  ${varyings.map((v) => `in ${v};`).join('')} void main() { ${fragment} }`,
];

// A shape's instance: three axes and a centre, with a number in each w, and a colour.
const instance = [
  'vec3 corner',
  'vec3 normal',
  'vec4 a',
  'vec4 b',
  'vec4 c',
  'vec4 centre',
  'vec4 color',
];

const WORLD = program(
  ['vec3 uv', 'vec3 lit'],
  ['vec3 position', 'vec3 onTexture', 'vec2 onMap'],
  `
  gl_Position = project(position);
  uv = onTexture;
  if (uv.z == 2.) uv.xy += time * vec2(.02, .01);
  lit = vec3(onMap, gl_Position.w);`,
  `
  vec3 color = texture(textures, uv).rgb;
  if (abs(uv.z - 2.) < .5) color *= 1.15 + .2 * sin(time * 1.88496 + uv.x * 5.) * sin(uv.y * 4.);
  else color *= 2. * textureLod(lightMap, lit.xy, 0.).rgb;
  pixel = vec4(mix(color, FOG, fog(lit.z)), 1);`,
);

// A box with round edges. The axes' w hold the light, the centre's the rounding, and the colour's its glow.
const BOX = program(
  ['vec3 shade'],
  instance,
  `
  vec3 size = vec3(length(a.xyz), length(b.xyz), length(c.xyz)) + 1e-6;
  mat3 axes = mat3(a.xyz / size.x, b.xyz / size.y, c.xyz / size.z);
  float radius = centre.w * min(size.x, min(size.y, size.z));
  vec3 p = centre.xyz + axes * (corner * (size - radius) + normal * radius), n = axes * normal, toEye = normalize(eye - p);
  gl_Position = project(p);
  float front = max(dot(n, toEye), 0.), gloss = pow(max(dot(n, normalize(toEye + vec3(0, 1.2, 0))), 0.), 10.);
  vec3 light = vec3(a.w, b.w, c.w) * .8 + .3;
  shade = light * (color.rgb * (.62 + .3 * n.y + .35 * front) + .22 * gloss + .1 * pow(1. - front, 3.));
  shade = mix(mix(shade, color.rgb, color.a), FOG, fog(gl_Position.w) * .7);`,
  `
  pixel = vec4(shade, 1);`,
);

// A soft spot, or a soft line where a.w is 0. Its colour adds light, and its alpha takes light away.
const SPRITE = program(
  ['vec2 spot', 'vec4 tint'],
  instance,
  `
  gl_Position = project(centre.xyz + a.xyz * corner.x + b.xyz * corner.y);
  spot = corner.xy * vec2(a.w, 1);
  tint = color * (1. - fog(gl_Position.w) * a.w);`,
  `
  float fade = max(1. - dot(spot, spot), 0.);
  pixel = tint * fade * fade * fade;`,
);

/** Corners and normals of a cube whose faces are 4 by 4 points; the shader rounds the outer ring. */
function cube() {
  const vertices = [],
    indices = [];
  for (let i = 0; i < 96; i++) {
    const axis = i >> 5,
      sign = i & 16 ? 1 : -1,
      s = (i & 3) - 1.5,
      t = ((i >> 2) & 3) - 1.5;
    const place = (/** @type {number[]} */ ...p) =>
      /** @type {Point} */ ([0, 1, 2].map((k) => p[(k + axis) % 3]));
    vertices.push(
      ...place(Math.sign(s) * sign, Math.sign(t), sign),
      ...unit(place(Math.trunc(s) * sign, Math.trunc(t), sign)),
    );
    if (s < 1 && t < 1) indices.push(i, i + 1, i + 5, i, i + 5, i + 4);
  }
  return { vertices, indices };
}

/** @param {WebGL2RenderingContext} gl @param {boolean} software */
export function setUp(gl, software) {
  /** @param {number} first @param {number[]} sizes @param {number} divisor */
  function attributes(first, sizes, divisor) {
    const buffer = gl.createBuffer(),
      stride = sizes.reduce((a, b) => a + b) * 4;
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
    const program = gl.createProgram(),
      array = gl.createVertexArray();
    sources.forEach((source, i) => {
      const shader = gl.createShader(i ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER);
      if (!shader) return;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    });
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost())
      throw new Error(`tinyFps: ${gl.getProgramInfoLog(program)}`);
    const [turn, eye, lens, time, lightMap] = ['turn', 'eye', 'lens', 'time', 'lightMap'].map(
      (name) => gl.getUniformLocation(program, name),
    );
    gl.bindVertexArray(array);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    const mesh = attributes(0, sizes, 0),
      instances = sources !== WORLD && attributes(2, [4, 4, 4, 4, 4], 1);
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
        gl.drawElementsInstanced(
          gl.TRIANGLES,
          count,
          gl.UNSIGNED_INT,
          0,
          instances ? shapes.length / 20 : 1,
        );
      },
    };
  }

  const layers = gl.TEXTURE_2D_ARRAY,
    sharp = !software && gl.getExtension('EXT_texture_filter_anisotropic');
  gl.bindTexture(layers, gl.createTexture());
  gl.texImage3D(layers, 0, gl.RGBA8, SIZE, SIZE, 5, 0, gl.RGBA, gl.UNSIGNED_BYTE, paint());
  gl.generateMipmap(layers);
  gl.texParameteri(
    layers,
    gl.TEXTURE_MIN_FILTER,
    software ? gl.LINEAR_MIPMAP_NEAREST : gl.LINEAR_MIPMAP_LINEAR,
  );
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
    sprites: pass(SPRITE, [2]).load({
      vertices: [-1, -1, 1, -1, 1, 1, -1, 1],
      indices: [0, 1, 2, 0, 2, 3],
    }),
  };
}
