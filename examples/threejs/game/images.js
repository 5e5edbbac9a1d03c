// Materials for the images that a map names. The server serves those under art/.

import * as THREE from 'three';

/** @import {Level} from 'tinyfps' */

/** Lower texture numbers are built into the default renderer, and have no image. */
const FIRST_IMAGE = 5;

export class Images {
  #textures;
  /** @type {Map<number, THREE.MeshLambertMaterial>} */
  #materials = new Map();

  /** @param {Level} level */
  constructor(level) {
    this.#textures = level.art.textures;
  }

  /**
   * The material for a texture number, if it has an image. Texture coordinates must be in metres.
   * @param {number} number
   */
  material(number) {
    const texture = this.#textures[number - FIRST_IMAGE];
    if (!texture || this.#materials.has(number)) return this.#materials.get(number);
    const [width, height] = texture.scale;
    const url = `art/${texture.image.split('/').map(encodeURIComponent).join('/')}`;
    const map = new THREE.TextureLoader().load(url, ({ image }) => {
      map.repeat.set(1 / width, 1 / (height || (width * image.height) / image.width));
    });
    map.wrapS = map.wrapT = THREE.RepeatWrapping;
    map.colorSpace = THREE.SRGBColorSpace;
    this.#materials.set(number, new THREE.MeshLambertMaterial({ map }));
    return this.#materials.get(number);
  }

  dispose() {
    for (const material of this.#materials.values()) {
      material.map?.dispose();
      material.dispose();
    }
  }
}

/**
 * Gives a geometry its normals, and texture coordinates in metres.
 * @param {THREE.BufferGeometry} geometry
 */
export function unwrap(geometry) {
  geometry.computeVertexNormals();
  const { position, normal } = geometry.attributes;
  const uv = Array.from({ length: position.count }, (_, i) => {
    const [x, y, z] = [position.getX(i), position.getY(i), position.getZ(i)];
    const isWall = Math.abs(normal.getY(i)) < 0.01;
    return isWall ? [x * normal.getZ(i) - z * normal.getX(i), y] : [x, -z];
  });
  return geometry.setAttribute('uv', new THREE.Float32BufferAttribute(uv.flat(), 2));
}
