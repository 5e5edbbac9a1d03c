// Where to draw yourself, and whose look angles win, as in the Go package interp/predict.
import { arc, interpolate, smooth } from './interp/interp.js';
import { MAX_PITCH, step } from './physics/step.js';
import { TICK_MS, diff } from './proto/proto.js';
import { roundInput } from './proto/input.js';

/** @import {Body, Input, Player} from '../types.js' */

const MAX_BURST = 8; // steps in one advance: less than the host's bank
const MAX_PENDING = 120; // with this many unacked the player waits for the host
const FADE_RATE = 0.012; // per ms, of corrections and stairs
const SNAP = 2; // metres: a larger correction is not faded
const DIVERGENCE = 0.5; // radians
const AXES = /** @type {const} */ (['x', 'y', 'z']);

/** @param {number} pitch */
const clampPitch = (pitch) => Math.max(-MAX_PITCH, Math.min(pitch, MAX_PITCH));

/** Slows the steps of a client whose acks gain on the host's ticks, before the bank runs dry. */
class Pacer {
  rate = 1;
  #ticks = 0;
  #lead = 0; // over the last second's peak; jitter only ever lowers it, so peaks show the drift
  #peak = -Infinity;
  #debt = 0;

  /** @param {number} acks @param {number} ticks */
  add(acks, ticks) {
    this.#lead += acks - ticks;
    this.#peak = Math.max(this.#peak, this.#lead);
    this.#ticks += Math.max(ticks, 0);
    if (this.#ticks < 60) return;
    this.#debt = Math.max(0, Math.min(this.#debt + this.#peak, 10));
    this.rate = 1 - 0.01 * Math.max(0, this.#debt - 1);
    this.#lead -= this.#peak;
    this.#peak = -Infinity;
    this.#ticks = 0;
  }
}

/** Moves the local player at once, and keeps it in line with the host. */
export class Predictor {
  yaw = 0;
  pitch = 0;
  /** How many snapshots have disagreed with the prediction. */
  corrections = 0;
  #level;
  /** @type {Player | null} */
  #host = null;
  #body = { x: 0, y: 0, z: 0, vy: 0, yaw: 0, pitch: 0, ground: true };
  #before = this.#body; // one step earlier
  #offset = { x: 0, y: 0, z: 0 };
  /** @type {Input[]} */
  #pending = [];
  #stale = 0; // pending inputs sent before the host last turned the camera
  #seq = 0;
  #tick = 0;
  #now = NaN;
  #due = 0;
  #respawned = false;
  #pacer = new Pacer();

  /** @param {import('./level/level.js').Level} level */
  constructor(level) {
    this.#level = level;
  }

  /** @param {number} dYaw @param {number} dPitch */
  turn(dYaw, dPitch) {
    if (!Number.isFinite(dYaw + dPitch)) return;
    this.yaw += dYaw;
    this.pitch = clampPitch(this.pitch + dPitch);
  }

  /** Forgets the seat. The next snapshot sets the place, the angles and the numbering. */
  reset() {
    this.#host = null;
  }

  /** Takes the player's own respawn message. @param {number} yaw */
  respawn(yaw) {
    this.#face(yaw, 0);
    this.#respawned = true;
  }

  /** Takes the player's own entry of a snapshot, and that snapshot's tick.
   * @param {Player} me @param {number} tick */
  reconcile(me, tick) {
    if (!Number.isFinite(me.x + me.y + me.z + me.vy)) return;
    const last = this.#host?.id === me.id ? this.#host : null;
    if (last) {
      this.#pacer.add(diff(me.ack, last.ack), diff(tick, this.#tick));
      this.#acknowledge(me, last);
    } else {
      this.#pending = [];
      this.#seq = (me.ack + 1) & 0xffff;
      this.#now = NaN;
      this.#due = 0;
      this.#pacer = new Pacer();
      this.#face(me.yaw, me.pitch);
    }
    const { x, y, z, vy, yaw, pitch, ground } = me;
    const old = this.#body;
    const body = this.#pending.reduce((b, input) => step(this.#level, b, input), {
      x,
      y,
      z,
      vy,
      yaw,
      pitch,
      ground,
    });
    const miss = Math.hypot(old.x - body.x, old.y - body.y, old.z - body.z);
    const moved = !last || this.#respawned;
    if (!moved && miss > 0.001) this.corrections++;
    if (moved || miss > SNAP) {
      this.#before = body;
      this.#offset = { x: 0, y: 0, z: 0 };
    } else {
      this.#before = { ...this.#before };
      for (const k of AXES) {
        this.#before[k] += body[k] - old[k];
        this.#offset[k] -= body[k] - old[k];
      }
    }
    this.#body = body;
    this.#host = { ...me };
    this.#tick = tick;
    this.#respawned = false;
  }

  /** Takes the steps that are due, and returns their inputs to send. Time beyond a few steps is dropped.
   * @param {number} now ms @param {number} keys @returns {Input[]} */
  advance(now, keys) {
    if (!this.#host || now <= this.#now) return [];
    const dt = now - this.#now || 0;
    this.#now = now;
    for (const k of AXES) this.#offset[k] = smooth(this.#offset[k], 0, FADE_RATE, dt);
    this.#due = Math.min(this.#due + (dt * this.#pacer.rate) / TICK_MS, MAX_BURST);
    const inputs = [];
    for (; this.#due >= 1; this.#due--) {
      this.#before = this.#body;
      if (this.#pending.length >= MAX_PENDING) continue;
      const input = roundInput({ seq: this.#seq, keys, yaw: this.yaw, pitch: this.pitch });
      this.#seq = (this.#seq + 1) & 0xffff;
      this.#pending.push(input);
      inputs.push(input);
      this.#body = step(this.#level, this.#body, input);
      // A rise that no upward speed explains is a stair: the camera follows it late.
      const rise = this.#body.y - this.#before.y;
      if (rise > 0.02 + (Math.max(this.#body.vy, 0) * TICK_MS) / 1000) {
        this.#before = { ...this.#before, y: this.#body.y };
        this.#offset.y = Math.max(this.#offset.y - rise, -1);
      }
    }
    return inputs;
  }

  /** The body to draw from as of the last advance, or null with no seat. @returns {Body | null} */
  view() {
    if (!this.#host) return null;
    const eased = interpolate({ ...this.#before, at: 0 }, { ...this.#body, at: 1 }, this.#due);
    const view = { ...this.#body, yaw: this.yaw, pitch: this.pitch };
    for (const k of AXES) view[k] = eased[k] + this.#offset[k];
    return view;
  }

  /** Drops the acked inputs. The host's angles are judged against those it was sent, so a flick is no divergence.
   * @param {Player} me @param {Player} last */
  #acknowledge(me, last) {
    const acked = this.#pending.length + diff(me.ack, (this.#seq - 1) & 0xffff);
    if (acked > this.#pending.length) this.#seq = (me.ack + 1) & 0xffff;
    const sent = me.ack === last.ack ? last : acked > this.#stale ? this.#pending[acked - 1] : null;
    // A full queue gives up one input, or a host that dropped them all would never hear another.
    const done = Math.max(acked, this.#pending.length - MAX_PENDING + 1, 0);
    this.#pending.splice(0, done);
    this.#stale = Math.max(this.#stale - done, 0);
    if (!sent || this.#respawned) return;
    if (Math.max(Math.abs(arc(sent.yaw, me.yaw)), Math.abs(sent.pitch - me.pitch)) > DIVERGENCE)
      this.#face(me.yaw, me.pitch);
  }

  /** @param {number} yaw @param {number} pitch */
  #face(yaw, pitch) {
    if (!Number.isFinite(yaw + pitch)) return;
    this.yaw = yaw;
    this.pitch = clampPitch(pitch);
    this.#stale = this.#pending.length;
  }
}
