// Puts pixels into textures.

/** What a surface shows while its image is on the way. */
export const GREY = { width: 1, height: 1, data: Uint8ClampedArray.of(90, 90, 90, 255) };

/**
 * Makes a texture that repeats, and leaves it bound.
 * @param {WebGL2RenderingContext} gl
 * @param {{width: number, height: number, data: Uint8ClampedArray} | HTMLImageElement | HTMLCanvasElement} source
 * @param {{software: boolean, sharp?: boolean}} options Sharp pixels stay square from close by.
 */
export function createTexture(gl, source, { software, sharp = false }) {
  const target = gl.TEXTURE_2D;
  const texture = gl.createTexture();
  gl.bindTexture(target, texture);
  if ('data' in source) {
    loadPixels(gl, source.width, source.height, source.data);
  } else {
    // An image starts at its top, and its clear pixels must not tint their neighbours.
    const flags = [gl.UNPACK_FLIP_Y_WEBGL, gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL];
    for (const flag of flags) gl.pixelStorei(flag, true);
    gl.texImage2D(target, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, source);
    for (const flag of flags) gl.pixelStorei(flag, false);
  }
  gl.generateMipmap(target);
  const filter = software ? gl.LINEAR_MIPMAP_NEAREST : gl.LINEAR_MIPMAP_LINEAR;
  gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, filter);
  if (sharp) gl.texParameteri(target, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  // Direct3D would blur sharp pixels along with it.
  const anisotropy = software || sharp ? null : gl.getExtension('EXT_texture_filter_anisotropic');
  if (anisotropy) gl.texParameterf(target, anisotropy.TEXTURE_MAX_ANISOTROPY_EXT, 8);
  return texture;
}

/**
 * Fills the bound texture with RGBA.
 * @type {(gl: WebGL2RenderingContext, width: number, height: number, data: Uint8ClampedArray) => void}
 */
export function loadPixels(gl, width, height, data) {
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, data);
}
