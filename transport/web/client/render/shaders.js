// The three programs: the level, boxes and sprites.

/**
 * @typedef {object} Program
 * @property {string} vertex
 * @property {string} fragment
 * @property {number[]} vertexSizes The floats in each attribute of a vertex.
 * @property {number[]} instanceSizes The same for an instance, whose attributes start at 2.
 */

export const FOG_COLOR = /** @type {const} */ ([0.075, 0.08, 0.115]);

export const COMMON = `#version 300 es
precision highp float;
uniform mat3 cameraAxes;
uniform vec3 eye;
uniform vec2 lens;
uniform float time;
uniform float fogMetres;
const vec3 FOG = vec3(${FOG_COLOR});

// The near plane is 5 cm off, and there is no far one. The result's w is the depth.
vec4 project(vec3 world) {
  vec3 seen = (world - eye) * cameraAxes;
  if (abs(seen.z) < .003) seen.z = .003; // software rasterizers misdraw a corner at depth 0
  return vec4(seen.xy * lens, -seen.z - .1, -seen.z);
}

// Never quite opaque, so that the far side of a large map shows.
float fog(float depth) {
  return .85 * depth * depth / (depth * depth + fogMetres * fogMetres);
}
`;

/**
 * The program for a level's surfaces.
 * @param {string} cutOut GLSL that may discard a texel.
 * @returns {Program}
 */
export const levelProgram = (cutOut) => ({
  vertexSizes: [3, 2, 2],
  instanceSizes: [],
  vertex: `${COMMON}
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 texturePlace; // in metres, as the next two are
layout(location = 2) in vec2 lightPlace;
uniform vec2 imageSize;
uniform vec2 imageOffset;
uniform float molten;
out vec2 onTexture;
out vec2 onLightMap;
out float depth;

void main() {
  gl_Position = project(position);
  depth = gl_Position.w;
  onLightMap = lightPlace;
  onTexture = (texturePlace - imageOffset) / imageSize + molten * time * vec2(.02, .01); // lava flows
}`,
  fragment: `${COMMON}
uniform sampler2D image;
uniform sampler2D lightMap;
uniform float molten;
in vec2 onTexture;
in vec2 onLightMap;
in float depth;
out vec4 pixel;

void main() {
  vec4 texel = texture(image, onTexture);
  ${cutOut}
  vec3 color = texel.rgb;
  if (molten > .5) {
    // Lava has its own light, which throbs 30 times in 100 s.
    color *= 1.15 + .2 * sin(time * 1.88496 + onTexture.x * 5.) * sin(onTexture.y * 4.);
  } else {
    color *= 2. * textureLod(lightMap, onLightMap, 0.).rgb;
  }
  pixel = vec4(mix(color, FOG, fog(depth)), 1);
}`,
});

export const LEVEL_PROGRAM = levelProgram('');

/** @type {Program} A box with round edges. */
export const BOX_PROGRAM = {
  vertexSizes: [3, 3],
  instanceSizes: [3, 3, 3, 3, 3, 3, 1, 1],
  vertex: `${COMMON}
layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 cornerNormal;
layout(location = 2) in vec3 centre;
layout(location = 3) in vec3 right; // these three reach from the centre to the sides
layout(location = 4) in vec3 up;
layout(location = 5) in vec3 back;
layout(location = 6) in vec3 color;
layout(location = 7) in vec3 light;
layout(location = 8) in float rounding;
layout(location = 9) in float glow;
out vec3 shade;

void main() {
  vec3 size = vec3(length(right), length(up), length(back)) + 1e-6;
  mat3 axes = mat3(right / size.x, up / size.y, back / size.z);
  float radius = rounding * min(size.x, min(size.y, size.z));
  vec3 position = centre + axes * (corner * (size - radius) + cornerNormal * radius);
  gl_Position = project(position);

  vec3 normal = axes * cornerNormal;
  vec3 toEye = normalize(eye - position);
  float facing = max(dot(normal, toEye), 0.);
  float gloss = pow(max(dot(normal, normalize(toEye + vec3(0, 1.2, 0))), 0.), 10.);
  float rim = pow(1. - facing, 3.);
  vec3 surface = color * (.62 + .3 * normal.y + .35 * facing) + .22 * gloss + .1 * rim;
  shade = mix((light * .8 + .3) * surface, color, glow);
  shade = mix(shade, FOG, fog(gl_Position.w) * .7);
}`,
  fragment: `${COMMON}
in vec3 shade;
out vec4 pixel;

void main() {
  pixel = vec4(shade, 1);
}`,
};

/** @type {Program} A soft spot or a soft line. Its colour adds light, and its alpha takes light away. */
export const SPRITE_PROGRAM = {
  vertexSizes: [2],
  instanceSizes: [3, 3, 3, 4, 1],
  vertex: `${COMMON}
layout(location = 0) in vec2 corner;
layout(location = 2) in vec3 centre;
layout(location = 3) in vec3 along;
layout(location = 4) in vec3 across;
layout(location = 5) in vec4 color;
layout(location = 6) in float isSpot; // a line fades neither along its length nor in fog
out vec2 fromCentre;
out vec4 tint;

void main() {
  gl_Position = project(centre + along * corner.x + across * corner.y);
  fromCentre = corner * vec2(isSpot, 1);
  tint = color * (1. - fog(gl_Position.w) * isSpot);
}`,
  fragment: `${COMMON}
in vec2 fromCentre;
in vec4 tint;
out vec4 pixel;

void main() {
  float fade = max(1. - dot(fromCentre, fromCentre), 0.);
  pixel = tint * fade * fade * fade;
}`,
};
