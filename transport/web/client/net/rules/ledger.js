// The twin of Go's interp/predict/ledger.go.

import { diff } from '../proto/proto.js';

/** @import {Point, Projectile} from '../../api.js' */

/**
 * An event of our own player's.
 * @typedef {object} OwnEvent
 * @property {string} name
 * @property {number} value
 * @property {Point} from
 * @property {number} yaw
 * @property {number} pitch
 * @property {Projectile} [projectile]
 */

/** How many steps late the host may emit an event that was predicted. */
const PATIENCE_STEPS = 6;
/** Bounds the events that nobody has taken. */
const MAX_DUE = 256;

/**
 * Shows each of the player's own events once: as it is first predicted, or else as the host reports
 * it. It pairs events by name and order, and not by step, since a replay or the host may emit the
 * same one a step sooner or later.
 */
export class Ledger {
  /** @type {OwnEvent[]} */
  due = [];
  /**
   * Those that the host has not confirmed, oldest first. predicted says that the latest replay, or
   * a step since, has had one.
   * @type {{name: string, seq: number, predicted: boolean}[]}
   */
  #shown = [];

  /**
   * Takes an event of the step with some input, whether that is new or replayed.
   * @type {(event: OwnEvent, seq: number) => void}
   */
  predict(event, seq) {
    const same = this.#shown.find(({ name, predicted }) => name === event.name && !predicted);
    if (same) {
      Object.assign(same, { seq, predicted: true });
      return;
    }
    this.#shown.push({ name: event.name, seq, predicted: true });
    this.#show(event);
  }

  /** @param {OwnEvent} event One that the host reports. */
  confirm(event) {
    const i = this.#shown.findIndex(({ name }) => name === event.name);
    if (i >= 0) this.#shown.splice(i, 1);
    else this.#show(event);
  }

  /**
   * Comes before a replay from an ack, and gives up on events that the host has not had.
   * @param {number} ack
   */
  rewind(ack) {
    this.#shown = this.#shown.filter(({ seq }) => diff(ack, seq) <= PATIENCE_STEPS);
    for (const shown of this.#shown) shown.predicted = false;
  }

  /** @param {OwnEvent} event */
  #show(event) {
    if (this.due.length < MAX_DUE) this.due.push(event);
  }
}
