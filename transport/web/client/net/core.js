// The client without its page: what connect returns, and what tinyFps is built on.

import { dialerFor } from './dial.js';
import { report } from './events.js';
import { NORMAL } from './proto/reason.js';
import { Session } from './session.js';

/** @import {ConnectOptions, Core, Frame} from '../api.js' */
/** @import {Emitter} from './events.js' */

/** Silence for longer than this is worth telling the player of. */
const STALL_SECONDS = 2;

/**
 * Makes a core, which connects when start is called. api.js says what each member does.
 * @param {ConnectOptions} options
 * @param {Emitter} events
 * @returns {{core: Core, session: Session, start: () => void}}
 */
export function createCore(options, events) {
  const dialer = dialerFor(options ?? {});
  const session = new Session(options, dialer, events);
  let started = false;
  let destroyed = false;
  /** @type {Frame | undefined} */
  let frame;
  let stick = [0, 0];

  /** @type {Core['update']} */
  function update(
    keys = 0,
    now = performance.now(),
    targets = frame?.others,
    actors = frame?.actors,
  ) {
    const steps = session.advance(keys, now, { stick, targets, actors });
    const drawn = (frame = { ...session.world.frame(now), steps });
    for (const event of session.world.events(now)) events.emit('event', event);
    return drawn;
  }

  /** @type {Core['aim']} */
  function aimNow(others = frame?.others, actors = frame?.actors) {
    return session.world.aim(others, actors);
  }

  function canRejoin() {
    return session.state === 'closed' && dialer.reusable && !destroyed;
  }

  function join() {
    if (canRejoin()) session.start();
    else if (session.state === 'watching') session.ask(false);
  }

  function watch() {
    if (session.state === 'full') session.ask(true);
  }

  /** A host is silent to those who wait for a seat or a map, and in a room with no player. */
  function expectsFrames() {
    if (session.loading) return false;
    return session.admitted ? session.world.members.length > 0 : session.state !== 'full';
  }

  /** @type {Core['status']} */
  function status() {
    const { state, closure, watch, line, idle, delay, buffering, loading, connection } = session;
    const stalled = connection.isOpen && expectsFrames() && connection.silence > STALL_SECONDS;
    const { place } = line;
    const beforeLoader = state === 'playing' ? 'loading' : 'none';
    return {
      state,
      closure,
      watch,
      place,
      idle,
      delay,
      buffering,
      stalled,
      resuming: session.admitted && session.resuming,
      loading,
      rules: session.world.rules ? (session.loader?.state ?? beforeLoader) : 'none',
      canRejoin: canRejoin(),
    };
  }

  /** @type {Core['stats']} */
  function stats() {
    const { timeline, predictor } = session.world;
    const corrections = predictor?.corrections ?? 0;
    const { delay, jitter } = timeline;
    return { ...session.received, delay, jitter, corrections, transport: dialer.transport };
  }

  function destroy() {
    if (destroyed) return;
    destroyed = true;
    if (!started) options.socket?.close(NORMAL);
    session.stop();
  }

  function begin() {
    if (destroyed) return;
    started = true;
    session.start();
  }

  /** @param {string} net */
  async function simulateLink(net) {
    const slowDown = (await import('./netsim.js')).simulate(net);
    const { open } = dialer;
    dialer.open = () => slowDown(open());
  }

  async function tryWebTransport() {
    (await import('./webtransport/choose.js')).preferWebTransport(dialer);
  }

  function start() {
    const loading = [];
    if (options.net) loading.push(simulateLink(options.net));
    if (options.webTransport && dialer.reusable && 'WebTransport' in globalThis) {
      loading.push(tryWebTransport());
    }
    if (loading.length > 0) Promise.all(loading.map((part) => part.catch(report))).then(begin);
    else begin(); // at once, or a caller's socket could open unheard
  }

  return {
    core: {
      update,
      turn: (yaw, pitch) => session.world.predictor?.turn(yaw, pitch),
      stick: (forward, right) => void (stick = [forward, right]),
      aim: aimNow,
      gear: () => (session.state === 'playing' ? session.world.gear() : null),
      buttons: () => session.world.buttons(),
      send: (type, body) => session.send(type, body),
      on: (name, listener) => events.on(name, listener),
      id: () => session.world.id,
      players: () => session.world.members.map((member) => ({ ...member })),
      room: () => session.room,
      status,
      stats,
      join,
      watch,
      destroy,
    },
    session,
    start,
  };
}
