// When to show other players' events: the twin of Go's interp/events.go. Only a room with rules loads it.

import { TICK_MS } from '../proto/proto.js';

/** @import {Body} from '../../api.js' */
/** @import {newEvents, WireEvent} from '../rules/wire.js' */
/** @import {Track} from './track.js' */

/** @typedef {WireEvent & {body: Body}} DueEvent With its player's body as it is then drawn. */

/** How long an event waits to be taken. Any later, it would only confuse. */
const STALE_MS = 1000;
const ROUNDING = 0.001;

/** Holds each event until its player is drawn at the step that emitted it, or is no longer drawn. */
export class Cues {
  /** @type {{event: DueEvent, at: number, arrival: number}[]} at is on that player's clock. */
  #cues = [];
  #draw;
  #newEvents;

  /**
   * @param {(track: Track, now: number) => Body} draw
   * @param {typeof newEvents} decode
   */
  constructor(draw, decode) {
    this.#draw = draw;
    this.#newEvents = decode;
  }

  clear() {
    this.#cues = [];
  }

  /**
   * Takes the events of a snapshot that the tracks have just taken, so many ticks after the last.
   * @type {(events: number[], ticks: number, tracks: Map<number, Track>, now: number) => void}
   */
  add(events, ticks, tracks, now) {
    this.#cues = this.#cues.filter(({ arrival }) => now - arrival <= STALE_MS);
    for (const event of this.#newEvents(events, ticks)) {
      const track = tracks.get(event.id);
      if (!track) continue;
      const back = (track.ack - event.ack) & 0xff;
      // A track counts fewer steps than a burst of inputs had, which must not let an event pass an
      // earlier one.
      const earlier = this.#cues.findLast((cue) => cue.event.id === event.id);
      const at = Math.max(track.newest.at - back * TICK_MS, earlier?.at ?? -Infinity);
      this.#cues.push({ event: { ...event, body: this.#draw(track, now) }, at, arrival: now });
    }
  }

  /**
   * The events that are due, each once.
   * @type {(tracks: Map<number, Track>, now: number) => DueEvent[]}
   */
  take(tracks, now) {
    /** @type {DueEvent[]} */
    const due = [];
    this.#cues = this.#cues.filter(({ event, at }) => {
      const track = tracks.get(event.id);
      if (track && track.clockAt(now) < Math.min(at, track.newest.at) - ROUNDING) return true;
      due.push(track ? { ...event, body: this.#draw(track, now) } : event);
      return false;
    });
    return due;
  }
}
