// The twin of Go's package physics. Both must give the same bits, so keep the order of the arithmetic.

import { side } from '../level/level.js';
import { BACK, FORWARD, JUMP, LEFT, RIGHT } from '../proto/input.js';

/** @import {Body, Edge} from '../../types.js' */

export const EYE_HEIGHT = 1.6,
  MAX_PITCH = 1.55;

const RADIUS = 0.4,
  HEIGHT = 1.8,
  MAX_STEP = 0.5,
  RUN_SPEED = 6,
  JUMP_SPEED = 7,
  GRAVITY = 20;
const DT = 1 / 60,
  SKIN = 0.01,
  TURN = 2 * Math.PI,
  TOUCH = RADIUS - 1e-6;
const { fround, max, min, sqrt } = Math;

/** The offset from the edge, if a player touches it. @type {(e: Edge, x: number, z: number) => number[] | null} */
function touch(e, x, z) {
  const ex = e.bx - e.ax,
    ez = e.bz - e.az,
    rx = x - e.ax,
    rz = z - e.az;
  const t = max(0, min(1, (rx * ex + rz * ez) / (ex * ex + ez * ez)));
  const ox = rx - t * ex,
    oz = rz - t * ez;
  return ox * ox + oz * oz < TOUCH * TOUCH ? [ox, oz] : null;
}

/**
 * The body 1/60 s later.
 * @type {(level: import('../level/level.js').Level, body: Body, input: {keys: number, yaw: number, pitch: number}) => Body}
 */
export function step(level, { x, y, z, vy, ground }, { keys, yaw, pitch }) {
  yaw = ((yaw % TURN) + TURN) % TURN || 0;
  pitch = max(-MAX_PITCH, min(MAX_PITCH, pitch)) || 0;
  const f = (keys & FORWARD) / FORWARD - (keys & BACK) / BACK,
    s = (keys & RIGHT) / RIGHT - (keys & LEFT) / LEFT;
  const fx = -Math.sin(yaw),
    fz = -Math.cos(yaw),
    d = (RUN_SPEED * DT) / (sqrt(f * f + s * s) || 1);
  x += (fx * f - fz * s) * d;
  z += (fz * f + fx * s) * d;

  const shut = (/** @type {Edge} */ e) =>
    e.ceil < y + HEIGHT - SKIN ||
    e.ceil - e.floor < HEIGHT - SKIN ||
    level.sectors[e.back].floor > y + MAX_STEP + SKIN;
  for (let i = 0; i < 4; i++) {
    let deepest = 0,
      dx = 0,
      dz = 0;
    for (const e of level.near(x, z)) {
      const offset = side(e, x, z) >= 0 && shut(e) && touch(e, x, z);
      if (!offset) continue;
      let [ox, oz] = offset;
      const depth = RADIUS - sqrt(ox * ox + oz * oz);
      if (depth <= deepest) continue;
      if (!(ox * ox + oz * oz)) [ox, oz] = [e.az - e.bz, e.bx - e.ax];
      const length = sqrt(ox * ox + oz * oz);
      [deepest, dx, dz] = [depth, (ox / length) * depth, (oz / length) * depth];
    }
    if (!deepest) break;
    x += dx;
    z += dz;
  }

  const sector = max(level.sectorAt(x, z), 0);
  let { floor, ceil } = level.sectors[sector];
  for (const e of level.near(x, z)) {
    if (e.front === sector && !shut(e) && touch(e, x, z))
      [floor, ceil] = [max(floor, e.floor), min(ceil, e.ceil)];
  }

  if (ground && keys & JUMP) vy = JUMP_SPEED;
  const v = vy - GRAVITY * DT;
  y += ((vy + v) / 2) * DT;
  vy = v;
  if (y + HEIGHT > ceil) [y, vy] = [ceil - HEIGHT, min(vy, 0)];
  ground = vy <= 0 && y <= floor + SKIN;
  if (ground) vy = 0;
  if (ground || y < floor) y = floor;
  return { x: fround(x), y: fround(y), z: fround(z), vy: fround(vy), yaw, pitch, ground };
}
