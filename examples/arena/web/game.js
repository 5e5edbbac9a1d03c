// The arena in the browser: turns the host's messages into pictures and sounds.

import { Effects } from './effects.js';
import { Hud } from './hud.js';
import { drawOthersGun, drawOwnGun, drawShield } from './props.js';
import { createSounds } from './sounds.js';
import { distance } from './space.js';

/** @import {Client, Point} from 'tinyfps' */
/**
 * messages.go and result.go describe these.
 * @typedef {{name: string, color: string}} Person
 * @typedef {{id: number, kills: number, deaths: number, bot?: boolean}} Tally
 * @typedef {Tally & {dead?: boolean, killer?: Person, shielded?: boolean, away?: boolean}} Score
 * @typedef {{draw?: boolean, places: (Tally & Person)[]}} Result
 * @typedef {{round: number, goal: number, reload: number, players: Score[], result?: Result}} State
 */

/** @param {Client} client */
export default function (client) {
  const hud = new Hud(client);
  const effects = new Effects();
  const play = createSounds();
  /** @type {State} */
  let state = { round: 0, goal: 0, reload: 1, players: [] };
  let firedAt = -Infinity;

  /** @param {number} id */
  const score = (id) => state.players.find((player) => player.id === id);
  /** @param {number} id */
  const color = (id) => client.players().find((player) => player.id === id)?.color ?? '#fff';
  /** @param {number} now */
  const chargeAt = (now) => Math.min(Math.max(now - firedAt, 0) / (1000 * state.reload), 1);

  // A roster comes ahead of the state that goes with it.
  function refresh() {
    for (const { id } of client.players()) {
      client.hide(id, Boolean(score(id)?.dead || score(id)?.away));
    }
    client.freeze(Boolean(score(client.id())?.dead));
    hud.show(state);
  }
  client.on('roster', refresh);
  client.on('open', () => {
    hud.forgetNews();
    effects.clear();
    firedAt = -Infinity;
  });

  // Your own beam shows at once. The host then says where it ended.
  client.on('fire', (aim) => {
    if (chargeAt(performance.now()) < 1 || state.result || score(client.id())?.dead) return;
    if (!client.send('fire', aim)) return;
    firedAt = performance.now();
    effects.fire({ ...client.view(), yaw: aim.yaw, pitch: aim.pitch }, color(client.id()));
    play('shot');
  });

  /** @type {Record<string, (message: any) => void>} */
  const handlers = {
    /** @param {State} next */
    state(next) {
      if (next.round !== state.round || !next.result !== !state.result) play('round');
      state = next;
      refresh();
    },
    clock: ({ left }) => hud.setClock(left),
    /** @param {{by: number, from: Point, to: Point, hit: number}} shot */
    shot({ by, from, to, hit }) {
      const view = client.view();
      const isViewed = by === view.id;
      if (by === client.id()) {
        effects.land(to);
      } else {
        if (isViewed) firedAt = performance.now(); // as a spectator sees it
        effects.shot(from, to, color(by), isViewed ? view : undefined);
        play('shot', 6 / (8 + distance(view.eye, from)));
      }
      effects.sparks(to, color(by));
      if (isViewed && hit >= 0) hud.mark(Boolean(score(hit)?.shielded));
    },
    /** @param {{by: number, victim: number, at: Point, streak: number}} kill */
    kill({ by, victim, at, streak }) {
      const viewedId = client.view().id;
      client.hide(victim);
      if (victim !== viewedId) effects.shatter(at, color(victim));
      hud.kill(by, victim, streak);
      if (victim === viewedId) play('death');
      else if (by === viewedId) play('kill');
    },
    burning: () => hud.burn(),
  };
  client.on('message', (message) => {
    if (Object.hasOwn(handlers, message.t)) handlers[message.t](message);
  });

  client.on('draw', (scene) => {
    for (const player of scene.players) {
      drawOthersGun(scene, player);
      if (score(player.id)?.shielded) drawShield(scene, player);
    }
    const view = client.view();
    const viewed = score(view.id);
    const charge = chargeAt(scene.now);
    if (viewed && !viewed.dead && !viewed.away) drawOwnGun(scene, view, color(view.id), charge);
    effects.draw(scene);
    hud.frame(view.id, charge);
  });
}
