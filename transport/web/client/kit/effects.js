// Short-lived visual effects, timed by the game's clock.

import { callGame } from '../net/events.js';
import { along, facing, mix, raised } from './space.js';

/** @import {Client, Point, Scene} from '../api.js' */

/** @typedef {(scene: Scene, age: number) => void} Draw age runs from 0 to 1. */

/**
 * @typedef {object} Burst
 * @property {string} color
 * @property {number} [count] The default is 16.
 * @property {number} [speed] The speed of the fastest piece, in m/s. The default is 5.
 * @property {number} [size] If set, the pieces are shards of about this size in metres, not sparks.
 * @property {number} [ms] The default is 500.
 */

/** A hidden tab draws no frame to clear them. */
const MOST_EFFECTS = 512;
const GRAVITY = 10;

export class Effects {
  #client;
  /** @type {{draw: Draw, born: number, ms: number}[]} */
  #running = [];

  /** @param {Client} client */
  constructor(client) {
    this.#client = client;
    client.on('draw', (scene) => {
      this.#running = this.#running.filter(({ born, ms }) => scene.time - born < ms);
      for (const { draw, born, ms } of [...this.#running]) {
        callGame((age) => draw(scene, age), (scene.time - born) / ms);
      }
    });
  }

  /**
   * Calls draw in each frame for ms milliseconds. Only the newest 512 effects are kept.
   * @type {(ms: number, draw: Draw) => void}
   */
  add(ms, draw) {
    if (this.#running.length >= MOST_EFFECTS) this.#running.shift();
    this.#running.push({ draw, born: this.#client.time(), ms });
  }

  /**
   * Throws sparks or shards from a point.
   * @type {(from: Point, burst: Burst) => void}
   */
  burst(from, { color, count = 16, speed = 5, size = 0, ms = 500 }) {
    const pieces = Array.from({ length: count }, () => ({
      velocity: scattered(speed),
      side: size * between(0.4, 1.4),
      life: between(0.6, 1),
    }));
    this.add(ms, ({ beam, box }, age) => {
      const seconds = (age * ms) / 1000;
      for (const { velocity, side, life } of pieces) {
        const left = 1 - age / life;
        if (left <= 0) continue;
        const here = raised(along(from, velocity, seconds), (-GRAVITY * seconds * seconds) / 2);
        const edge = side * Math.sqrt(left);
        const spin = { yaw: 3 * velocity[0] * seconds, pitch: 3 * velocity[2] * seconds };
        if (size > 0) box(here, [edge, edge, 0.6 * edge], color, spin);
        else beam(mix(from, here, 0.7), here, color, { width: 0.04, alpha: 1.5 * left });
      }
    });
  }
}

/**
 * Draws rings that rise around a standing body, for this frame.
 * @type {(scene: Scene, feet: Point, color: string) => void}
 */
export function drawShield({ time, beam }, feet, color) {
  const [rings, sides, radius, height] = [3, 12, 0.65, 2];
  for (let ring = 0; ring < rings; ring++) {
    const rise = (time / 1200 + ring / rings) % 1;
    const centre = raised(feet, height * rise);
    const look = { width: 0.06, alpha: Math.sin(rise * Math.PI) };
    /** @param {number} i */
    const corner = (i) => along(centre, facing((2 * Math.PI * i) / sides, 0), radius);
    for (let i = 0; i < sides; i++) beam(corner(i), corner(i + 1), color, look);
  }
}

/**
 * A random velocity, more often up than down.
 * @param {number} speed
 */
function scattered(speed) {
  const way = facing(between(0, 2 * Math.PI), Math.asin(between(-0.6, 1)));
  return along([0, 1.5, 0], way, speed * between(0.3, 1));
}

/** @type {(least: number, most: number) => number} */
function between(least, most) {
  return least + (most - least) * Math.random();
}
