// A level as blocks. Each sector has one under its floor and one over its ceiling, whose sides are
// its steps and lintels, and one for each slab. So a door or a lift only has to move a block.

import * as THREE from 'three';
import { Images, unwrap } from './images.js';

/** @import {Level, Slab} from 'tinyfps' */

/** @typedef {(x: number, z: number) => number} Surface A height at each horizontal position. */

const SKY_TEXTURE = 4;
const BLOCK_METRES = 100;
const CHECKERBOARD = checkerboard();
const FLOOR = new THREE.MeshLambertMaterial({ color: '#7d8b99', map: CHECKERBOARD });
const WALL = new THREE.MeshLambertMaterial({ color: '#c98f62' });
const MOVER = new THREE.MeshLambertMaterial({ color: '#6fb0c9' });
const SKY = new THREE.MeshBasicMaterial({ color: '#8fbcf0', fog: false });
const WATER_COLOR = '#2a7fc0';
const GRATING_OPACITY = 0.6;

export class LevelModel {
  #group = new THREE.Group();
  /** @type {(() => void)[]} Each puts some blocks where the level has them now. */
  #placers = [];
  /** @type {Map<string, THREE.Material>} */
  #seeThrough = new Map();
  #images;

  /**
   * @param {Level} level
   * @param {THREE.Scene} scene
   */
  constructor(level, scene) {
    this.level = level;
    this.#images = new Images(level);
    for (const [texture, walls] of wallsOf(level)) {
      this.#group.add(new THREE.Mesh(walls, this.#images.material(texture) ?? WALL));
    }
    level.sectors.forEach((_, sector) => {
      this.#addFloorAndCeiling(sector);
      level.slabs(sector).forEach((slab, i) => this.#addSlab(sector, slab, i));
    });
    scene.add(this.#group);
  }

  /** Follows the doors and lifts. */
  update() {
    for (const place of this.#placers) place();
  }

  remove() {
    this.#group.removeFromParent();
    for (const mesh of this.#group.children) /** @type {THREE.Mesh} */ (mesh).geometry.dispose();
    for (const material of this.#seeThrough.values()) material.dispose();
    this.#images.dispose();
  }

  /** @param {number} sector */
  #addFloorAndCeiling(sector) {
    const { level } = this;
    const { pts, floorslope, ceilslope, ft, wt, ct } = level.sectors[sector];
    const side = this.#images.material(wt) ?? (level.moves(sector) ? MOVER : WALL);
    const under = this.#addBlock(pts, surface(-BLOCK_METRES, floorslope), surface(0, floorslope));
    const over = this.#addBlock(pts, surface(0, ceilslope), surface(BLOCK_METRES, ceilslope));
    under.material = [this.#flat(ft), side];
    // The sky has one colour and no shading, so the sides of its block do not show.
    over.material = [this.#flat(ct), ct === SKY_TEXTURE && !level.moves(sector) ? SKY : side];
    const place = () => {
      const { floor, ceil } = level.heights(sector);
      under.position.y = floor;
      over.position.y = ceil;
    };
    place();
    if (level.moves(sector)) this.#placers.push(place);
  }

  /** @param {number} texture Of a floor or a ceiling. */
  #flat(texture) {
    return texture === SKY_TEXTURE ? SKY : (this.#images.material(texture) ?? FLOOR);
  }

  /** @type {(sector: number, slab: Slab, index: number) => void} */
  #addSlab(sector, slab, index) {
    const top = surface(0, slab.topslope);
    const base = surface(slab.bottom - slab.top, slab.bottomslope);
    const { pts } = this.level.sectors[sector];
    const block = this.#addBlock(pts, (x, z) => Math.min(base(x, z), top(x, z)), top);
    block.material = this.#materialsOf(slab);
    block.position.y = slab.top;
    if (!slab.moves) return;
    const proud = 0.005; // so that it shows when it rests level with a floor
    this.#placers.push(() => (block.position.y = this.level.slabs(sector)[index].top + proud));
  }

  /**
   * Those of a block's ends, and of its sides. Water has none, which would show between its pieces.
   * @param {Slab} slab
   */
  #materialsOf({ kind, alpha, moves, ft, wt }) {
    const side = this.#images.material(wt) ?? (moves ? MOVER : WALL);
    if (!kind && alpha === 1) return [this.#flat(ft), side];
    const key = `${kind} ${alpha}`;
    const look =
      kind === 'water' ? { color: WATER_COLOR, side: THREE.DoubleSide } : { map: CHECKERBOARD };
    const opacity = alpha * (kind === 'grating' ? GRATING_OPACITY : 1);
    const material =
      this.#seeThrough.get(key) ??
      new THREE.MeshLambertMaterial({ ...look, opacity, transparent: true, depthWrite: false });
    this.#seeThrough.set(key, material);
    return kind === 'water' ? [material] : [material, material];
  }

  /** @type {(pts: number[][], bottom: Surface, top: Surface) => THREE.Mesh} */
  #addBlock(pts, bottom, top) {
    const outline = new THREE.Shape(pts.map(([x, z]) => new THREE.Vector2(x, z)));
    const block = new THREE.ExtrudeGeometry(outline, { depth: 1, bevelEnabled: false });
    block.rotateX(Math.PI / 2); // so that it hangs down from y = 0 to -1
    const { position } = block.attributes;
    for (let i = 0; i < position.count; i++) {
      const end = position.getY(i) > -0.5 ? top : bottom;
      position.setY(i, end(position.getX(i), position.getZ(i)));
    }
    const mesh = new THREE.Mesh(unwrap(block));
    this.#group.add(mesh);
    return mesh;
  }
}

/**
 * A slope has its height at (x0, z0), and rises by dx for each metre along x and by dz along z.
 * @type {(height: number, slope?: number[]) => Surface}
 */
function surface(height, [x0, z0, dx, dz] = [0, 0, 0, 0]) {
  return (x, z) => height + dx * (x - x0) + dz * (z - z0);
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
 * The walls' geometries, by texture number. An edge is a wall unless another sector has the same
 * one, running the other way.
 * @param {Level} level
 */
function wallsOf({ sectors }) {
  const edges = sectors.flatMap(({ pts, floor, ceil, wt }) =>
    pts.map((a, i) => ({ a, b: pts[(i + 1) % pts.length], floor, ceil, wt })),
  );
  const names = new Set(edges.map(({ a, b }) => `${a} ${b}`));
  /** @type {Map<number, THREE.Vector3[]>} */
  const corners = new Map(sectors.map(({ wt }) => [wt, []]));
  /** @type {(corner: number[], y: number) => THREE.Vector3} */
  const at = ([x, z], y) => new THREE.Vector3(x, y, z);
  for (const { a, b, floor, ceil, wt } of edges) {
    if (names.has(`${b} ${a}`)) continue;
    const [low, high] = [floor - BLOCK_METRES, ceil + BLOCK_METRES];
    corners
      .get(wt)
      ?.push(at(a, low), at(b, low), at(b, high), at(a, low), at(b, high), at(a, high));
  }
  return new Map(
    [...corners].map(([wt, points]) => [
      wt,
      unwrap(new THREE.BufferGeometry().setFromPoints(points)),
    ]),
  );
}
