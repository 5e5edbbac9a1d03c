// A level as blocks. Each sector has one under its floor and one over its ceiling, whose sides are
// its steps and lintels. So a door or a lift only has to move a block.

import * as THREE from 'three';

/** @import {Level} from 'tinyfps' */

const BLOCK_METRES = 100;
const FLOOR = new THREE.MeshLambertMaterial({ color: '#7d8b99', map: checkerboard() });
const WALL = new THREE.MeshLambertMaterial({ color: '#c98f62' });
const MOVER = new THREE.MeshLambertMaterial({ color: '#6fb0c9' });

export class LevelModel {
  #group = new THREE.Group();
  #blocks;
  #walls;

  /**
   * @param {Level} level
   * @param {THREE.Scene} scene
   */
  constructor(level, scene) {
    this.level = level;
    this.#walls = new THREE.Mesh(wallsOf(level), WALL);
    this.#blocks = level.sectors.map(({ pts }, sector) => {
      const outline = new THREE.Shape(pts.map(([x, z]) => new THREE.Vector2(x, z)));
      const block = new THREE.ExtrudeGeometry(outline, {
        depth: BLOCK_METRES,
        bevelEnabled: false,
      });
      block.rotateX(Math.PI / 2); // so that it hangs down from y = 0
      const under = new THREE.Mesh(block, [FLOOR, level.moves(sector) ? MOVER : WALL]);
      const over = under.clone();
      this.#group.add(under, over);
      return { under, over };
    });
    scene.add(this.#group.add(this.#walls));
  }

  /** Follows the doors and lifts. */
  update() {
    this.#blocks.forEach(({ under, over }, sector) => {
      const { floor, ceil } = this.level.heights(sector);
      under.position.y = floor;
      over.position.y = ceil + BLOCK_METRES;
    });
  }

  remove() {
    this.#group.removeFromParent();
    this.#walls.geometry.dispose();
    for (const { under } of this.#blocks) under.geometry.dispose();
  }
}

/** Squares of half a metre, which make one's speed plain to see. */
function checkerboard() {
  const pixels = [255, 200, 200, 255].flatMap((grey) => [grey, grey, grey, 255]);
  const texture = new THREE.DataTexture(new Uint8Array(pixels), 2, 2);
  texture.wrapS = texture.wrapT = THREE.RepeatWrapping;
  texture.minFilter = THREE.LinearMipmapLinearFilter;
  texture.generateMipmaps = texture.needsUpdate = true;
  return texture;
}

/**
 * An edge is a wall unless another sector has the same one, running the other way.
 * @param {Level} level
 */
function wallsOf({ sectors }) {
  const edges = sectors.flatMap(({ pts, floor, ceil }) =>
    pts.map((a, i) => ({ a, b: pts[(i + 1) % pts.length], floor, ceil })),
  );
  const names = new Set(edges.map(({ a, b }) => `${a} ${b}`));
  const points = edges.flatMap(({ a, b, floor, ceil }) => {
    if (names.has(`${b} ${a}`)) return [];
    /** @type {(corner: number[], y: number) => THREE.Vector3} */
    const at = ([x, z], y) => new THREE.Vector3(x, y, z);
    const [low, high] = [floor - BLOCK_METRES, ceil + BLOCK_METRES];
    return [at(a, low), at(b, low), at(b, high), at(a, low), at(b, high), at(a, high)];
  });
  const geometry = new THREE.BufferGeometry().setFromPoints(points);
  geometry.computeVertexNormals();
  return geometry;
}
