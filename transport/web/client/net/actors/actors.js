// Where to draw actors, and which of them a shot names: the twin of Go's interp/actors.go and
// interp/actor_aim.go.

import { arc, clamp, lerp } from '../interp/interp.js';
import { diff, TICK_RATE } from '../proto/proto.js';
import { shapeOf } from '../proto/shape.js';

/** @import {Actor, Body, Drawn, Seen} from '../../api.js' */
/** @import {Level} from '../level/level.js' */
/** @import {Predictor} from '../predict/predict.js' */
/** @import {Snapshot} from '../proto/snapshot.js' */
/** @import {decodeActors, Kind, Update} from './wire.js' */

/**
 * An update, and the ticks between which an actor is drawn on its way there. at is its tick, counted
 * on without wrapping. With fromElsewhere the actor does not go there, but appears.
 * @typedef {{update: Update, tick: number, at: number, begins: number, ends: number, fromElsewhere: boolean}} Leg
 */

// An actor is drawn later than the players by LAG_SHARE of the interval that the host has promised,
// so that its next update comes in time. That lag may change by LAG_SLEW of the time that passes,
// which is then all that its speed is out by.
const LAG_SHARE = 1.25;
const LAG_SLEW = 0.15;
/** How many ticks the drawing is behind a snapshot that has just come. */
const HEAD_START = 1;
/** How far behind the newest snapshot the drawing may be. */
const KEPT_TICKS = 30;
/** How long a slot stays empty between two actors. */
const SLOT_REST = TICK_RATE;
/** How many actors an aim names. */
const MOST_AIMED = 12;
/** More than the rounding of a place, and the most that a floor which is walked on rises in a metre. */
const BLUR = 0.02;
const STEEPEST = 1.05;

/**
 * Turns one connection's updates into steady motion. Each actor is drawn on the straight line between
 * two of its updates, as late as its own updates are rare.
 */
export class Actors {
  #decode;
  /** The newest snapshot's tick, and the same without wrapping. */
  #tick = 0;
  #now = 0;
  /** @type {Map<number, Leg[]>} By slot, each oldest first. */
  #tracks = new Map();

  /** @param {typeof decodeActors} decode */
  constructor(decode) {
    this.#decode = decode;
  }

  /**
   * Adds a snapshot, and returns the actors in it that would stop its receiver, or null if none can.
   * An actor that is not present vanishes at once. All do after a repeated or an earlier tick, or a
   * gap in which a slot could have changed hands.
   * @type {(snapshot: Snapshot, kinds: Kind[]) => Update[] | null}
   */
  push({ tick, extras }, kinds) {
    const { blocks, present, updates } = this.#decode(extras?.actors ?? [], kinds);
    const ticks = diff(tick, this.#tick);
    this.#tick = tick;
    this.#now += ticks;
    for (const slot of this.#tracks.keys()) {
      if (ticks <= 0 || ticks >= SLOT_REST || !present[slot]) this.#tracks.delete(slot);
    }
    for (const update of updates) {
      const track = this.#tracks.get(update.slot) ?? [];
      this.#tracks.set(update.slot, addLeg(track, update, tick, this.#now));
    }
    return blocks ? updates.filter(({ solid }) => solid) : null;
  }

  /** The last update of each solid actor that waits its turn in the newest snapshot. */
  waiting() {
    const updates = [];
    for (const track of this.#tracks.values()) {
      const { update, tick } = track[track.length - 1];
      if (update.solid && tick !== this.#tick) updates.push(update);
    }
    return updates;
  }

  /**
   * Each actor as it should be drawn at the timeline's tick. With NaN each is at its newest update.
   * This changes nothing.
   * @type {(tick: number) => Actor[]}
   */
  at(tick) {
    const whole = Math.floor(tick);
    const now = Number.isNaN(tick) ? Infinity : this.#now + diff(whole, this.#tick) + tick - whole;
    return Array.from(this.#tracks.values(), (track) => drawActor(track, now));
  }

  /**
   * Is a predictor's scene for the players and the actors together.
   * @type {(predictor: Predictor, level: Level, others: Drawn[], actors: Actor[]) => void}
   */
  scene(predictor, level, others, actors) {
    for (const actor of actors) actor.id = -actor.id; // which no player has
    predictor.scene([...others, ...actors]);
    for (const actor of actors) {
      actor.id = -actor.id;
      actor.y = settled(level, actor);
    }
  }

  /**
   * The actors of an aim: first those that its line passes through, nearest first, and then those
   * that it misses by least.
   * @type {(shooter: Body, actors: Actor[]) => Seen[]}
   */
  aimAt(shooter, actors) {
    const [sin, cos] = [Math.sin(shooter.yaw), Math.cos(shooter.yaw)];
    const slope = Math.tan(shooter.pitch);
    const eye = shooter.y + shapeOf(shooter).eye;
    const targets = actors.map((actor) => {
      const { radius, height } = actor.shape;
      const [x, z, half] = [actor.x - shooter.x, actor.z - shooter.z, height / 2];
      const [ahead, aside] = [-x * sin - z * cos, x * cos - z * sin];
      const above =
        Math.abs(eye + ahead * slope - actor.y - half) - half - radius * Math.abs(slope);
      return { actor, ahead, miss: Math.max(0, Math.abs(aside) - radius, -ahead - radius, above) };
    });
    targets.sort((a, b) => a.miss - b.miss || a.ahead - b.ahead);
    return targets.slice(0, MOST_AIMED).map(({ actor }) => actor);
  }
}

/** @type {(track: Leg[], update: Update, tick: number, at: number) => Leg[]} */
function addLeg(track, update, tick, at) {
  const { interval } = update;
  const wanted = LAG_SHARE * interval;
  const last = track.at(-1);
  if (last?.update.id !== update.id) {
    return [{ update, tick, at, begins: -Infinity, ends: at + wanted, fromElsewhere: true }];
  }
  const [gap, lagged] = [at - last.at, last.ends - last.at];
  const slewed = clamp(wanted, lagged - LAG_SLEW * gap, lagged + LAG_SLEW * gap);
  const lag = Math.max(slewed, interval - HEAD_START);
  // After a rest or a loss it sets out from where it waits, and takes its time.
  const begins = Math.max(last.ends, at - HEAD_START);
  const ends = Math.max(at + lag, begins + Math.min(gap, 2 * interval) * (1 - LAG_SLEW));
  while (track[1]?.ends < at - KEPT_TICKS) track.shift();
  const fromElsewhere = update.placings !== last.update.placings;
  track.push({ update, tick, at, begins, ends, fromElsewhere });
  return track;
}

/** @type {(track: Leg[], now: number) => Actor} */
function drawActor(track, now) {
  let i = track.length - 1;
  while (i > 0 && track[i].begins > now) i--;
  const leg = track[i];
  const moving = i > 0 && !leg.fromElsewhere && now < leg.ends;
  const before = moving ? track[i - 1] : leg;
  const frac = moving ? (now - leg.begins) / (leg.ends - leg.begins) : 0;
  const [a, b] = [before.update, leg.update];
  return {
    id: b.id,
    kind: b.kind,
    look: b.look,
    solid: b.solid,
    shape: b.shape,
    x: lerp(a.x, b.x, frac),
    y: lerp(a.y, b.y, frac),
    z: lerp(a.z, b.z, frac),
    vy: 0,
    yaw: a.yaw + arc(a.yaw, b.yaw) * frac,
    pitch: 0,
    ground: a.ground && b.ground,
    from: before.tick,
    to: leg.tick,
    frac,
    span: Math.hypot(b.x - a.x, b.z - a.z),
  };
}

/**
 * How high a walker is when it keeps to the slopes of a level, since the line between its updates
 * cuts the corner at each end of a ramp: the twin of Go's physics.Settled.
 * @type {(level: Level, actor: Actor) => number}
 */
function settled(level, { x, y, z, ground, span }) {
  if (!ground || !level.hasShapes) return y;
  const astray = BLUR + (span * STEEPEST) / 4;
  const { sector, floor } = level.locate([x, y + astray, z]);
  return sector >= 0 && Math.abs(floor - y) < astray ? floor : y;
}
