// Where to draw yourself, and whose look angles win: the twin of Go's package interp/predict.

import { arc, lerp, smooth } from '../interp/interp.js';
import { add, distance, scale, subtract, ZERO } from '../interp/vec.js';
import { move } from '../physics/move.js';
import { operate } from '../physics/operate.js';
import { isReady } from '../physics/shapes.js';
import { unpack } from '../physics/state.js';
import { clampPitch, eyeOf, step } from '../physics/step.js';
import { noExtras } from '../proto/extras.js';
import { BUTTON, roundInput, stockInput, toward } from '../proto/input.js';
import { diff, TICK_MS, TICK_RATE, wrap } from '../proto/proto.js';
import { shapeOf } from '../proto/shape.js';
import { around } from './obstacles.js';
import { Pacer } from './pacer.js';
import { Stage } from './stage.js';

/** @import {Body, Drawn} from '../../api.js' */
/** @import {Level} from '../level/level.js' */
/** @import {Outcome} from '../physics/move.js' */
/** @import {State} from '../physics/state.js' */
/** @import {Extras} from '../proto/extras.js' */
/** @import {Input} from '../proto/input.js' */
/** @import {Player, Snapshot} from '../proto/snapshot.js' */
/** @import {Play} from '../rules/play.js' */
/** @import {Obstacles} from './obstacles.js' */

/** @typedef {Input & {obstacles: Body[]}} Step An input, and the bodies that the host will take it among. */

const MAX_BURST = 8; // steps in one advance: less than the host's bank
const MAX_PENDING = 120; // with this many unacked the player waits for the host
const FADE_RATE = 0.012; // per ms, of corrections and stairs
const SNAP_METRES = 2; // a larger correction is not faded
const DIVERGENCE = 0.5; // radians
const WALL_GAP = 0.15; // metres that a fading camera keeps from what is solid

const STANDING = { x: 0, y: 0, z: 0, vy: 0, yaw: 0, pitch: 0, ground: true };

/**
 * Moves the local player at once, keeps the inputs that the host has not acked, and replays them on
 * each snapshot. The camera belongs to the player: the host's angles are taken only with a new
 * seat, on a respawn, or when they are far from those that the host was sent. It also says where to
 * draw doors and lifts, since the player must meet them where it sees them.
 */
export class Predictor {
  yaw = 0;
  pitch = 0;
  /** How many snapshots have disagreed with the prediction. */
  corrections = 0;
  /** Where a stick is: forward and right, from -1 to 1. Unless both are 0, it replaces the keys. */
  stick = [0, 0];
  /** @type {Play | undefined} The part that a game's rules need. The world sets it. */
  play;
  #stage;

  /**
   * The player as of the last snapshot, or null with no seat.
   * @type {Player | null}
   */
  #host = null;
  #tick = 0;
  #respawned = false;
  /** Whether the host moves the player by move, from start. */
  #moves = false;
  #start;
  /** @type {Obstacles | null} Those of the last snapshot, if bodies can stop the player. */
  #obstacles = null;

  /** The next input's number. */
  #seq = 0;
  /** @type {Step[]} */
  #pending = [];
  /** How many pending inputs were sent before the host last turned the camera. */
  #stale = 0;
  #pacer = new Pacer();

  /**
   * The time of the last advance.
   * @type {number | undefined}
   */
  #now;
  /** The part of a step that has gone by since the last one. */
  #due = 0;
  /** After the newest input. */
  #state;
  /** Its place one step earlier. */
  #before = ZERO;
  /** And its shape then. */
  #shapeBefore = shapeOf({});
  /** What is left to fade of corrections and stairs. */
  #offset = ZERO;

  /** @param {Level} level */
  constructor(level) {
    this.#stage = new Stage(level);
    this.#start = unpack(level, STANDING, noExtras()).state;
    this.#state = this.#start;
  }

  /** How the player moves as of the last snapshot, or null with no seat. */
  get motion() {
    return this.#host && { ...this.#start.motion };
  }

  /**
   * Turns the camera, by radians. A turn that is not finite is ignored.
   * @param {number} yaw
   * @param {number} pitch
   */
  turn(yaw, pitch) {
    if (!Number.isFinite(yaw + pitch)) return;
    this.yaw += yaw;
    this.pitch = clampPitch(this.pitch + pitch);
  }

  /**
   * Takes the steps that are due with these keys held, and returns their inputs, to be sent in
   * order. Time beyond a few steps is dropped, so that no flood follows a pause. An input whose step
   * may emit an event has an empty seen, for the caller to fill with what it has drawn.
   * @param {number} now
   * @param {number} keys
   * @returns {Input[]}
   */
  advance(now, keys) {
    this.#now ??= now;
    const elapsed = now - this.#now;
    if (elapsed <= 0) return [];
    this.#now = now;
    const left = smooth(1, 0, FADE_RATE, elapsed);
    this.#stage.advance(elapsed / TICK_MS, left);
    if (!this.#host || !isReady(this.#stage.level)) return [];
    this.#offset = scale(this.#offset, left);
    this.#due = Math.min(this.#due + (elapsed * this.#pacer.rate) / TICK_MS, MAX_BURST);

    const inputs = [];
    for (; this.#due >= 1; this.#due--) {
      this.#before = this.#state;
      this.#shapeBefore = shapeOf(this.#state);
      if (this.#pending.length < MAX_PENDING) inputs.push(this.#takeStep(keys));
    }
    this.#setClock();
    if (this.#moves) this.#keepCameraClear();
    return inputs;
  }

  /**
   * The body to draw from as of the last advance, or null with no seat. It is eased between the
   * last two steps, so that it moves evenly at any frame rate, and has the camera's angles.
   * @returns {Body | null}
   */
  view() {
    if (!this.#host) return null;
    const { vy, ground } = this.#state;
    const eased = this.#eased();
    return { ...eased, ...add(eased, this.#offset), vy, yaw: this.yaw, pitch: this.pitch, ground };
  }

  /**
   * Sets the level's doors and lifts where to draw them as of the last advance, and moves the
   * others up or down to stand on those lifts. Call it once a frame.
   * @param {Drawn[]} others
   */
  scene(others) {
    this.#stage.show();
    this.#stage.carry(others);
    this.#stage.settle(others);
  }

  /**
   * Takes a snapshot. A spectator needs it too, for the doors and lifts.
   * @param {Snapshot} snapshot
   * @param {number} id Our own.
   * @param {Body[] | null} [actors] Those of the snapshot that are solid, if actors can stop us.
   * @param {Body[]} [waiting] The solid ones that it does not update.
   */
  take({ tick, players, compact = false, extras = noExtras() }, id, actors, waiting = []) {
    const stage = this.#stage;
    const before = stage.tick === undefined ? null : stage.picture();
    const wasSeated = this.#host !== null;
    stage.take(extras.movers, tick);

    const me = players.find((player) => player.id === id);
    if (me) {
      const isSolid = (/** @type {Player} */ player) =>
        extras.solid[player.id >> 3] & (1 << (player.id & 7));
      const solids = isSolid(me) ? players.filter((other) => other !== me && isSolid(other)) : [];
      const obstacles = { players: solids, actors: actors ?? [], waiting: actors ? waiting : [] };
      this.#obstacles = actors || isSolid(me) ? obstacles : null;
      this.reconcile(me, tick, compact ? extras : undefined);
    }
    stage.easeFrom(wasSeated === (this.#host !== null) ? before : null);
  }

  /**
   * Takes the player's own entry of a snapshot. A small correction fades out of the view, and a
   * large one snaps.
   * @param {Player} me
   * @param {number} tick
   * @param {Extras} [extras] Without them the host uses the stock step.
   */
  reconcile(me, tick, extras) {
    const { state: start, ok } = unpack(this.#stage.level, me, extras ?? noExtras());
    if (!ok) return;
    const last = this.#host?.id === me.id ? this.#host : null;
    if (last) {
      this.#pacer.add(diff(me.ack, last.ack), diff(tick, this.#tick));
      this.#acknowledge(me, last);
    } else {
      this.#takeSeat(me);
    }
    this.#moves = extras !== undefined;
    // A first snapshot's events are of an earlier connection's inputs, and were shown then.
    this.play?.take(me, extras ?? noExtras(), last ? diff(tick, this.#tick) : 0);
    this.#correct(start, !last || this.#respawned);
    this.#start = start;
    this.#host = { ...me };
    this.#tick = tick;
    this.#respawned = false;
    this.#setClock();
  }

  /**
   * Takes the player's own respawn. The camera turns at once, and the body snaps with the next
   * snapshot.
   * @param {number} yaw
   */
  respawn(yaw) {
    this.#face(yaw, 0);
    this.#respawned = true;
  }

  /** Forgets the seat. The next snapshot sets the place, the angles and the numbering. */
  reset() {
    this.#host = null;
  }

  /** @param {number} keys */
  #takeStep(keys) {
    const [forward, right] = this.stick;
    let input = roundInput({ seq: this.#seq, keys, yaw: this.yaw, pitch: this.pitch });
    if (forward || right) input = toward(input, forward, right);
    if (!this.#moves) input = stockInput(input);
    else if (this.#obstacles) input.among = this.#tick;
    this.#seq = wrap(this.#seq + 1);
    const steps = this.#pending.length + 1;
    const obstacles = this.#obstacles && around(this.#obstacles, this.#state, this.#start, steps);
    const pending = { ...input, obstacles: obstacles ?? [] };
    this.#pending.push(pending);
    const { state, stair, teleported, emits } = this.#step(this.#state, pending);
    this.#state = state;
    if (teleported) {
      this.#before = state;
      this.#offset = ZERO;
      this.#face(state.yaw, 0);
    } else if (stair !== 0) {
      // The camera follows it late.
      this.#before = { ...this.#before, y: this.#before.y + stair };
      this.#offset = { ...this.#offset, y: Math.max(-1, Math.min(this.#offset.y - stair, 1)) };
    }
    return emits ? { ...input, seen: [] } : input;
  }

  /**
   * Does what the host will do with an input, and says whether that may emit an event.
   * @type {(from: State, input: Step) => Outcome & {emits: boolean}}
   */
  #step(from, input) {
    const { movers, level } = this.#stage;
    if (this.#moves) {
      const outcome = this.play?.step(from, input, input.obstacles) ?? {
        ...move(movers, from, input, input.obstacles),
        emits: input.keys >= BUTTON,
      };
      operate(movers, outcome.state);
      return outcome;
    }
    const state = { ...from, ...step(level, from, input) };
    // A rise that no upward speed explains is a stair.
    const rise = state.y - from.y;
    const isStair = rise > 0.02 + Math.max(state.vy, 0) / TICK_RATE;
    return { state, stair: isStair ? rise : 0, teleported: false, emits: false };
  }

  /** Draws the movers at the tick that the view shows. */
  #setClock() {
    this.#stage.clock = this.#state.tick - 1 + this.#due;
  }

  /** The place between the last two steps, and the shape unless it is the standard one. */
  #eased() {
    const was = this.#shapeBefore;
    const is = shapeOf(this.#state);
    const height = lerp(was.height, is.height, this.#due);
    const shape = { radius: is.radius, height, eye: lerp(was.eye, is.eye, this.#due) };
    return {
      ...((this.#state.shape || was !== is) && { shape }),
      x: lerp(this.#before.x, this.#state.x, this.#due),
      y: lerp(this.#before.y, this.#state.y, this.#due),
      z: lerp(this.#before.z, this.#state.z, this.#due),
    };
  }

  /** Shortens an offset that would put the camera beyond a wall, a ceiling or a shut door. */
  #keepCameraClear() {
    const { x, y, z } = this.#offset;
    const length = distance(this.#offset, ZERO);
    if (length <= 0.001) return;
    this.#stage.show();
    const clear = this.#stage.level.cast(eyeOf(this.#eased()), [x, y, z], length + WALL_GAP);
    this.#offset = scale(this.#offset, Math.max(clear - WALL_GAP, 0) / length);
  }

  /** @param {Player} me */
  #takeSeat(me) {
    this.#pending = [];
    this.#seq = wrap(me.ack + 1);
    this.#pacer = new Pacer();
    this.play?.ledger.clear();
    this.#now = undefined;
    this.#due = 0;
    this.#face(me.yaw, me.pitch);
  }

  /**
   * Drops the acked inputs. The host's angles are judged against those that it was sent, so that a
   * flick is no divergence.
   * @param {Player} me
   * @param {Player} last
   */
  #acknowledge(me, last) {
    const pending = this.#pending;
    let acked = pending.length + diff(me.ack, this.#seq - 1);
    /** @type {{yaw: number, pitch: number}} */
    let sent = me;
    if (acked > pending.length) {
      // The ack is for inputs from an earlier connection.
      this.#seq = wrap(me.ack + 1);
      acked = pending.length;
    } else if (me.ack === last.ack) {
      sent = last;
    } else if (acked > this.#stale) {
      sent = pending[acked - 1];
    }
    // A full queue gives up one input, or a host that dropped them all would never hear another.
    const done = Math.max(acked, pending.length - MAX_PENDING + 1, 0);
    pending.splice(0, done);
    this.#stale = Math.max(this.#stale - done, 0);

    const apart = Math.max(Math.abs(arc(sent.yaw, me.yaw)), Math.abs(sent.pitch - me.pitch));
    if (!this.#respawned && apart > DIVERGENCE) this.#face(me.yaw, me.pitch);
  }

  /**
   * Where the host will have the player once it has had the pending inputs, and the yaw that a
   * teleporter on the way gives it, or else NaN.
   * @param {State} start
   */
  #replay(start) {
    let state = start;
    let arrival = NaN;
    for (const input of this.#pending) {
      const outcome = this.#step(state, input);
      state = outcome.state;
      if (outcome.teleported) arrival = state.yaw;
    }
    return { state, arrival };
  }

  /**
   * @param {State} start
   * @param {boolean} placed The host put the player there, so it is no miss of ours.
   */
  #correct(start, placed) {
    const { state, arrival } = this.#replay(start);
    const miss = distance(state, this.#state);
    const speed = this.#moves ? surprise(this.#start, start) : 0;
    if (!placed && miss > 0.001) this.corrections++;
    if (placed || miss > SNAP_METRES + (speed * (this.#pending.length + 2)) / TICK_RATE) {
      this.#before = state;
      this.#shapeBefore = shapeOf(state);
      this.#offset = ZERO;
      if (!placed) this.#face(arrival, 0);
    } else {
      // The offset takes up the shift, so the view stays where it is and then drifts over.
      const shift = subtract(state, this.#state);
      this.#before = add(this.#before, shift);
      this.#offset = subtract(this.#offset, shift);
    }
    this.#state = state;
  }

  /**
   * @param {number} yaw
   * @param {number} pitch
   */
  #face(yaw, pitch) {
    if (!Number.isFinite(yaw + pitch)) return;
    this.yaw = yaw;
    this.pitch = clampPitch(pitch);
    this.#stale = this.#pending.length;
  }
}

/**
 * The speed in m/s at which a push or a new motion may have taken the player from its predicted
 * path. A correction that this explains is faded.
 * @type {(was: State, is: State) => number}
 */
function surprise(was, is) {
  const isNewMotion = JSON.stringify(was.motion) !== JSON.stringify(is.motion);
  let speed = 0;
  for (const { vx, vy, vz, motion } of [was, is]) {
    speed += Math.hypot(vx, vy, vz) + (isNewMotion ? Math.max(motion.run, motion.sprint) : 0);
  }
  return speed;
}
