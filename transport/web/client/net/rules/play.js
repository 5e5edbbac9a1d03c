// How a predictor runs a game's rules: the twin of Go's interp/predict/rules.go. Only a room
// with rules loads it.

import { eyeOf } from '../physics/step.js';
import { encodeInput } from '../proto/input.js';
import { shapeOf } from '../proto/shape.js';

/** @import {Outcome} from '../physics/move.js' */
/** @import {Other} from '../physics/slide.js' */
/** @import {State} from '../physics/state.js' */
/** @import {Extras} from '../proto/extras.js' */
/** @import {Input} from '../proto/input.js' */
/** @import {Player} from '../proto/snapshot.js' */
/** @import {Ledger} from './ledger.js' */
/** @import {Module} from './module.js' */
/** @import {newEvents} from './wire.js' */

export class Play {
  /**
   * The rules, if they have taken the last snapshot. Until then the player is predicted by move.
   * @type {Module | null}
   */
  module = null;
  /**
   * The gear after the newest input, or the server's if there is no module. It is null until the
   * first snapshot, because no bytes would mean that every field is zero.
   * @type {ArrayLike<number> | null}
   */
  gear = null;
  #newEvents;

  /** @param {{Ledger: typeof Ledger, newEvents: typeof newEvents}} code */
  constructor(code) {
    this.ledger = new code.Ledger();
    this.#newEvents = code.newEvents;
  }

  /**
   * Takes the player's part of a snapshot that is so many ticks after the last.
   * @type {(me: Player, extras: Extras, ticks: number) => void}
   */
  take(me, extras, ticks) {
    for (const { id, name, value, yaw, pitch } of this.#newEvents(extras.events, ticks)) {
      if (id === me.id) this.ledger.confirm({ name, value, from: eyeOf(me), yaw, pitch });
    }
    this.ledger.rewind(me.ack);
    this.gear = extras.gear;
  }

  /**
   * Takes the step after the last one, or after the snapshot. It is null if the rules cannot.
   * @type {(from: State, input: Input, others: Other[]) => Outcome & {emits: boolean} | null}
   */
  step(from, input, others) {
    if (!this.module) return null;
    const bodies = others.flatMap((other) => {
      const { radius, height } = shapeOf(other);
      return [other.x, other.y, other.z, radius, height];
    });
    const result = this.module.step(encodeInput(input), bodies);
    if (!result) return null;
    const { body, stair, teleported, gear, events } = result;
    this.gear = gear;
    for (const event of events) this.ledger.predict(event, input.seq);
    const state = { ...from, ...body, tick: from.tick + 1 };
    return { state, stair, teleported, emits: events.length > 0 };
  }
}
