// Capture the flag in the browser: turns the rules' events and the host's messages into pictures and sounds.

import { addChat } from './chat.js';
import { Hud } from './hud.js';
import { drawLauncher, drawProps } from './props.js';
import { Rockets } from './rockets.js';
import { createSounds } from './sounds.js';
import { NO_MATCH, rowOf } from './teams.js';

/** @import {Client, Point} from 'tinyfps' */
/** @import {Badge, FlagNews, Match} from './teams.js' */

/** @param {Client} client */
export default function (client) {
  const hud = new Hud(client);
  const play = createSounds(client);
  const rockets = new Rockets((kind, at, { by, hit }) => {
    // A replay that was recorded without rules has no events, and says how long a reload takes.
    if (kind === 'rocket' && 'reload' in match) showLaunch(by, at);
    if (kind === 'blast') play('blast', at);
    if (!hit || by !== client.view().id) return;
    hud.markHit();
    play('hit');
  });
  addChat(client, hud.root);

  let match = NO_MATCH;
  let vitals = { health: NaN, ammo: NaN };
  /** When the launcher in view last kicked. */
  let firedAt = -Infinity;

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

  /** @type {(by: number, at: Point) => void} */
  function showLaunch(by, at) {
    if (by === client.view().id) firedAt = performance.now();
    play('launch', at);
  }
  client.on('event', ({ id, name, from }) => {
    if (name === 'fire') showLaunch(id, from);
    else if (name === 'click') play('empty', from);
  });

  /** @param {any} gear As rules/rules.go has it. */
  function showGear({ Health, Arms }) {
    const next = { health: Math.ceil(Health), ammo: Arms.Loaded[0] };
    if (next.health === vitals.health && next.ammo === vitals.ammo) return;
    if (next.health < vitals.health) hud.markHurt();
    if (next.health > vitals.health || next.ammo > vitals.ammo) play('pickup');
    vitals = next;
    hud.showVitals(vitals);
  }

  /** @type {Record<string, (message: any) => void>} */
  const handlers = {
    /** @param {Match} next */
    match(next) {
      if (next.round !== match.round || next.over !== match.over) play('round');
      match = next;
      refresh();
    },
    clock: ({ left }) => hud.showClock(left),
    /** @param {{by?: Badge, victim: Badge}} kill */
    kill({ by, victim }) {
      hud.showKill(by, victim);
      if (victim.id === client.view().id) play('death');
      else if (by?.id === client.view().id) play('kill');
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
    if (scene.gear) showGear(scene.gear);
    rockets.draw(scene, view, { by: view.id, team: viewed?.team ?? 0 });
    if (viewed && !viewed.dead) drawLauncher(scene, view, viewed.team, firedAt);
    hud.frame(scene, view);
  });
}
