// The solid bodies that a step is taken among: the twin of Go's interp/predict/obstacles.go.

import { TICK_RATE } from '../proto/proto.js';
import { shapeOf } from '../proto/shape.js';

/** @import {Body} from '../../api.js' */
/** @import {State} from '../physics/state.js' */

/**
 * The solid bodies of one snapshot that would stop one of its players. actors are those that it
 * updates. The others are waiting, each where it was last.
 * @typedef {{players: Body[], actors: Body[], waiting: Body[]}} Obstacles
 */

/** How near an actor's body must be, in metres along each axis, for a step to meet it. */
const ACTOR_REACH = 6;

/**
 * The bodies that the host will take a step from a state among. It is the last of so many since
 * start, which is the snapshot's.
 *
 * The host updates every actor that the player could run to, so one that waits within that range has
 * since left. Those beyond it are there for a dash, which the host could not foresee.
 * @type {(obstacles: Obstacles, from: State, start: State, steps: number) => Body[]}
 */
export function around({ players, actors, waiting }, from, start, steps) {
  /** @param {Body} body */
  const isNear = (body) =>
    Math.max(Math.abs(body.x - from.x), Math.abs(body.z - from.z)) <
    ACTOR_REACH + shapeOf(body).radius;
  const speed = Math.max(start.motion.run, start.motion.sprint) + Math.hypot(start.vx, start.vz);
  const foreseen = (speed * steps) / TICK_RATE + shapeOf(start).radius;
  /** @param {Body} body */
  const isBeyond = (body) =>
    Math.hypot(body.x - start.x, body.z - start.z) > foreseen + shapeOf(body).radius;
  return [...players, ...actors.filter(isNear), ...waiting.filter(isNear).filter(isBeyond)];
}
