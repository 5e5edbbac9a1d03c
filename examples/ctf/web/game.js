// Capture the flag in the browser: turns the host's messages into pictures and sounds.

import { addChat } from './chat.js';
import { Hud } from './hud.js';
import { drawLauncher, drawProps } from './props.js';
import { Rockets } from './rockets.js';
import { createSounds } from './sounds.js';
import { NO_MATCH, rowOf } from './teams.js';

/** @import {Client} from 'tinyfps' */
/** @import {Badge, FlagNews, Match, Vitals} from './teams.js' */

/** @param {Client} client */
export default function (client) {
  const hud = new Hud(client);
  const play = createSounds(client);
  const rockets = new Rockets({
    launched(at, { by }) {
      if (by === client.view().id) firedAt = performance.now(); // as a spectator sees it
      play('launch', at);
    },
    burst(at, { by, hit }) {
      play('blast', at);
      if (!hit || by !== client.view().id) return;
      hud.markHit();
      play('hit');
    },
  });
  addChat(client, hud.root);

  let match = NO_MATCH;
  let vitals = { health: 0, ammo: 0 };
  let firedAt = -Infinity;

  /** @param {number} now */
  const loadedAt = (now) => Math.min(Math.max(now - firedAt, 0) / (1000 * match.reload), 1);
  const viewedTeam = () => rowOf(match, client.view().id)?.team;

  // A roster and the match that goes with it can come in either order.
  function refresh() {
    for (const { id } of client.players()) client.hide(id, Boolean(rowOf(match, id)?.dead));
    hud.showMatch(match);
  }
  client.on('roster', refresh);
  client.on('open', () => {
    rockets.clearSmoke();
    firedAt = -Infinity;
  });

  client.on('fire', ({ yaw, pitch }) => {
    const me = rowOf(match, client.id());
    if (!me || me.dead || loadedAt(performance.now()) < 1) return;
    if (vitals.ammo === 0) {
      play('empty');
      return;
    }
    const shot = rockets.nextShot();
    if (!client.send('fire', { yaw, pitch, shot })) return;
    firedAt = performance.now();
    const label = { by: me.id, team: me.team, shot };
    rockets.fire({ eye: client.view().eye, yaw, pitch }, match.rocketSpeed, label);
    play('launch');
  });

  /** @type {Record<string, (message: any) => void>} */
  const handlers = {
    /** @param {Match} next */
    match(next) {
      if (next.round !== match.round || next.over !== match.over) play('round');
      match = next;
      refresh();
    },
    clock: ({ left }) => hud.showClock(left),
    /** @param {Vitals} next */
    vitals(next) {
      if (next.health < vitals.health) hud.markHurt();
      if (next.health > vitals.health || next.ammo > vitals.ammo) play('pickup');
      vitals = next;
      hud.showVitals(vitals);
    },
    /** @param {{by: Badge, victim: Badge}} kill */
    kill({ by, victim }) {
      hud.showKill(by, victim);
      if (victim.id === client.view().id) play('death');
      else if (by.id === client.view().id) play('kill');
    },
    /** @param {FlagNews} news */
    flag(news) {
      hud.showFlagNews(news);
      const ours = news.team === viewedTeam();
      if (news.deed === 'capture') play(ours ? 'conceded' : 'scored');
      else if (news.deed === 'take') play(ours ? 'alarm' : 'taken');
      else play('flag');
    },
    chat: () => play('chat'),
  };
  client.on('message', (message) => {
    if (Object.hasOwn(handlers, message.t)) handlers[message.t](message);
  });

  client.on('draw', (scene) => {
    const view = client.view();
    const viewed = rowOf(match, view.id);
    drawProps(scene, match, view.id);
    rockets.draw(scene, view.eye);
    if (viewed && !viewed.dead) drawLauncher(scene, view, viewed.team, loadedAt(scene.now));
    hud.frame(scene, view);
  });
}
