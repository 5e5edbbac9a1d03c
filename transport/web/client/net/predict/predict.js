// Where to draw yourself, and whose look angles win: the twin of Go's package interp/predict.

import { arc, lerp, smooth } from '../interp/interp.js';
import { add, distance, scale, subtract, ZERO } from '../interp/vec.js';
import { clampPitch, step } from '../physics/step.js';
import { roundInput } from '../proto/input.js';
import { diff, TICK_MS, TICK_RATE, wrap } from '../proto/proto.js';
import { Pacer } from './pacer.js';

/** @import {Body} from '../../api.js' */
/** @import {Level} from '../level/level.js' */
/** @import {Input} from '../proto/input.js' */
/** @import {Player} from '../proto/snapshot.js' */

const MAX_BURST = 8; // steps in one advance: less than the host's bank
const MAX_PENDING = 120; // with this many unacked the player waits for the host
const FADE_RATE = 0.012; // per ms, of corrections and stairs
const SNAP_METRES = 2; // a larger correction is not faded
const DIVERGENCE = 0.5; // radians

/**
 * Moves the local player at once, keeps the inputs that the host has not acked, and replays them on
 * each snapshot. The camera belongs to the player: the host's angles are taken only with a new
 * seat, on a respawn, or when they are far from those that the host was sent.
 */
export class Predictor {
  yaw = 0;
  pitch = 0;
  /** How many snapshots have disagreed with the prediction. */
  corrections = 0;
  #level;

  /**
   * The player as of the last snapshot, or null with no seat.
   * @type {Player | null}
   */
  #host = null;
  #tick = 0;
  #respawned = false;

  /** The next input's number. */
  #seq = 0;
  /** @type {Input[]} */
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
  #body = { x: 0, y: 0, z: 0, vy: 0, yaw: 0, pitch: 0, ground: true };
  /** Its place one step earlier. */
  #before = ZERO;
  /** What is left to fade of corrections and stairs. */
  #offset = ZERO;

  /** @param {Level} level */
  constructor(level) {
    this.#level = level;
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
   * order. Time beyond a few steps is dropped, so that no flood follows a pause.
   * @param {number} now
   * @param {number} keys
   * @returns {Input[]}
   */
  advance(now, keys) {
    this.#now ??= now;
    const elapsed = now - this.#now;
    if (!this.#host || elapsed <= 0) return [];
    this.#now = now;
    this.#offset = scale(this.#offset, smooth(1, 0, FADE_RATE, elapsed));
    this.#due = Math.min(this.#due + (elapsed * this.#pacer.rate) / TICK_MS, MAX_BURST);

    const inputs = [];
    for (; this.#due >= 1; this.#due--) {
      this.#before = this.#body;
      if (this.#pending.length < MAX_PENDING) inputs.push(this.#takeStep(keys));
    }
    return inputs;
  }

  /**
   * The body to draw from as of the last advance, or null with no seat. It is eased between the
   * last two steps, so that it moves evenly at any frame rate, and has the camera's angles.
   * @returns {Body | null}
   */
  view() {
    if (!this.#host) return null;
    const eased = {
      x: lerp(this.#before.x, this.#body.x, this.#due),
      y: lerp(this.#before.y, this.#body.y, this.#due),
      z: lerp(this.#before.z, this.#body.z, this.#due),
    };
    return { ...this.#body, ...add(eased, this.#offset), yaw: this.yaw, pitch: this.pitch };
  }

  /**
   * Takes the player's own entry of a snapshot. A small correction fades out of the view, and a
   * large one snaps.
   * @param {Player} me
   * @param {number} tick
   */
  reconcile(me, tick) {
    if (!Number.isFinite(me.x + me.y + me.z + me.vy)) return;
    const last = this.#host?.id === me.id ? this.#host : null;
    if (last) {
      this.#pacer.add(diff(me.ack, last.ack), diff(tick, this.#tick));
      this.#acknowledge(me, last);
    } else {
      this.#takeSeat(me);
    }
    this.#correct(this.#replay(me), !last || this.#respawned);
    this.#host = { ...me };
    this.#tick = tick;
    this.#respawned = false;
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
    const input = roundInput({ seq: this.#seq, keys, yaw: this.yaw, pitch: this.pitch });
    this.#seq = wrap(this.#seq + 1);
    this.#pending.push(input);
    this.#body = step(this.#level, this.#body, input);

    // A rise that no upward speed explains is a stair: the camera follows it late.
    const rise = this.#body.y - this.#before.y;
    if (rise > 0.02 + Math.max(this.#body.vy, 0) / TICK_RATE) {
      this.#before = { ...this.#before, y: this.#body.y };
      this.#offset = { ...this.#offset, y: Math.max(this.#offset.y - rise, -1) };
    }
    return input;
  }

  /** @param {Player} me */
  #takeSeat(me) {
    this.#pending = [];
    this.#seq = wrap(me.ack + 1);
    this.#pacer = new Pacer();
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
   * Where the host will have the player once it has had the pending inputs.
   * @param {Player} me
   */
  #replay({ x, y, z, vy, yaw, pitch, ground }) {
    let body = { x, y, z, vy, yaw, pitch, ground };
    for (const input of this.#pending) body = step(this.#level, body, input);
    return body;
  }

  /**
   * @param {Body} body
   * @param {boolean} placed The host put the player there, so it is no miss of ours.
   */
  #correct(body, placed) {
    const miss = distance(body, this.#body);
    if (!placed && miss > 0.001) this.corrections++;
    if (placed || miss > SNAP_METRES) {
      this.#before = body;
      this.#offset = ZERO;
    } else {
      // The offset takes up the shift, so the view stays where it is and then drifts over.
      const shift = subtract(body, this.#body);
      this.#before = add(this.#before, shift);
      this.#offset = subtract(this.#offset, shift);
    }
    this.#body = body;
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
