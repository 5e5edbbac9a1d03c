// A floor's or a ceiling's height at any tick: the twin of Go's level/internal/geom/course.go.

import { TICK_RATE } from '../proto/proto.js';

/**
 * Heads for a height, from a tick on.
 * @typedef {{start: number, to: number, speed: number}} Leg
 */

/**
 * Stays at from until the first leg starts, and the second leg takes over from wherever the first
 * has got to. With no speed it stays at from for good. A course is never changed.
 * @typedef {{from: number, first: Leg, second: Leg}} Course
 */

/** How many ticks ahead a lift's trip is announced, which is more than a round trip. */
export const NOTICE = 30;

/** @param {number} height */
export function still(height) {
  return straight(height, { start: 0, to: height, speed: 0 });
}

/** @type {(from: number, only: Leg) => Course} */
export function straight(from, only) {
  return { from, first: only, second: only };
}

/** @param {Course} course */
export function moves(course) {
  return course.second.speed !== 0;
}

/** @type {(course: Course, tick: number) => number} */
export function heightAt({ from, first, second }, tick) {
  return along(second, along(first, from, Math.min(tick, second.start)), tick);
}

/** @type {(leg: Leg, from: number, tick: number) => number} */
function along({ start, to, speed }, from, tick) {
  const distance = (speed * (tick - start)) / TICK_RATE;
  if (distance <= 0) return from;
  return to > from ? Math.min(from + distance, to) : Math.max(from - distance, to);
}

/**
 * The first whole tick at which a leg has arrived.
 * @type {(leg: Leg, from: number) => number}
 */
export function arrival({ start, to, speed }, from) {
  return start + Math.ceil((Math.abs(to - from) * TICK_RATE) / speed);
}

/**
 * The tick from which it no longer moves.
 * @param {Course} course
 */
export function end(course) {
  if (!moves(course)) return -Infinity;
  return arrival(course.second, heightAt(course, course.second.start));
}

/**
 * With a new last leg, which starts sooner if the old one would have. What has happened by now
 * stays as it was.
 * @type {(course: Course, now: number, next: Leg) => Course}
 */
export function redirect(course, now, next) {
  const last = course.second;
  const asSoon = last.speed === next.speed && last.start <= next.start;
  if (last.to === next.to && (now >= end(course) || asSoon)) return course;
  if (!moves(course)) return straight(course.from, next);
  if (now >= last.start) return { from: heightAt(course, last.start), first: last, second: next };
  return { ...course, second: { ...next, start: Math.min(next.start, last.start) } };
}

/**
 * Stopped where it is, to go on to its last height after the notice.
 * @type {(course: Course, now: number) => Course}
 */
export function pause(course, now) {
  if (!moves(course)) return course;
  return straight(heightAt(course, now), { ...course.second, start: now + NOTICE });
}
