// Hands a recording's frames to a world, as a link with no jitter would, on a clock that can stop,
// run at any speed and leap. It knows no DOM.

import { Actors } from '../net/actors/actors.js';
import { decodeActors } from '../net/actors/wire.js';
import { report } from '../net/events.js';
import { Cues } from '../net/interp/events.js';
import { HALL } from '../net/level/hall.js';
import { Level } from '../net/level/level.js';
import { decodeEntity } from '../net/proto/entity.js';
import { decodeSnapshot } from '../net/proto/snapshot.js';
import { decodeText, NO_SEAT } from '../net/proto/text.js';
import { Ledger } from '../net/rules/ledger.js';
import { Play } from '../net/rules/play.js';
import { newEvents, readGear } from '../net/rules/wire.js';
import { World } from '../net/world.js';
import { utf8 } from './file.js';

/** @import {Events, Message} from '../api.js' */
/** @import {Emitter} from '../net/events.js' */
/** @import {Entry, Recording} from './file.js' */

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];

/** A seek plays this much unseen, so that what is drawn is where steady play would have it. */
const RUN_UP_MS = 1500;
/** A longer wait for a frame is a hidden tab, which should miss nothing. */
const LONGEST_FRAME_MS = 500;
const MAPS_KEPT = 4;

/** A seek cannot wait for code to load. */
const newWorld = () => new World({ Actors, decodeActors, Cues, Ledger, Play, newEvents, readGear });

export class Playback {
  /** In ms from the first snapshot. */
  time = 0;
  speed = 1;
  paused = false;
  /**
   * While paused, the page's time at the first frame of this picture. Whatever is animated by that
   * clock is drawn as it was then.
   * @type {number | undefined}
   */
  heldAt;
  world = newWorld();
  received = { snapshots: 0, bytes: 0 };
  /**
   * Is called, in place of announce, after a seek to before the first state of some type. No
   * message could make a game forget that state.
   */
  onStaleState = () => this.announce();

  #entries;
  #duration;
  #events;
  /** The index of the next entry to deliver. */
  #next = 0;
  /** @type {number | undefined} The page's time at the last advance. */
  #advancedAt;
  /** Listeners may ask for a frame while they are told of one. */
  #busy = false;
  #quiet = false;

  /** @type {Map<string, string>} The game's states by topic, in the order that they last changed. */
  #states = new Map();
  /** @type {Level | null} The level that the next roster brings. */
  #map = null;
  /** @type {Map<string, Level>} A map that comes again keeps whatever was built to draw it. */
  #levels = new Map();
  /** @type {Level | null} The last that listeners were told of. */
  #announcedLevel = null;

  /**
   * @param {Recording} recording
   * @param {Emitter} events
   */
  constructor({ entries, duration }, events) {
    this.#entries = entries;
    this.#duration = duration;
    this.#events = events;
  }

  /** @param {number} now On the page's clock. */
  advance(now) {
    if (this.#busy) return;
    if (this.#next === 0) this.seek(0);
    const elapsed = Math.min(now - (this.#advancedAt ?? now), LONGEST_FRAME_MS);
    if (elapsed < 0) return;
    this.#advancedAt = now;
    this.heldAt = this.paused ? (this.heldAt ?? now) : undefined;
    if (this.paused) return;
    this.time = Math.min(this.time + elapsed * this.speed, this.#duration);
    this.#catchUp();
    if (this.time === this.#duration) this.paused = true;
  }

  /** @param {boolean} paused */
  pause(paused) {
    if (!paused && this.time === this.#duration) this.seek(0);
    this.paused = paused;
  }

  /** @param {number} speed */
  setSpeed(speed) {
    if (speed > 0) this.speed = Math.min(speed, 2 * SPEEDS[SPEEDS.length - 1]);
  }

  /**
   * Leaps to a moment. Listeners are told how things stand there, and not what happened on the way.
   * @param {number} ms
   */
  seek(ms) {
    const known = [...this.#states.keys()];
    this.time = Math.max(0, Math.min(ms || 0, this.#duration));
    this.heldAt = undefined;
    this.world = newWorld();
    this.#states.clear();
    this.#quiet = true;
    for (const entry of this.#skipTo(this.time - RUN_UP_MS)) this.#deliver(entry);
    this.#catchUp();
    this.world.events(this.time); // which have happened on the way
    this.#quiet = false;
    if (known.every((topic) => this.#states.has(topic))) this.announce();
    else this.onStaleState();
  }

  /** Tells listeners all that a spectator who came to watch now would be told. */
  announce() {
    if (this.#next === 0) return; // the first advance will
    const { level, members } = this.world;
    this.#emit('open', undefined);
    if (level && level !== this.#announcedLevel) this.#announceLevel(level);
    this.#emit('roster', structuredClone(members));
    for (const frame of [...this.#states.values()]) {
      this.#emit('message', /** @type {Message} */ (JSON.parse(frame)));
    }
  }

  /** Has the next announce give the level too, for listeners who are new. */
  forgetAnnouncedLevel() {
    this.#announcedLevel = null;
  }

  /**
   * Moves on to the first entry of a moment, and returns the earlier ones that still stand, in order.
   * @param {number} ms
   */
  #skipTo(ms) {
    /** @type {Map<string, Entry>} */
    const standing = new Map();
    for (this.#next = 0; this.#entries[this.#next].ms < ms; this.#next++) {
      const entry = this.#entries[this.#next];
      if (entry.topic) setLast(standing, entry.topic, entry);
    }
    return standing.values();
  }

  #catchUp() {
    this.#busy = true;
    while (this.#entries[this.#next]?.ms <= this.time) this.#deliver(this.#entries[this.#next++]);
    this.#busy = false;
    this.world.predictor?.advance(this.time, 0);
  }

  /** @param {Entry} entry */
  #deliver({ ms, isSnapshot, topic, frame }) {
    if (!this.#quiet) this.received.bytes += frame.length;
    if (!isSnapshot) {
      this.#takeText(utf8.decode(frame), topic);
      return;
    }
    const snapshot = decodeSnapshot(frame);
    if (!snapshot) return;
    if (!this.#quiet) this.received.snapshots++;
    this.world.predictor?.advance(ms, 0); // which is the clock of the doors and lifts
    this.world.takeSnapshot(snapshot, ms);
    this.#emit('snapshot', undefined);
  }

  /** @type {(frame: string, topic: string) => void} */
  #takeText(frame, topic) {
    const text = decodeText(frame);
    switch (text?.t) {
      case 'map':
        this.#takeMap(frame);
        break;
      case 'roster': {
        const level = (this.#map ??= new Level(HALL));
        const isNewLevel = this.world.level !== level;
        this.world.takeRoster(NO_SEAT, text.players, level);
        if (isNewLevel && !this.#quiet) this.#announceLevel(level);
        this.#emit('roster', structuredClone(text.players));
        break;
      }
      case 'respawn':
        this.world.takeRespawn(text.id, text.yaw);
        this.#emit('respawn', { id: text.id, yaw: text.yaw });
        break;
      case '_actors':
        this.world.kinds = text.kinds;
        break;
      case '_rules':
        this.world.rules = text;
        break;
      case '_entity':
        this.world.entities.push(decodeEntity(text));
        break;
      case 'game':
        if (topic) setLast(this.#states, topic, frame);
        this.#emit('message', text.message);
        break;
    }
  }

  /** @param {string} frame */
  #takeMap(frame) {
    this.world.forgetLevel();
    try {
      this.#map = this.#levels.get(frame) ?? new Level(JSON.parse(frame));
    } catch (cause) {
      report(new Error('tinyFps: the replay has a map that cannot be read', { cause }));
      return;
    }
    setLast(this.#levels, frame, this.#map);
    const [oldest] = this.#levels.keys();
    if (this.#levels.size > MAPS_KEPT) this.#levels.delete(oldest);
  }

  /** @param {Level} level */
  #announceLevel(level) {
    this.#announcedLevel = level;
    this.#emit('level', level);
  }

  /** @type {<E extends keyof Events>(name: E, value: Events[E]) => void} */
  #emit(name, value) {
    if (!this.#quiet) this.#events.emit(name, value);
  }
}

/**
 * Sets a key, and moves it to the end of the map's order.
 * @type {<T>(map: Map<string, T>, key: string, value: T) => void}
 */
function setLast(map, key, value) {
  map.delete(key);
  map.set(key, value);
}
