// One step of one player: the twin of Go's physics/step.go, function for function.
// Both must give the same bits, so keep the order of the arithmetic.

import { offsetFrom, side } from '../level/edge.js';
import { BACK, FORWARD, JUMP, LEFT, RIGHT } from '../proto/input.js';
import { TICK_RATE } from '../proto/proto.js';
import { shapeOf } from '../proto/shape.js';

/** @import {Body, Heights, Point, Shape} from '../../api.js' */
/** @import {Edge} from '../level/edge.js' */
/** @import {Level} from '../level/level.js' */
/** @import {Input} from '../proto/input.js' */

// A player's size and motion, in metres, seconds and radians.
export const RADIUS = 0.4;
export const HEIGHT = 1.8;
const RUN_SPEED = 6;
const JUMP_SPEED = 7;
const STOCK_GRAVITY = 20;
export const MAX_STEP = 0.5; // the highest ledge climbed without a jump
const MAX_PITCH = 1.55;

export const STEP_SECONDS = 1 / TICK_RATE;
export const SKIN = 0.01; // heights this close count as equal
export const TOUCH = RADIUS - 1e-6; // so that a player who was just pushed out is clear
const TURN = 2 * Math.PI;
const MAX_PUSHES = 4;
const ON_A_WALL = 0.001;

/** Keeps only what a snapshot can carry, so that a replay from one gives the same. */
export const round = Math.fround;

/**
 * The body 1/60 s later. An angle that is not a number counts as 0. Where the stock step would
 * leave the map, as at the tip of a sharp corner, the body stays where it is on the plan.
 * @type {(level: Level, body: Body, input: Omit<Input, 'seq'>) => Body}
 */
export function step(level, body, input) {
  const yaw = wrapYaw(input.yaw);
  const pitch = clampPitch(input.pitch);
  const way = run(RUN_SPEED, yaw, input.keys);
  let x = body.x + way.x;
  let z = body.z + way.z;

  let pushes = 0;
  for (; pushes < MAX_PUSHES; pushes++) {
    const push = pushOut(level, x, body.y, z);
    if (!push) break;
    x += push.x;
    z += push.z;
  }

  const doubtful = level.sectorAt(x, z) < 0 || pushes === MAX_PUSHES;
  if (doubtful && !isInMap(level, round(x), round(z)) && isInMap(level, body.x, body.z)) {
    x = body.x;
    z = body.z;
  }

  const heights = heightsAround(level, x, body.y, z);
  const jump = body.ground && (input.keys & JUMP) !== 0;
  const { y, vy, ground } = fall(body.y, jump ? JUMP_SPEED : body.vy, STOCK_GRAVITY, heights);
  return { x: round(x), y: round(y), z: round(z), vy: round(vy), yaw, pitch, ground };
}

/**
 * Whether a point is in a sector, and not right on a wall.
 * @type {(level: Level, x: number, z: number) => boolean}
 */
function isInMap(level, x, z) {
  for (const edge of level.near(x, z)) {
    if (edge.back < 0 && offsetFrom(edge, x, z).squared < ON_A_WALL * ON_A_WALL) return false;
  }
  return level.sectorAt(x, z) >= 0;
}

/** @type {(body: {x: number, y: number, z: number, shape?: Shape}) => Point} */
export function eyeOf(body) {
  return [body.x, body.y + shapeOf(body).eye, body.z];
}

/**
 * The unit vector along which some angles look.
 * @type {(angles: {yaw: number, pitch: number}) => Point}
 */
export function facing({ yaw, pitch }) {
  return [-Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), -Math.cos(yaw) * Math.cos(pitch)];
}

/** @param {number} pitch */
export function clampPitch(pitch) {
  return Math.max(-MAX_PITCH, Math.min(pitch, MAX_PITCH)) || 0;
}

/** @param {number} yaw */
export function wrapYaw(yaw) {
  return ((yaw % TURN) + TURN) % TURN || 0;
}

/**
 * How far the keys take a player in one step.
 * @type {(speed: number, yaw: number, keys: number) => {x: number, z: number}}
 */
export function run(speed, yaw, keys) {
  const forward = (keys & FORWARD ? 1 : 0) - (keys & BACK ? 1 : 0);
  const right = (keys & RIGHT ? 1 : 0) - (keys & LEFT ? 1 : 0);
  const diagonal = forward !== 0 && right !== 0;
  const distance = (speed * STEP_SECONDS) / (diagonal ? Math.SQRT2 : 1);
  return turned({ forward, right }, yaw, distance);
}

/**
 * A way that is given as a player faces, times a distance, in x and z.
 * @type {(way: {forward: number, right: number}, yaw: number, distance: number) => {x: number, z: number}}
 */
export function turned({ forward, right }, yaw, distance) {
  const facingX = -Math.sin(yaw);
  const facingZ = -Math.cos(yaw);
  return {
    x: (facingX * forward - facingZ * right) * distance,
    z: (facingZ * forward + facingX * right) * distance,
  };
}

/**
 * The move that frees a player from the shut edge that it is deepest in, if any.
 * @type {(level: Level, x: number, y: number, z: number) => {x: number, z: number} | null}
 */
function pushOut(level, x, y, z) {
  let push = null;
  let deepest = 0;
  for (const edge of level.near(x, z)) {
    if (side(edge, x, z) < 0 || !shut(level, edge, y)) continue;
    const offset = offsetFrom(edge, x, z);
    const depth = RADIUS - Math.sqrt(offset.squared);
    if (offset.squared >= TOUCH * TOUCH || depth <= deepest) continue;
    // A player exactly on the edge leaves by its front.
    const away = offset.squared > 0 ? offset : { x: edge.az - edge.bz, z: edge.bx - edge.ax };
    const length = Math.sqrt(away.x * away.x + away.z * away.z);
    push = { x: (away.x / length) * depth, z: (away.z / length) * depth };
    deepest = depth;
  }
  return push;
}

/**
 * Whether the edge stops a player whose feet are at y.
 * @type {(level: Level, edge: Edge, y: number) => boolean}
 */
function shut(level, edge, y) {
  const tooLow = edge.ceil < y + HEIGHT - SKIN || edge.ceil - edge.floor < HEIGHT - SKIN; // every wall too
  return tooLow || level.sectors[edge.back].floor > y + MAX_STEP + SKIN;
}

/**
 * The highest floor and the lowest ceiling of the sectors that the player overlaps.
 * @type {(level: Level, x: number, y: number, z: number) => {floor: number, ceil: number}}
 */
function heightsAround(level, x, y, z) {
  const sector = Math.max(level.sectorAt(x, z), 0);
  let { floor, ceil } = level.sectors[sector];
  for (const edge of level.near(x, z)) {
    if (edge.front !== sector || shut(level, edge, y)) continue;
    if (offsetFrom(edge, x, z).squared < TOUCH * TOUCH) {
      floor = Math.max(floor, edge.floor);
      ceil = Math.min(ceil, edge.ceil);
    }
  }
  return { floor, ceil };
}

/**
 * @param {number} startY
 * @param {number} startSpeed Upward.
 * @param {number} gravity
 * @param {Heights} heights
 */
export function fall(startY, startSpeed, gravity, { floor, ceil }, height = HEIGHT) {
  let vy = startSpeed - gravity * STEP_SECONDS;
  let y = startY + ((startSpeed + vy) / 2) * STEP_SECONDS;
  if (y + height > ceil) {
    y = ceil - height;
    vy = Math.min(vy, 0);
  }
  if (vy <= 0 && y <= floor + SKIN) return { y: floor, vy: 0, ground: true };
  return { y: Math.max(y, floor), vy, ground: false };
}
