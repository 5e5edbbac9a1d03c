// What a shot leaves in the air for a moment: its beam, sparks and shards.

import { beside, distance, lookingAt } from '../kit/space.js';
import { DARK, muzzleOf } from './props.js';

/** @import {Point} from 'tinyfps' */
/** @import {Effects} from '../kit/effects.js' */
/** @import {Pose} from '../kit/space.js' */

const BEAM_MS = 900;

/**
 * A line, and a coil round it that spreads as it fades. Takes the view if the camera is the shooter's.
 * @type {(effects: Effects, eye: Point, to: Point, color: string, view?: Pose) => void}
 */
export function addShot(effects, eye, to, color, view) {
  const from = view ? muzzleOf(view) : beside(lookingAt(eye, to), [0.3, -0.42, 0.7]);
  const pose = lookingAt(from, to);
  const coiled = Math.min(distance(from, to), 30);
  effects.burst(to, { color, speed: 6 });
  effects.add(BEAM_MS, ({ beam }, age) => {
    const alpha = 1 - age;
    beam(from, to, color, { width: 0.03 + 0.07 * alpha, alpha: 1.3 * alpha });
    let last = from;
    for (let metres = 0; metres < coiled; metres += 0.1) {
      const radius = (0.07 + 0.2 * age) * Math.min(metres / 2, 1);
      const turn = 7 * metres - 4 * age;
      const next = beside(pose, [radius * Math.cos(turn), radius * Math.sin(turn), metres]);
      beam(last, next, color, { width: 0.03, alpha: 0.8 * alpha });
      last = next;
    }
  });
}

/** @type {(effects: Effects, at: Point, color: string) => void} */
export function shatter(effects, at, color) {
  effects.burst(at, { color, count: 22, speed: 4.5, size: 0.24, ms: 1100 });
  effects.burst(at, { color: DARK, count: 10, speed: 3.5, size: 0.22, ms: 1100 });
  effects.burst(at, { color: '#ffd9a0', count: 24, speed: 9, ms: 600 });
}
