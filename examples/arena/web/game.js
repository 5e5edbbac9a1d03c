// The arena in the browser: turns the host's messages into pictures and sounds.

import { Effects } from './effects.js';
import { Hud } from './hud.js';
import { createSounds } from './sounds.js';

/** @import {Client} from 'tinyfps' */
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
  const hud = new Hud(client),
    effects = new Effects(),
    play = createSounds();
  /** @type {State} */
  let state = { round: 0, goal: 0, reload: 1, players: [] };
  let firedAt = -Infinity;

  const score = (/** @type {number} */ id) => state.players.find((p) => p.id === id);
  const color = (/** @type {number} */ id) =>
    client.players().find((p) => p.id === id)?.color ?? '#fff';
  const charge = () => Math.min((performance.now() - firedAt) / (1000 * state.reload), 1);

  // A roster comes ahead of the state that goes with it.
  function refresh() {
    for (const { id } of client.players()) {
      client.hide(id, Boolean(score(id)?.dead || score(id)?.away));
    }
    client.freeze(Boolean(score(client.id())?.dead));
    hud.show(state);
  }
  client.on('roster', refresh);
  client.on('open', () => hud.forgetNews());

  // Your own beam shows at once. The host then says where it ended.
  client.on('fire', (aim) => {
    if (charge() < 1 || state.result || score(client.id())?.dead || !client.send('fire', aim))
      return;
    firedAt = performance.now();
    effects.fire({ ...client.view(), yaw: aim.yaw, pitch: aim.pitch }, color(client.id()));
    play('shot');
  });

  client.on('message', (m) => {
    const view = client.view();
    if (m.t === 'state') {
      const next = /** @type {State} */ (/** @type {unknown} */ (m));
      if (next.round !== state.round || !next.result !== !state.result) play('round');
      state = next;
      refresh();
    } else if (m.t === 'clock') {
      hud.setClock(m.left);
    } else if (m.t === 'shot') {
      if (m.by === client.id()) {
        effects.land(m.to);
      } else {
        if (m.by === view.id) firedAt = performance.now();
        effects.shot(m.from, m.to, color(m.by), m.by === view.id ? view : undefined);
        play('shot', 6 / (8 + Math.hypot(...view.eye.map((v, i) => v - m.from[i]))));
      }
      effects.sparks(m.to, color(m.by));
      if (m.by === view.id && m.hit >= 0) hud.mark(Boolean(score(m.hit)?.shielded));
    } else if (m.t === 'kill') {
      client.hide(m.victim);
      if (m.victim !== view.id) effects.shatter(m.at, color(m.victim));
      hud.kill(m.by, m.victim, m.streak);
      if (m.victim === view.id) play('death');
      else if (m.by === view.id) play('kill');
    } else if (m.t === 'burning') {
      hud.burn();
    }
  });

  client.on('draw', (scene) => {
    const view = client.view(),
      viewed = score(view.id);
    for (const p of scene.players)
      effects.dress(scene, p, color(p.id), Boolean(score(p.id)?.shielded));
    if (viewed && !viewed.dead && !viewed.away) effects.hold(scene, view, color(view.id), charge());
    effects.draw(scene);
    hud.frame(view.id, charge());
  });
}
