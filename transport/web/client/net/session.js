// One visit to a room, over as many connections as it takes: what to say to the host, and what each
// of its messages does. The transcripts in transport/client/testdata hold it to the Go client.

import { Connection } from './connection.js';
import { onDemand } from './demand.js';
import { HALL } from './level/hall.js';
import { Level } from './level/level.js';
import { Line } from './line.js';
import { decodeEntity } from './proto/entity.js';
import { decodeGzipMap, isGzipMap, MAX_MAP_BYTES } from './proto/gzip.js';
import { encodeInput } from './proto/input.js';
import { encodeMessage } from './proto/message.js';
import { MALFORMED, NORMAL } from './proto/reason.js';
import { bytesOf, decodeSnapshot } from './proto/snapshot.js';
import { decodeText, encodeJoin, LOADED, NO_SEAT } from './proto/text.js';
import { World } from './world.js';

/** @import {Actor, Closure, ConnectOptions, Drawn, Member, State} from '../api.js' */
/** @import {Dialer} from './dial.js' */
/** @import {Emitter} from './events.js' */
/** @import {Notice} from './rules/wire.js' */

/**
 * What takes a seat back: the room that it is in, and its secret. Either may be empty.
 * @typedef {{room: string, token: string}} Pass
 */

const SILENT_SECONDS = 4;
const ASK_AGAIN_MS = 3000;
// A page cannot see a message until all of it is there, so the wait for the first roster allows for
// a map on a slow link: the last one, or else the largest.
const FIRST_ROSTER_SECONDS = 10;
const SLOW_BYTES_A_SECOND = 20000;

/** @type {() => typeof import('./rules/loader.js') | undefined} */
const loaderCode = onDemand(new URL('./rules/loader.js', import.meta.url));

/** A level, the message that it came in, and the size of that on the wire. */
const STOCK_MAP = {
  level: new Level(HALL),
  frame: JSON.stringify({ t: 'map', ...HALL }),
  bytes: 0,
};

export class Session {
  /** @type {State} */
  state = 'connecting';
  /**
   * How the last connection ended.
   * @type {Closure | null}
   */
  closure = null;
  /** Whether we are, or are asking to be, a spectator. */
  watch;
  /** The room's real name, once the host has given it. */
  room = '';
  /** Whether the host has warned that we will lose our seat unless we play. */
  idle = false;
  /** The seconds by which the host delays what we watch. */
  delay = 0;
  /** Whether it has nothing that old to show yet. */
  buffering = false;
  /** Whether no snapshot has come since a connection was lost. A restored room waits for its players. */
  resuming = false;
  line = new Line(() => this.#sendJoin(false));
  world = new World();
  received = { snapshots: 0, bytes: 0 };
  /** @type {import('./rules/loader.js').Loader | undefined} Comes with the first rules. */
  loader;

  #options;
  #name;
  #events;
  /** Takes the seat back after a drop. */
  #token = '';
  /** The largest message that the host takes, if it has said. */
  #messageBytes = Infinity;
  #dialer;
  /**
   * Why the host is about to close this connection, if it has said.
   * @type {{status: number, reason: string} | null}
   */
  #refusal = null;
  /** This connection's map. It takes effect with the next roster. */
  #map = STOCK_MAP;
  /** The same map again keeps its level, and so whatever was built to draw it. */
  #lastSentMap = STOCK_MAP;
  /** The map that is in effect. */
  #lastRosterMap = STOCK_MAP;
  #expectedMapBytes = MAX_MAP_BYTES;
  /** Changes of level that have been announced, and have not taken effect. */
  #loads = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #askAgain;

  /**
   * @param {ConnectOptions} options
   * @param {Dialer} dialer
   * @param {Emitter} events
   */
  constructor(options, dialer, events) {
    this.watch = Boolean(options.watch);
    this.#name = String(options.name ?? '');
    this.#events = events;
    this.#dialer = dialer;
    this.#options = options;
    this.connection = new Connection(dialer, {
      opened: () => this.#opened(),
      received: (data) => this.#receive(data),
      closed: (closure) => this.#closed(closure),
    });
  }

  /** Whether this connection has had a roster, and the place that it gave still stands. */
  get admitted() {
    return this.state === 'playing' || this.state === 'watching';
  }

  get loading() {
    return this.#loads > 0;
  }

  start() {
    this.state = 'connecting';
    this.connection.open();
  }

  /** Leaves the room, and forgets it. */
  stop() {
    clearTimeout(this.#askAgain);
    this.connection.stop(NORMAL);
    this.line.leave();
    this.state = 'closed';
    this.#loads = 0;
    this.loader?.want(null);
    this.world = new World();
  }

  /**
   * Gives up the connection until the next start, with a code that has the host hold the seat.
   * @type {(code: number) => Pass}
   */
  suspend(code) {
    this.connection.stop(code);
    this.#closed({ code, reason: '', retry: true });
    return { room: this.#dialer.room, token: this.#token };
  }

  /**
   * Has the next connection ask for the seat that a pass is for.
   * @param {Pass} pass
   */
  present({ room, token }) {
    this.#dialer.room = room;
    this.#token = token;
  }

  /**
   * Asks for a seat, or to spectate. A spectator stays one until a roster says otherwise.
   * @param {boolean} watch
   */
  ask(watch) {
    clearTimeout(this.#askAgain);
    if (!this.admitted) this.watch = watch;
    if (watch || !this.line.place) this.#sendJoin(watch); // the line does its own asking
  }

  /** @param {boolean} watch */
  #sendJoin(watch) {
    this.connection.send(encodeJoin({ name: this.#name, watch, token: this.#token }));
  }

  /**
   * Takes the steps that are due and sends their inputs. Returns how many there were.
   * @param {number} keys
   * @param {number} now
   * @param {{stick?: number[], targets?: Drawn[], actors?: Actor[]}} [hands] The last two are what
   *   the player was last shown.
   */
  advance(keys, now, { stick = [0, 0], targets, actors } = {}) {
    const { predictor } = this.world;
    if (this.loading || !predictor) return 0;
    predictor.stick = stick;
    const inputs = predictor.advance(now, keys);
    for (const input of inputs) {
      const aim = input.seen && this.world.aim(targets, actors);
      this.connection.send(encodeInput({ ...input, seen: aim?.seen, actors: aim?.actors }));
    }
    return inputs.length;
  }

  /**
   * Sends a game's message, if we have a seat: a host hears no spectator, and closes a connection
   * over a message that is too long.
   * @param {string} type
   * @param {object} [body]
   */
  send(type, body) {
    const frame = encodeMessage(type, body);
    if (this.state !== 'playing') return false;
    const { length } = new TextEncoder().encode(frame);
    if (length > this.#messageBytes) {
      console.warn(`tinyFps: "${type}" is ${length} bytes; the limit is ${this.#messageBytes}`);
      return false;
    }
    this.connection.send(frame);
    return true;
  }

  #opened() {
    this.#map = STOCK_MAP;
    this.#awaitMap(this.#expectedMapBytes);
    this.#expectedMapBytes = MAX_MAP_BYTES; // in case that guess proves too small
    if (this.line.place) {
      this.state = 'full';
      this.line.rejoin();
    }
    this.ask(this.watch);
    this.#events.emit('open', undefined);
  }

  /** @param {number} bytes */
  #awaitMap(bytes) {
    this.connection.patience = FIRST_ROSTER_SECONDS + bytes / SLOW_BYTES_A_SECOND;
  }

  /** @param {Closure} closure */
  #closed(closure) {
    clearTimeout(this.#askAgain);
    this.line.pause();
    this.closure = { ...closure, ...this.#refusal };
    this.#refusal = null;
    this.idle = false;
    this.resuming = true;
    this.#setDelay(0, false);
    this.#loads = 0;
    this.state = closure.retry ? 'reconnecting' : 'closed';
    this.world.predictor?.reset();
    if (!closure.retry) {
      this.world.id = NO_SEAT;
      this.present({ room: '', token: '' });
      this.line.leave();
    }
    this.#events.emit('close', { ...this.closure });
  }

  /** @param {unknown} data */
  #receive(data) {
    if (typeof data === 'string') {
      this.received.bytes += data.length;
      this.#takeText(data);
    } else if (isBinary(data)) {
      this.received.bytes += data.byteLength;
      const frame = bytesOf(data);
      if (isGzipMap(frame)) return this.#unpackMap(frame);
      this.#takeSnapshot(frame);
    }
    return undefined;
  }

  /** @param {Uint8Array} frame */
  #takeSnapshot(frame) {
    const snapshot = this.admitted && !this.loading ? decodeSnapshot(frame) : null;
    if (!snapshot) return;
    this.received.snapshots++;
    this.resuming = false;
    if (!this.loader) this.#loadRules();
    const { play, rules, id } = this.world;
    if (play && snapshot.players[0]?.id === id) {
      play.module = (rules && this.loader?.module) ?? null;
      play.module?.take(this.#lastRosterMap.frame, frame);
    }
    this.world.takeSnapshot(snapshot, performance.now());
    this.#events.emit('snapshot', undefined);
  }

  /** @param {string} frame */
  #takeText(frame) {
    const text = decodeText(frame);
    switch (text?.t) {
      case '_load':
        this.#takeLoad(Number(text.bytes));
        break;
      case 'seat':
        this.#token = text.token;
        break;
      case 'roster':
        this.#takeRoster(text.you, text.players);
        break;
      case 'full':
        this.#takeFull();
        break;
      case '_room':
        this.room = text.name;
        this.#messageBytes = Number(text.messageBytes) || Infinity;
        this.#dialer.room = text.public === true ? text.name : '';
        break;
      case '_rules':
        this.#takeRules(text);
        break;
      case '_actors':
        this.world.kinds = text.kinds;
        break;
      case '_wait':
        if (this.state !== 'playing') this.line.stand(text.place);
        break;
      case '_idle':
        this.idle = text.seconds > 0;
        break;
      case '_delay':
        if (this.state !== 'playing') this.#setDelay(text.seconds, text.buffering === true);
        break;
      case '_recording':
        this.#events.emit('recording', text.name);
        break;
      case '_refused':
        this.#refusal = { status: text.status, reason: text.text };
        break;
      case 'respawn':
        if (this.admitted) this.world.takeRespawn(text.id, text.yaw);
        this.#events.emit('respawn', { id: text.id, yaw: text.yaw });
        break;
      case '_entity':
        this.world.entities.push(decodeEntity(text));
        break;
      case 'game':
        this.#events.emit('message', text.message);
        break;
    }
  }

  /** @param {Notice | null} rules */
  #takeRules(rules) {
    if (!rules && !this.world.rules) return;
    this.world.rules = rules;
    this.#loadRules();
    this.#events.emit('buttons', this.world.buttons());
  }

  /** Only a player needs the module. One that is there already is kept through a reconnection. */
  #loadRules() {
    if (!this.world.rules || this.state !== 'playing') return;
    const code = loaderCode();
    this.loader ??= code && new code.Loader(() => code.moduleAddress(this.#options));
    this.loader?.want(this.world.rules.module);
  }

  /** @type {(seconds: number, buffering: boolean) => void} */
  #setDelay(seconds, buffering) {
    this.delay = seconds;
    this.buffering = buffering;
  }

  /** @param {number} bytes */
  #takeLoad(bytes) {
    this.#loads++;
    this.#expectedMapBytes = bytes >= 0 ? Math.min(bytes, MAX_MAP_BYTES) : MAX_MAP_BYTES;
    this.#awaitMap(this.#expectedMapBytes);
  }

  /**
   * Gives what takes the map, which the connection calls unless it has ended meanwhile.
   * @param {Uint8Array} frame
   */
  #unpackMap(frame) {
    return decodeGzipMap(frame).then(
      (text) => () => this.#takeMap(text, frame.length),
      () => () => this.#refuseMap(),
    );
  }

  /** @type {(frame: string, bytes: number) => void} */
  #takeMap(frame, bytes) {
    try {
      if (frame !== this.#lastSentMap.frame) {
        this.#lastSentMap = { level: new Level(JSON.parse(frame)), frame, bytes };
      }
      this.#map = this.#lastSentMap;
    } catch {
      this.#refuseMap();
    }
  }

  #refuseMap() {
    const reason = 'the server sent a map that cannot be read';
    this.connection.stop(NORMAL);
    this.#closed({ code: MALFORMED, reason, retry: false });
  }

  /**
   * @param {number} id
   * @param {Member[]} members
   */
  #takeRoster(id, members) {
    clearTimeout(this.#askAgain);
    // A delayed spectator who is given a seat leaps to the present.
    const leaps = this.delay > 0 && id !== NO_SEAT;
    if (leaps) this.#setDelay(0, false);
    const takesSeat = id !== NO_SEAT && this.state !== 'playing';
    if (!this.admitted) this.#takeRules(null); // This host has yet to say whether it has any.
    if (!this.admitted || leaps) {
      this.world.forgetPlaces();
      this.world.entities.clear();
    }
    if (this.loading) this.world.forgetLevel();
    for (; this.#loads > 0; this.#loads--) this.connection.send(LOADED);
    const isNewLevel = this.world.level !== this.#map.level;
    this.world.takeRoster(id, members, this.#map.level);
    this.watch = id === NO_SEAT;
    this.state = this.watch ? 'watching' : 'playing';
    this.#lastRosterMap = this.#map;
    if (!this.watch) this.line.leave();
    if (takesSeat) this.#loadRules();
    this.#expectedMapBytes = this.#map.bytes;
    // A room with no player sends nothing that a page can see.
    this.connection.patience = members.length > 0 ? SILENT_SECONDS : Infinity;
    this.resuming &&= members.length > 0;
    if (isNewLevel) this.#events.emit('level', this.#map.level);
    this.#events.emit('roster', structuredClone(members));
  }

  /** A spectator who is refused a seat goes on watching. Anyone else waits for a place. */
  #takeFull() {
    if (this.state !== 'watching') {
      this.state = 'full';
      this.world.id = NO_SEAT;
      this.world.predictor?.reset();
      // Asking again takes the next free place, and keeps the host from closing an idle socket.
      clearTimeout(this.#askAgain);
      this.#askAgain = setTimeout(() => this.ask(this.watch), ASK_AGAIN_MS);
    }
    this.#events.emit('full', undefined);
  }
}

/**
 * Goes by shape, since a caller's socket may hand over buffers from another realm.
 * @param {any} data
 * @returns {data is ArrayBuffer | ArrayBufferView}
 */
function isBinary(data) {
  return data?.byteLength > 0;
}
