import { diff, TICK_MS } from '../proto/proto.js';
import { HostClock } from './clock.js';
import { isFiniteEntry } from './entry.js';
import { Link } from './link.js';
import { seen } from './seen.js';
import { STOCK_STYLE } from './style.js';
import { Track } from './track.js';

/** @import {Drawn} from '../../api.js' */
/** @import {Snapshot} from '../proto/snapshot.js' */
/** @import {newEvents} from '../rules/wire.js' */
/** @import {Cues} from './events.js' */

/**
 * Turns one connection's snapshots into steady motion.
 *
 * The host moves a player once for each input that it receives, so snapshots hold uneven numbers
 * of steps. The timeline therefore plays each player back by its own ack, about one snapshot
 * interval late plus what the jitter needs. It draws through every step that the snapshots give.
 * When a snapshot is late it guesses at most one interval ahead, then holds.
 */
export class Timeline {
  /** The arrival of the newest snapshot, and its tick. */
  #now = -Infinity;
  #tick = 0;
  /** The host's ticks, as they reach us. */
  #link = new Link();
  #clock = new HostClock();
  /**
   * By id, in the newest snapshot's order.
   * @type {Map<number, Track>}
   */
  #tracks = new Map();
  /** @type {Cues | undefined} */
  #cues;

  /**
   * Has later snapshots' events kept, in a room with rules.
   * @param {{Cues: typeof Cues, newEvents: typeof newEvents}} code
   */
  keepEvents(code) {
    this.#cues ??= new code.Cues(drawn, code.newEvents);
  }

  /**
   * Adds a snapshot. A repeated tick is ignored, and an earlier one starts the timeline afresh.
   * A player that it does not list, or whose position is not finite, vanishes at once, and snaps
   * into place when it returns.
   * @param {Snapshot} snapshot
   * @param {number} arrival
   */
  push({ tick, players, compact = false, extras }, arrival) {
    let ticks = diff(tick, this.#tick);
    let unheard = ticks;
    if (!this.#link.started || ticks < 0) {
      this.#cues?.clear();
      unheard = 1;
      this.#tracks.clear();
      this.#link = new Link();
      this.#clock = new HostClock();
      ticks = 2;
    }
    if (ticks === 0 || !Number.isFinite(arrival)) return;
    this.#now = Math.max(this.#now, arrival);
    this.#tick = tick;
    this.#link.add(this.#now, this.#link.newest + ticks * TICK_MS, Math.min(ticks, 2) * TICK_MS);
    this.#clock.steer(this.#now, this.#link, compact);

    const listed = new Map();
    for (const player of players) {
      const entry = { via: [], ...player, compact, tick, ticks, fastest: extras?.fastest ?? 0 };
      if (listed.has(player.id) || !isFiniteEntry(entry)) continue;
      const track = this.#tracks.get(player.id) ?? new Track(player.id);
      track.push(entry, this.#now, this.#link);
      listed.set(player.id, track);
    }
    this.#tracks = listed;
    this.#cues?.add(extras?.events ?? [], unheard, listed, this.#now);
  }

  /**
   * The events of a game's rules that are due, each once.
   * @param {number} now
   */
  events(now) {
    return this.#cues?.take(this.#tracks, now) ?? [];
  }

  /**
   * Snaps a player to its place in the next snapshot, however near. A leap too long to be run
   * snaps by itself.
   * @param {number} id
   */
  respawn(id) {
    const track = this.#tracks.get(id);
    if (track) track.respawned = true;
  }

  /**
   * Each player of the newest snapshot, as it should be drawn. This changes nothing, so the path
   * is the same at any frame rate.
   * @param {number} now
   * @returns {Drawn[]}
   */
  at(now) {
    return Array.from(this.#tracks.values(), (track) => drawn(track, now));
  }

  /**
   * The moment of the host's that is being drawn, for what moves by ticks and not by a player's
   * steps. It counts as snapshots do, but has a fraction and may pass either end of their 16 bits
   * by a little. It is NaN before the first snapshot.
   * @param {number} now
   */
  tick(now) {
    if (!this.#link.started) return NaN;
    return this.#tick + (this.#clock.at(now) - this.#link.newest) / TICK_MS;
  }

  /** How far the drawn players trail what the link at its fastest would show, on average. */
  get delay() {
    const moving = [...this.#tracks.values()].filter((track) => !track.paused);
    if (moving.length === 0) return this.#link.delay(STOCK_STYLE);
    let sum = 0;
    for (const track of moving) sum += this.#now - track.link.floor - track.clock;
    return sum / moving.length;
  }

  /** How much later than the fastest a snapshot has lately arrived, on average. */
  get jitter() {
    return this.#link.jitter;
  }
}

/**
 * Its gear, if it has any, is still encoded.
 * @param {Track} track
 * @param {number} now
 * @returns {Drawn}
 */
function drawn(track, now) {
  const pose = track.pose(now);
  const { x, y, z, yaw, pitch } = pose;
  const { vy, ground } = track.samples[pose.to];
  const named = seen(track, pose);
  // The shape is that of the snapshot which a shot names, so that the host can go back to it.
  let i = pose.to;
  while (i > 0 && track.samples[i].tick !== named.to) i--;
  const { shape, gear } = track.samples[i];
  return {
    x,
    y,
    z,
    vy,
    yaw,
    pitch,
    ground,
    ...named,
    ...(shape && { shape }),
    ...(gear && { gear }),
  };
}
