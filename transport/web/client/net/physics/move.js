// The step that games and maps can change: the twin of Go's physics/move.go, function for function.
// Both must give the same bits, so keep the order of the arithmetic. Only a body that is wider than a
// player is left to Go, since only a game's rules make one, and their module then moves it.

import { side } from '../level/edge.js';
import { planeAt } from '../level/plane.js';
import { direction, JUMP, SPRINT } from '../proto/input.js';
import { shapeOf, STANDARD } from '../proto/shape.js';
import { footingAt, footingSince, isCramped, NO_ROOM } from './footing.js';
import { shapesFor } from './shapes.js';
import { slide } from './slide.js';
import {
  clampPitch,
  fall,
  MAX_STEP,
  round,
  run,
  SKIN,
  STEP_SECONDS,
  turned,
  wrapYaw,
} from './step.js';

/** @import {Movers} from '../level/movers.js' */
/** @import {View} from '../level/space.js' */
/** @import {Input} from '../proto/input.js' */
/** @import {Other} from './slide.js' */
/** @import {State} from './state.js' */

/**
 * A step's result, and what it did that a camera should know of: how far the feet went up or down
 * stairs, and whether a teleporter has set the place and the angles.
 * @typedef {{state: State, stair: number, teleported: boolean}} Outcome
 */

/** Keeps each part of a fast step well under a radius, so that nothing can be passed unnoticed. */
const LONGEST_STRIDE = 0.25;
/** Far more than any motion and push that a room allows. */
const MOST_STRIDES = 256;
/** The speed below which a push is over. */
const LEAST_PUSH = 0.05;

/**
 * The state 1/60 s later. others are bodies that are solid. Follow it with operate.
 * Call it only once isReady in shapes.js is true.
 * @type {(movers: Movers, from: State, input: Omit<Input, 'seq'>, others: Other[]) => Outcome}
 */
export function move(movers, from, input, others) {
  const { keys, yaw, pitch } = input;
  const state = { ...from, tick: from.tick + 1, yaw: wrapYaw(yaw), pitch: clampPitch(pitch) };
  const { motion } = state;
  const walker = new Walker(movers, state, others);
  if (movers.busyNear(state.x, state.z)) walker.ride(movers.atTick(from.tick));
  walker.shapes?.findOwnRoom(walker, walker.view);
  if (walker.grounded && keys & JUMP && motion.jump > 0) {
    state.vy = motion.jump;
    walker.grounded = false;
  }

  const pace = keys & SPRINT && motion.sprint > 0 ? motion.sprint : motion.run;
  const way = steer(pace, state.yaw, input);
  const to = walker.walk(way.x + state.vx * STEP_SECONDS, way.z + state.vz * STEP_SECONDS);
  const fallen = to ?? walker.fall(state.vy, motion.gravity);
  if (Array.isArray(fallen)) {
    return { state: { ...state, ...walker.arrive(fallen) }, stair: 0, teleported: true };
  }

  const { y, vy, ground } = fallen;
  const push = slow(walker, ground ? motion.friction : motion.drag);
  const pad = ground ? walker.pad(y) : undefined;
  const [vx, upward, vz] = (pad ?? [push.vx, vy, push.vz]).map(round);
  Object.assign(state, { x: walker.x, y: round(y), z: walker.z, vx, vy: upward, vz });
  state.ground = pad ? pad[1] === 0 : ground;
  return { state, stair: walker.stair, teleported: false };
}

/**
 * How far the keys, or a stick, take a player in one step.
 * @type {(speed: number, yaw: number, input: Omit<Input, 'seq'>) => {x: number, z: number}}
 */
function steer(speed, yaw, input) {
  if (!input.tilt) return run(speed, yaw, input.keys);
  return turned(direction(input), yaw, speed * STEP_SECONDS);
}

/**
 * What is left of a push after one step.
 * @param {{vx: number, vz: number}} push
 * @param {number} rate
 */
function slow(push, rate) {
  const left = 1 - rate * STEP_SECONDS;
  const vx = push.vx * left;
  const vz = push.vz * left;
  return vx * vx + vz * vz < LEAST_PUSH * LEAST_PUSH ? { vx: 0, vz: 0 } : { vx, vz };
}

/** A player in the course of one move. */
export class Walker {
  stair = 0;
  /** At (x, z). */
  footing = { sector: 0, floor: 0, ceil: 0 };
  /** The room at its middle, on a map that has shapes. */
  own = NO_ROOM;
  /** Whether nothing holds it up but a floor that is too steep. */
  sliding = false;

  /**
   * @param {Movers} movers
   * @param {State} state
   * @param {Other[]} others
   */
  constructor(movers, state, others) {
    this.level = movers.level;
    this.shapes = shapesFor(this.level);
    this.view = movers.atTick(state.tick);
    this.others = others;
    this.step = state.motion.step;
    this.shape = shapeOf(state);
    /** Of its strides: 1, or less for a body that is thinner than a player. */
    this.scale = Math.min(this.shape.radius / STANDARD.radius, 1);
    this.longestStride = LONGEST_STRIDE * this.scale;
    this.start = { x: state.x, z: state.z };
    this.x = state.x;
    this.y = state.y;
    this.z = state.z;
    this.vx = state.vx;
    this.vz = state.vz;
    /** Whether it keeps to the floor down a stair. */
    this.grounded = state.ground && state.vy <= 0;
  }

  /**
   * Lets floors and ceilings that have moved since the last step move the body.
   * @param {View} was The level at that step.
   */
  ride(was) {
    const footing = footingSince(this, was);
    const { sector, ceil } = footing;
    if (sector < 0) return;
    const floor = this.shapes?.fitted(this, footing, this.own) ?? footing.floor;
    if (this.grounded && this.y - floor <= MAX_STEP) this.y = floor;
    // Rounding makes this a no-op once all is still, whenever each end forgets that it moved.
    this.y = round(Math.max(Math.min(this.y, ceil - this.shape.height), floor));
  }

  /**
   * Goes as much of a way as it can. At a teleporter it stops, and returns where that leads.
   * @type {(dx: number, dz: number) => number[] | undefined}
   */
  walk(dx, dz) {
    const squared = dx * dx + dz * dz;
    const longest = this.longestStride;
    const strides = squared > longest * longest ? Math.ceil(Math.sqrt(squared) / longest) : 1;
    // With more, the state is damaged, and the walk might never end.
    if (strides > MOST_STRIDES) return this.walk(0, 0);
    let buried = false;
    for (let i = 0; i < strides; i++) {
      const { x, z } = this;
      buried = this.#stride(dx / strides, dz / strides);
      const to = this.#crossed(x, z);
      if (to) return to;
    }
    // Only a body that was put in a wall is still in one. It comes out at once.
    for (let i = 0; buried && i < 3; i++) buried = this.#stride(0, 0);
    return undefined;
  }

  /**
   * Falls for one step, or slips down a floor that is too steep. If that takes it into a
   * teleporter, it returns where that leads.
   * @type {(vy: number, usualGravity: number) => {y: number, vy: number, ground: boolean} | number[]}
   */
  fall(vy, usualGravity) {
    const { footing, shape, shapes } = this;
    const gravity = usualGravity * (this.#sector()?.gravity ?? 1);
    const landed = fall(this.y, vy, gravity, footing, shape.height);
    if (!shapes || !landed.ground || !this.sliding) return landed;
    const free = fall(this.y, vy, gravity, { floor: -Infinity, ceil: footing.ceil }, shape.height);
    if (free.y >= footing.floor) return free;
    const { x, z, drop } = shapes.downhill(this, free.y);
    const from = { x: this.x, y: footing.floor, z: this.z, grade: this.own.floorGrade };
    Object.assign(this, { y: footing.floor, grounded: true });
    return this.walk(x, z) ?? shapes.afterSlip(this, from, drop, free.vy);
  }

  /**
   * Stands the body at the far end of a teleporter.
   * @param {number[]} to
   */
  arrive(to) {
    const [x, z, yaw] = to;
    Object.assign(this, { x: round(x), z: round(z), others: [], grounded: true });
    this.y = this.view.stand(to);
    this.shapes?.findOwnRoom(this, this.view);
    this.walk(0, 0);
    const place = { x: this.x, y: round(this.y), z: this.z };
    return { ...place, vx: 0, vy: 0, vz: 0, yaw: wrapYaw(yaw), pitch: 0, ground: true };
  }

  /**
   * The velocity of the pad that feet at y stand on, if any.
   * @param {number} y
   */
  pad(y) {
    const onSlab = this.level.hasSlabs && this.#slabPad(y);
    if (onSlab) return onSlab;
    const pad = this.#sector()?.pad;
    if (!pad) return undefined;
    const { floor } = this.view.planes(this.footing.sector);
    return y > planeAt(floor, this.x, this.z) + SKIN ? undefined : pad;
  }

  /**
   * The velocity of the pad on the slab that feet at y stand on, if any.
   * @param {number} y
   */
  #slabPad(y) {
    const { level, view, x, z } = this;
    return level.slabsOf[level.sectorAt(x, z)]?.find(
      (slab) => slab.pad && Math.abs(y - planeAt(view.slabPlanes(slab).top, x, z)) <= SKIN,
    )?.pad;
  }

  /** The first piece of the sector that it is in, which says what that does. */
  #sector() {
    const { sector } = this.footing;
    const { sectors } = this.level;
    return sector < 0 ? undefined : sectors[sectors[sector].first];
  }

  /**
   * Makes one short move, and says whether the body is still in a wall.
   * @type {(dx: number, dz: number) => boolean}
   */
  #stride(dx, dz) {
    if (this.shapes) return this.shapes.strideAmongShapes(this, dx, dz);
    const slid = slide(this, dx, dz);
    let to = { x: round(slid.x), z: round(slid.z) };
    let footing = footingAt(this, to.x, to.z, this.view);
    if (footing.sector < 0 || isCramped(this, footing)) {
      // A step and a lintel may each leave room, and the two together none.
      const here = footingAt(this, this.x, this.z, this.view);
      if (here.sector >= 0 && (footing.sector < 0 || !isCramped(this, here))) {
        to = this;
        footing = here;
      }
    }
    Object.assign(this, { x: to.x, z: to.z, footing });
    const rise = footing.floor - this.y;
    if (rise > SKIN || (this.grounded && rise < -SKIN && -rise <= this.step + SKIN)) {
      this.y = footing.floor;
      this.stair += rise;
    }
    return slid.buried;
  }

  /**
   * Looks for a teleporter on the way from (x, z) to where the body is.
   * @type {(x: number, z: number) => number[] | undefined}
   */
  #crossed(x, z) {
    const way = { ax: x, az: z, bx: this.x, bz: this.z };
    for (const edge of this.level.near(this.x, this.z)) {
      const crossesLine = edge.teleport && side(edge, x, z) >= 0 && side(edge, this.x, this.z) < 0;
      if (crossesLine && side(way, edge.ax, edge.az) <= 0 && side(way, edge.bx, edge.bz) >= 0) {
        return edge.teleport;
      }
    }
    return undefined;
  }
}
