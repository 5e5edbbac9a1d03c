// The twin of Go's interp/predict/ledger.go. Only a room with rules loads it.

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

/** @typedef {OwnEvent & {projectile: Projectile, seq: number}} Launch */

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
  /** @type {Launch[]} Predicted events that have a projectile, for shots.js to take. */
  launches = [];
  /** The last input that the host has had. */
  ack = 0;
  /**
   * Those that are not yet settled, oldest first. predicted says that the latest replay, or a step
   * since, has had one. confirmed says that the host has had it sooner than at seq, where a replay
   * may yet emit it.
   * @type {{name: string, seq: number, predicted: boolean, confirmed?: boolean}[]}
   */
  #shown = [];

  /** Starts afresh, for a new seat. */
  clear() {
    this.due = [];
    this.launches = [];
    this.#shown = [];
  }

  /**
   * Takes an event of the step with some input, whether that is new or replayed.
   * @type {(event: OwnEvent, seq: number) => void}
   */
  predict(event, seq) {
    const same = this.#shown.find(
      (shown) =>
        shown.name === event.name && !shown.predicted && (!shown.confirmed || shown.seq === seq),
    );
    if (same) {
      Object.assign(same, { seq, predicted: true });
      return;
    }
    this.#shown.push({ name: event.name, seq, predicted: true });
    this.#show(event);
    const { projectile } = event;
    if (projectile && this.launches.length < MAX_DUE) {
      this.launches.push({ ...event, projectile, seq });
    }
  }

  /** @param {OwnEvent} event One that the host reports. */
  confirm(event) {
    const same = this.#shown.find(({ name, confirmed }) => name === event.name && !confirmed);
    if (same) same.confirmed = true;
    else this.#show(event);
  }

  /**
   * Comes before a replay from an ack, and forgets the events that the host has had, or will not have.
   * @param {number} ack
   */
  rewind(ack) {
    this.ack = ack;
    this.#shown = this.#shown.filter(({ seq, confirmed }) =>
      confirmed ? diff(ack, seq) < 0 : diff(ack, seq) <= PATIENCE_STEPS,
    );
    for (const shown of this.#shown) shown.predicted = false;
  }

  /** @param {OwnEvent} event */
  #show(event) {
    if (this.due.length < MAX_DUE) this.due.push(event);
  }
}
