// Each program is its varyings, its vertex stage and its fragment stage.

const shared = `#version 300 es
precision highp float;
uniform mat3 turn; uniform vec3 eye; uniform vec2 lens; uniform float time;
const vec3 FOG = vec3(.075, .08, .115);
vec4 project(vec3 p) {
  p = (p - eye) * turn;
  return vec4(p.xy * lens, -p.z - .1, -p.z);
}
// Never quite opaque, so that the far side of a large map shows.
float fog(float depth) { return .85 * depth * depth / (depth * depth + 1600.); }
`;

/** @param {string[]} varyings @param {string[]} attributes @param {string} vertex @param {string} fragment */
const program = (varyings, attributes, vertex, fragment) => [
  `${shared}${attributes.map((a, i) => `layout(location = ${i}) in ${a};`).join('')}
  ${varyings.map((v) => `out ${v};`).join('')} void main() { ${vertex} }`,
  `${shared}uniform mediump sampler2DArray textures; uniform sampler2D lightMap; out vec4 pixel;
  ${varyings.map((v) => `in ${v};`).join('')} void main() { ${fragment} }`,
];

// A shape's instance: three axes and a centre, with a number in each w, and a colour.
const instance = ['vec3 corner', 'vec3 normal', 'vec4 a', 'vec4 b', 'vec4 c', 'vec4 centre', 'vec4 color'];

export const WORLD = program(['vec3 uv', 'vec3 lit'], ['vec3 position', 'vec3 onTexture', 'vec2 onMap'], `
  gl_Position = project(position);
  uv = onTexture;
  if (uv.z == 2.) uv.xy += time * vec2(.02, .01);
  lit = vec3(onMap, gl_Position.w);`, `
  vec3 color = texture(textures, uv).rgb;
  if (abs(uv.z - 2.) < .5) color *= 1.15 + .2 * sin(time * 1.88496 + uv.x * 5.) * sin(uv.y * 4.);
  else color *= 2. * textureLod(lightMap, lit.xy, 0.).rgb;
  pixel = vec4(mix(color, FOG, fog(lit.z)), 1);`);

// A box with round edges. The axes' w hold the light, the centre's the rounding, and the colour's its glow.
export const BOX = program(['vec3 shade'], instance, `
  vec3 size = vec3(length(a.xyz), length(b.xyz), length(c.xyz)) + 1e-6;
  mat3 axes = mat3(a.xyz / size.x, b.xyz / size.y, c.xyz / size.z);
  float radius = centre.w * min(size.x, min(size.y, size.z));
  vec3 p = centre.xyz + axes * (corner * (size - radius) + normal * radius), n = axes * normal, toEye = normalize(eye - p);
  gl_Position = project(p);
  float front = max(dot(n, toEye), 0.), gloss = pow(max(dot(n, normalize(toEye + vec3(0, 1.2, 0))), 0.), 10.);
  vec3 light = vec3(a.w, b.w, c.w) * .8 + .3;
  shade = light * (color.rgb * (.62 + .3 * n.y + .35 * front) + .22 * gloss + .1 * pow(1. - front, 3.));
  shade = mix(mix(shade, color.rgb, color.a), FOG, fog(gl_Position.w) * .7);`, `
  pixel = vec4(shade, 1);`);

// A soft spot, or a soft line where a.w is 0. Its colour adds light, and its alpha takes light away.
export const SPRITE = program(['vec2 spot', 'vec4 tint'], instance, `
  gl_Position = project(centre.xyz + a.xyz * corner.x + b.xyz * corner.y);
  spot = corner.xy * vec2(a.w, 1);
  tint = color * (1. - fog(gl_Position.w) * a.w);`, `
  float fade = max(1. - dot(spot, spot), 0.);
  pixel = tint * fade * fade * fade;`);
