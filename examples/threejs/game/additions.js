// The boxes, beams and sprites that game.js adds in its "draw" listener. Of a sprite's options, this
// leaves out paint, flash and shadow, and lights none.

import * as THREE from 'three';

/** @import {Picture, Sprite} from 'tinyfps' */

const CUBE = new THREE.BoxGeometry();

/**
 * Meshes that are used again in each frame.
 * @template {THREE.Mesh} Mesh
 */
class Pool {
  /** @type {Mesh[]} */
  #meshes = [];
  #scene;
  #make;

  /**
   * @param {THREE.Scene} scene
   * @param {() => Mesh} make
   */
  constructor(scene, make) {
    this.#scene = scene;
    this.#make = make;
  }

  /** @type {<Item>(items: Item[], place: (mesh: Mesh, item: Item) => void) => void} */
  show(items, place) {
    while (this.#meshes.length < items.length) {
      const mesh = this.#make();
      this.#meshes.push(mesh);
      this.#scene.add(mesh);
    }
    this.#meshes.forEach((mesh, i) => {
      mesh.visible = i < items.length;
      if (mesh.visible) place(mesh, items[i]);
    });
  }
}

export class Additions {
  #boxes;
  #beams;
  #sprites;
  /** @type {Map<Sprite['image'], THREE.Texture<any>>} */
  #textures = new Map();

  /** @param {THREE.Scene} scene */
  constructor(scene) {
    const glow = { transparent: true, depthWrite: false };
    const card = { alphaTest: 0.4, side: THREE.DoubleSide };
    this.#boxes = new Pool(scene, () => new THREE.Mesh(CUBE, new THREE.MeshLambertMaterial()));
    this.#beams = new Pool(scene, () => new THREE.Mesh(CUBE, new THREE.MeshBasicMaterial(glow)));
    this.#sprites = new Pool(scene, () => {
      const upright = new THREE.PlaneGeometry().translate(0, 0.5, 0);
      return new THREE.Mesh(upright, new THREE.MeshBasicMaterial(card));
    });
  }

  /** @param {Picture} picture */
  update({ boxes, beams, sprites, camera }) {
    this.#boxes.show(boxes, (mesh, { center, size, color, yaw, pitch, glow }) => {
      mesh.position.set(...center);
      mesh.scale.set(...size);
      mesh.rotation.set(pitch, yaw, 0, 'YXZ');
      mesh.material.color.set(glow ? '#000' : color);
      mesh.material.emissive.set(glow ? color : '#000');
    });

    this.#beams.show(beams, (mesh, { from, to, color, width, alpha }) => {
      const [start, end] = [new THREE.Vector3(...from), new THREE.Vector3(...to)];
      mesh.position.lerpVectors(start, end, 0.5);
      mesh.scale.set(width / 2, width / 2, start.distanceTo(end));
      mesh.lookAt(end);
      mesh.material.color.set(color);
      mesh.material.opacity = alpha;
    });

    const loaded = sprites.filter(({ image }) => this.#textureOf(image).image);
    this.#sprites.show(loaded, (mesh, sprite) => {
      const texture = this.#textureOf(sprite.image);
      const whole = texture.image;
      const [left, top, across, down] = sprite.part ?? [0, 0, whole.width, whole.height];
      const height = sprite.height ?? (sprite.width ? (sprite.width * down) / across : 1);
      const width = sprite.width ?? (height * across) / down;
      mesh.position.set(...sprite.foot);
      mesh.scale.set(sprite.mirror ? -width : width, height, 1);
      mesh.rotation.y = sprite.yaw === undefined ? camera.yaw : sprite.yaw + Math.PI;
      mesh.material.map = texture;
      mesh.material.color.set(sprite.color ?? '#fff');
      const { uv } = mesh.geometry.attributes;
      for (let i = 0; i < uv.count; i++) {
        const [x, y] = [left + (i & 1) * across, top + (i >> 1) * down];
        uv.setXY(i, x / whole.width, 1 - y / whole.height);
      }
      uv.needsUpdate = true;
    });
  }

  /** @param {Sprite['image']} image */
  #textureOf(image) {
    const texture =
      this.#textures.get(image) ??
      (typeof image === 'string'
        ? new THREE.TextureLoader().load(image)
        : new THREE.CanvasTexture(image));
    texture.colorSpace = THREE.SRGBColorSpace;
    this.#textures.set(image, texture);
    return texture;
  }
}
