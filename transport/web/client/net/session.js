// One visit to a room: the messages, the seat, and where everyone is. No DOM.

import { Timeline } from './interp/timeline.js';
import { HALL, Level } from './level/level.js';
import { Link } from './connection.js';
import { decodeText, encodeJoin } from './proto/text.js';
import { Predictor } from './predict.js';
import { decodeSnapshot } from './proto/snapshot.js';
import { diff } from './proto/proto.js';
import { encodeInput } from './proto/input.js';

/** @import {Events, Member, Options, Socket} from '../api.js' */
/** @import {Snapshot} from '../types.js' */

const SILENT_SECONDS = 4,
  ASK_AGAIN_MS = 3000;
// A page cannot see a message until all of it is there, so the wait for the
// first roster allows for the largest map, or the last one, on a slow link.
const MOST_MAP_BYTES = 8 << 20,
  SLOW_BYTES_A_SECOND = 20000;

export class Session {
  /** @type {'connecting' | 'reconnecting' | 'full' | 'playing' | 'watching' | 'closed'} */
  state = 'connecting';
  /** Why the last connection ended. */
  why = { code: 0, reason: '' };
  id = -1;
  /** @type {Member[]} */
  members = [];
  /** The level, from the first roster on. @type {Level | undefined} */
  level;
  /** @type {Predictor | undefined} */
  predictor;
  timeline = new Timeline();
  /** Running totals, for the graph. */
  snapshots = 0;
  bytes = 0;
  /** When a spectator was last refused a seat. */
  refusedAt = -Infinity;

  #token = '';
  /** This connection's map message, and the one that level was built from; empty for Hall. */
  #map = '';
  #built = '';
  #mapBytes = MOST_MAP_BYTES;
  #tick = 0;
  #newRoster = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #asking;

  /**
   * @param {Options} options
   * @param {() => Socket} dial
   * @param {<E extends keyof Events>(event: E, value: Events[E]) => void} emit
   * @param {(now: number) => void} pulse Called after each snapshot.
   */
  constructor(options, dial, emit, pulse) {
    this.name = String(options.name ?? '');
    this.watch = Boolean(options.watch);
    this.emit = emit;
    this.pulse = pulse;
    this.link = new Link(dial, !options.socket, this);
  }

  get present() {
    return this.state === 'playing' || this.state === 'watching';
  }

  start() {
    this.state = 'connecting';
    this.link.connect();
  }

  stop() {
    clearTimeout(this.#asking);
    this.link.stop(1000);
    this.state = 'closed';
    this.id = -1;
  }

  /** Asks for a seat, or to spectate. */
  ask(watch = this.watch) {
    clearTimeout(this.#asking);
    if (!this.present) this.watch = watch;
    this.link.send(encodeJoin({ name: this.name, watch, token: this.#token }));
  }

  /** Sends the steps that are due, and says whether any were. @param {number} now @param {number} keys */
  step(now, keys) {
    const inputs = (this.state === 'playing' && this.predictor?.advance(now, keys)) || [];
    for (const input of inputs) this.link.send(encodeInput(input));
    return inputs.length > 0;
  }

  opened() {
    this.#map = '';
    this.link.patience = 10 + this.#mapBytes / SLOW_BYTES_A_SECOND;
    this.#mapBytes = MOST_MAP_BYTES; // in case that guess proves too small
    this.ask();
    this.emit('open', undefined);
  }

  /** @param {Events['close']} why */
  closed(why) {
    clearTimeout(this.#asking);
    this.why = why;
    this.state = why.retry ? 'reconnecting' : 'closed';
    if (!why.retry) this.id = -1;
    if (!why.retry) this.#token = '';
    this.emit('close', why);
  }

  /** @param {any} data */
  received(data) {
    this.bytes += data?.byteLength ?? data?.length ?? 0;
    if (typeof data === 'string') return this.#text(data);
    const snapshot = data?.byteLength && this.present && decodeSnapshot(data);
    if (snapshot) this.#snapshot(snapshot, performance.now());
  }

  /** @param {string} text */
  #text(text) {
    const m = decodeText(text);
    if (!m) return;
    if (m.t === 'game') {
      this.emit('message', m.message);
    } else if (m.t === 'roster') {
      this.#roster(m.you, m.players);
    } else if (m.t === 'map') {
      this.#map = text;
    } else if (m.t === 'seat') {
      this.#token = m.token;
    } else if (m.t === 'respawn') {
      this.timeline.respawn(m.id);
      if (m.id === this.id) this.predictor?.respawn(m.yaw);
      this.emit('respawn', { id: m.id, yaw: m.yaw });
    } else if (m.t === 'full' && this.present) {
      this.refusedAt = performance.now();
      // Only a socket that changed hosts under us can take a seat away.
      if (this.id >= 0) this.#full();
    } else if (m.t === 'full') {
      this.#full();
    }
  }

  /** Asking again takes the next free place, and keeps the host from closing an idle socket. */
  #full() {
    this.state = 'full';
    this.id = -1;
    clearTimeout(this.#asking);
    this.#asking = setTimeout(() => this.ask(), ASK_AGAIN_MS);
  }

  /** @param {number} id @param {Member[]} members */
  #roster(id, members) {
    clearTimeout(this.#asking);
    if (!this.level || this.#built !== this.#map) {
      try {
        this.level = new Level(this.#map ? JSON.parse(this.#map) : HALL);
      } catch {
        this.stop();
        return this.closed({
          code: 1002,
          reason: 'the host sent a map that cannot be read',
          retry: false,
        });
      }
      this.#built = this.#map;
      this.predictor = new Predictor(this.level);
    }
    if (!this.present) this.timeline = new Timeline();
    if (!this.present || id !== this.id) this.predictor?.reset();
    // A newcomer's id may be that of someone who just left.
    for (const m of members)
      if (!this.members.some((old) => old.id === m.id && old.name === m.name))
        this.timeline.respawn(m.id);
    this.#mapBytes = this.#map.length;
    this.#newRoster = true;
    this.id = id;
    this.members = members;
    this.watch = id < 0;
    this.state = id < 0 ? 'watching' : 'playing';
    this.link.patience = members.length ? SILENT_SECONDS : Infinity; // an empty room sends nothing
    this.emit(
      'roster',
      members.map((m) => ({ ...m })),
    );
  }

  /** @param {Snapshot} snapshot @param {number} now */
  #snapshot(snapshot, now) {
    // A socket that changed hosts shows it only by a roster, then another tick count.
    const ticks = diff(snapshot.tick, this.#tick);
    if (this.#newRoster && (ticks <= 0 || ticks > 600)) {
      this.timeline = new Timeline();
      this.predictor?.reset();
    }
    this.#newRoster = false;
    this.#tick = snapshot.tick;
    this.snapshots++;
    this.timeline.push(snapshot, now);
    const own = snapshot.players.find((p) => p.id === this.id);
    if (own) this.predictor?.reconcile(own, snapshot.tick);
    this.pulse(now);
  }
}
