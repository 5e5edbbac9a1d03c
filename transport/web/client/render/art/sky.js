// The sky. A surface shows it by the direction that it is seen in, so it seems endlessly far.

import { COMMON, LEVEL_PROGRAM } from '../shaders.js';

/** @import {Gpu} from '../gpu.js' */
/** @import {Moment} from '../shader.js' */
/** @import {Image} from './images.js' */

/** An image goes round about this many times its height, as Doom's do. */
const HEIGHTS_ROUND = 8;

/** An image runs from 13° below the horizon to 47° above, and fades into its top row's colour. */
const IMAGE_PROGRAM = {
  ...LEVEL_PROGRAM,
  vertex: `${COMMON}
layout(location = 0) in vec3 position;
uniform sampler2D image;
out vec3 sight;
out vec3 zenith;

void main() {
  gl_Position = project(position);
  sight = position - eye;
  zenith = vec3(0);
  for (float i = .5; i < 16.; i++) zenith += textureLod(image, vec2(i / 16., .97), 0.).rgb / 16.;
}`,
  fragment: `${COMMON}
uniform sampler2D image;
uniform float copies;
in vec3 sight;
in vec3 zenith;
out vec4 pixel;

void main() {
  float turn = atan(sight.x, -sight.z) / radians(360.);
  float rise = (degrees(atan(sight.y, length(sight.xz))) + 13.) / 60.;
  float rim = .5 / float(textureSize(image, 0).y); // or the top would blend with the bottom
  vec3 color = textureLod(image, vec2(turn * copies, clamp(abs(rise), rim, 1. - rim)), 0.).rgb;
  pixel = vec4(mix(color, zenith, smoothstep(.85, 1., abs(rise))), 1);
}`,
};

const CLOUD_PROGRAM = {
  ...LEVEL_PROGRAM,
  vertex: `${COMMON}
layout(location = 0) in vec3 position;
out vec3 sight;

void main() {
  gl_Position = project(position);
  sight = position - eye;
}`,
  fragment: `${COMMON}
in vec3 sight;
out vec4 pixel;

// It repeats after 16, which is how far the clouds drift before time starts again.
float hash(vec2 cell) {
  return fract(sin(dot(mod(cell, 16.), vec2(12.9, 78.2))) * 4375.8);
}

float noise(vec2 place) {
  vec2 cell = floor(place);
  vec2 share = smoothstep(0., 1., place - cell);
  float near = mix(hash(cell), hash(cell + vec2(1, 0)), share.x);
  float far = mix(hash(cell + vec2(0, 1)), hash(cell + 1.), share.x);
  return mix(near, far, share.y);
}

void main() {
  vec3 way = normalize(sight);
  float rise = max(way.y, 0.);
  vec2 place = way.xz / (rise + .25) * 2. + vec2(time * .16, 0);
  float cover = noise(place) * .55 + noise(place * 2.) * .3 + noise(place * 5.) * .15;
  vec3 clear = mix(vec3(.68, .76, .86), vec3(.24, .43, .76), sqrt(rise));
  pixel = vec4(mix(clear, vec3(.94), smoothstep(.48, .8, cover) * min(rise * 5., 1.)), 1);
}`,
};

/**
 * Makes what is drawn next show the bound image, or clouds if there is none.
 * @type {(gpu: Gpu, moment: Moment, image: Image | null) => void}
 */
export function useSky(gpu, moment, image) {
  const shader = gpu.use(image ? IMAGE_PROGRAM : CLOUD_PROGRAM, moment);
  if (image) shader.setNumber('copies', Math.max(1, Math.round(HEIGHTS_ROUND / image.aspect)));
}
