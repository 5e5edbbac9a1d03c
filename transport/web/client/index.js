// The browser client. api.js has its types, and the other modules are private.

import { aim, listen } from './input/controls.js';
import { Overlay } from './ui/overlay.js';
import { EYE_HEIGHT } from './net/physics/step.js';
import { createRenderer } from './render/renderer.js';
import { isGameType } from './net/proto/message.js';
import { Session } from './net/session.js';
import { unit } from './render/vec.js';

/** @import {Client, Events, Options, Socket, View} from './api.js' */
/** @import {Body, Drawn} from './types.js' */

/** @param {number} id @param {Omit<Body, 'vy' | 'ground'>} body @returns {View} */
const eyesOf = (id, { x, y, z, yaw, pitch }) => ({ id, eye: [x, y + EYE_HEIGHT, z], yaw, pitch });

/** @param {import('./net/level/level.js').Level} level */
function firstSpawn(level) {
  const [x, z, yaw] = level.spawns[0] ?? [0, 0, 0];
  return eyesOf(-1, { x, y: level.sectors[level.sectorAt(x, z)]?.floor ?? 0, z, yaw, pitch: 0 });
}

/**
 * Mounts the game in a container and joins a room.
 * @param {HTMLElement} container
 * @param {Options} options
 * @returns {Client}
 */
export function tinyFps(container, options) {
  if (!container?.append) throw new TypeError('tinyFps: the container must be an element');
  if (!options?.url && !options?.socket) throw new TypeError('tinyFps: give a url or a socket');

  const life = new AbortController(),
    { signal } = life;
  /** @type {Record<string, Set<(value: any) => void>>} */
  const listeners = Object.create(null);
  /** @type {Set<number>} */
  const hidden = new Set();
  /** @type {View} */
  let view = { id: -1, eye: [0, 0, 0], yaw: 0, pitch: 0 };
  /** @type {(Drawn & {color: string})[]} */
  let others = [];
  /** @type {Promise<{toggle(): void}> | undefined} */
  let graph;
  let followed = -1,
    steppedAt = 0,
    drawnAt = 0,
    frozen = false;
  let wrap = (/** @type {Socket} */ socket) => socket;

  const dial = () =>
    wrap(
      options.socket ??
        new WebSocket(new URL(options.url ?? '', location.href).href.replace(/^http/, 'ws')),
    );
  // Snapshots keep the player stepping while frames are slow or the tab is hidden.
  const session = new Session(options, dial, emit, (now) => now - drawnAt > 40 && step(now));
  const overlay = new Overlay(container, session);
  const renderer = createRenderer(overlay.canvas, signal);
  const controls = listen(overlay.canvas, signal, {
    playing: () => session.state === 'playing',
    turn: (yaw, pitch) => session.state === 'playing' && session.predictor?.turn(yaw, pitch),
    press,
  });

  /** @template {keyof Events} E @param {E} event @param {Events[E]} value */
  function emit(event, value) {
    if (event === 'roster')
      for (const id of hidden) if (!session.members.some((m) => m.id === id)) hidden.delete(id);
    for (const listener of [...(listeners[event] ?? [])]) {
      try {
        listener(value);
      } catch (error) {
        reportError(error); // a game's fault must not stop play
      }
    }
  }

  /** @param {string} code */
  function press(code) {
    const { state, members, predictor } = session;
    if (code === 'KeyN') {
      graph ??= import('./ui/graph.js').then((m) => m.createGraph(overlay, session, signal));
      graph.then((g) => g.toggle());
    } else if (state === 'playing') {
      if (predictor?.view() && (code === 'Click' || code === 'KeyF'))
        emit('fire', aim({ ...view, yaw: predictor.yaw, pitch: predictor.pitch }, others));
    } else if (state === 'watching') {
      const by = { Click: 1, Space: 1, ArrowRight: 1, ArrowLeft: -1 }[code];
      if (by)
        followed =
          members.at((members.findIndex((m) => m.id === followed) + by) % members.length)?.id ?? -1;
      if (code === 'Enter') session.ask(false);
    }
  }

  /** @param {number} now */
  function step(now) {
    steppedAt = Math.max(steppedAt, now);
    if (session.step(steppedAt, frozen ? 0 : controls.keys()) || session.state !== 'playing')
      controls.stepped();
  }

  /** @param {number} stamp */
  function frame(stamp) {
    if (signal.aborted || !renderer) return;
    requestAnimationFrame(frame);
    // The stamp is steadier than the clock, but stale after a slow frame.
    const now = (drawnAt = Math.max(stamp, performance.now() - 20, drawnAt));
    step(now);
    const { level, id, members, watch } = session;
    overlay.update(view.id, controls.locked(), renderer.lost());
    if (!level || !renderer.ready()) return;
    const all = session.timeline
      .at(now)
      .flatMap((p) => members.filter((m) => m.id === p.id).map(({ color }) => ({ ...p, color })));
    const own = id >= 0 && session.predictor?.view(),
      star = watch && (all.find((p) => p.id === followed) ?? all[0]);
    if (own) view = eyesOf(id, own);
    else if (star) view = eyesOf((followed = star.id), star);
    else if (watch || view.id < 0) view = firstSpawn(level);
    others = all.filter((p) => p.id !== id && p.id !== view.id && !hidden.has(p.id));
    const project = renderer.draw(level, view, others, now, ({ beam, box }) =>
      emit('draw', {
        now,
        beam,
        box,
        players: others.map(({ id, x, y, z, yaw, pitch }) => ({ id, x, y, z, yaw, pitch })),
        cast: (from, dir) => level.cast(from, unit(dir), Infinity),
      }),
    );
    overlay.tag(others, view, project);
  }

  if (renderer) {
    requestAnimationFrame(frame);
    const { net } = options;
    if (net)
      import('./net/netsim.js')
        .then((m) => (wrap = m.simulate(net)))
        .catch(reportError)
        .then(() => signal.aborted || session.start());
    else session.start(); // at once, or a caller's socket could open unheard
  } else {
    overlay.show(
      'unsupported',
      'WebGL2 is missing',
      'This game needs it. Turn on hardware acceleration, or try another browser.',
    );
  }

  return {
    on(event, listener) {
      (listeners[event] ??= new Set()).add(listener);
      return () => void listeners[event].delete(listener);
    },
    players: () => session.members.map((m) => ({ ...m })),
    destroy() {
      if (signal.aborted) return;
      life.abort();
      if (!session.link.started) options.socket?.close(1000);
      session.stop();
      overlay.host.remove();
    },
    id: () => session.id,
    view: () => ({ ...view, eye: [...view.eye] }),
    send(t, body) {
      if (typeof t !== 'string' || !isGameType(t))
        throw new TypeError(`tinyFps: "${t}" is not a game's message type`);
      if (session.present) session.link.send(JSON.stringify({ ...body, t }));
      return session.present;
    },
    hide: (id, on = true) => void (on ? hidden.add(id) : hidden.delete(id)),
    freeze: (on = true) => void (frozen = on),
    hud: overlay.hud,
    style: (css) => overlay.style(css),
  };
}
