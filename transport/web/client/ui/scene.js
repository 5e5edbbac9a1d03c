// What a game's "draw" listeners get. It loads with the first of them.

import { shape } from '../net/level/surface.js';
import { Camera } from '../render/camera.js';

/** @import {Picture, Point, Scene} from '../api.js' */
/** @import {Level} from '../net/level/level.js' */

const SKY_TEXTURE = 4;
const GREY = '#b3b3b3';

/**
 * Its calls add to the picture. They check what they are given, so that no renderer has to.
 * @type {(picture: Picture, now: number) => Scene}
 */
export function sceneOf(picture, now) {
  const { level, camera, boxes, beams, sprites, replaced, ...moment } = picture;
  const projector = new Camera(camera);
  return {
    ...moment,
    now,
    players: moment.players.map((player) => ({ ...player })), // the game's to sort or change
    box(center, size, color, { yaw = 0, pitch = 0, glow = false } = {}) {
      if (!arePoints('box', center, size)) return;
      boxes.push({ center: copy(center), size: copy(size), color: hex(color), yaw, pitch, glow });
    },
    beam(from, to, color, { width = 0.1, alpha = 1 } = {}) {
      if (!arePoints('beam', from, to)) return;
      alpha = Math.max(0, Math.min(alpha, 1));
      beams.push({ from: copy(from), to: copy(to), color: hex(color), width, alpha });
    },
    sprite(foot, image, options = {}) {
      if (!arePoints('sprite', foot)) return;
      const { color, paint, key } = options;
      sprites.push({
        ...options,
        foot: copy(foot),
        image: typeof image === 'object' && 'width' in image ? image : String(image),
        color: color === undefined ? color : hex(color),
        paint: paint === undefined ? paint : hex(paint),
        key: Object(key) === key ? key : undefined,
      });
    },
    replaceFigure: (id) => void replaced.players.add(id),
    replaceActor: (id) => void replaced.actors.add(id),
    project(point) {
      const { x, y, depth } = projector.project(point);
      const inPicture = depth > 0 && x >= 0 && x <= camera.width && y >= 0 && y <= camera.height;
      const visible = inPicture && !isHidden(/** @type {Level} */ (level), camera.eye, point);
      return { x, y, depth, visible };
    },
    cast: (from, direction) => level.cast(from, direction),
  };
}

/**
 * hides looks only at edges, so it misses a point under the floor or over the ceiling.
 * @type {(level: Level, eye: Point, point: Point) => boolean}
 */
function isHidden(level, eye, point) {
  const [x, y, z] = point;
  const index = level.sectorAt(x, z);
  if (index < 0) return true;
  const sector = level.sectors[index];
  const { floor, ceil } = shape(sector, level.heights(index), x, z);
  const slack = 0.01; // for feet, which are rounded on the wire
  const isOver = y > ceil + slack && sector.ct !== SKY_TEXTURE;
  return y < floor - slack || isOver || level.hides(eye, point);
}

/** @type {Set<string>} */
const warnedOf = new Set();

/**
 * A point that lacks a number draws nothing, so say why, but not on every frame.
 * @type {(call: string, ...points: Point[]) => boolean}
 */
function arePoints(call, ...points) {
  const bad = points.find((point) => Number.isNaN(point[0] + point[1] + point[2]));
  if (bad && !warnedOf.has(call)) {
    warnedOf.add(call);
    console.warn(`tinyFps: ${call} needs three numbers, as [x, y, z], and got`, bad);
  }
  return !bad;
}

/** @type {(point: Point) => Point} A game may use its array again. */
const copy = (point) => [point[0], point[1], point[2]];

/** @type {(color: string) => string} Anything but "#rrggbb" or "#rgb" is grey. */
const hex = (color) => /^#([\da-f]{6}|[\da-f]{3}$)/i.exec(color)?.[0] ?? GREY;
