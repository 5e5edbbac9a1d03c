// The arena in the browser: turns the rules' events and the server's messages into pictures and sounds.

import { drawShield, Effects } from '../kit/effects.js';
import { addFlashes } from '../kit/hud.js';
import { addMatch } from '../kit/match.js';
import { onMessages } from '../kit/messages.js';
import { addSounds } from '../kit/sound.js';
import { along, placeOf, raised } from '../kit/space.js';
import { addShot, shatter } from './effects.js';
import { Hud } from './hud.js';
import { drawOthersGun, drawOwnGun } from './props.js';

/** @import {Client, Level, Point} from 'tinyfps' */

/** @typedef {{by: number, victim: number, at: Point, streak: number, headshot?: boolean}} Frag */

/** As rules/rules.go has it. */
const RELOAD = { ms: 1000, steps: 60 };
const SHIELD = '#7fe0ff';

/** @param {Client} client */
export default async function (client) {
  if (client.replay) client = (await import('./old-replays.js')).upgrade(client);
  const match = addMatch(client);
  const hud = new Hud(client, match);
  const { hit, tint } = addFlashes(client);
  const effects = new Effects(client);
  const play = addSounds(client, {
    shot: { wave: 'sawtooth', hz: [1100, 55], seconds: 0.4 },
    kill: { wave: 'triangle', hz: [880, 1760], seconds: 0.25 },
    headshot: { wave: 'triangle', hz: [1320, 2640], seconds: 0.3 },
    whoosh: { wave: 'sine', hz: [180, 520], seconds: 0.15 },
    death: { wave: 'square', hz: [170, 35], seconds: 0.7 },
    round: { wave: 'triangle', hz: [330, 660], seconds: 0.6 },
  });
  /** @type {Level} */
  let level;
  /** When the gun in view last fired. A spectator has no gear, and animates it by this. */
  let firedAt = -Infinity;

  /** @param {number} id */
  const color = (id) => match.row(id)?.color ?? '#fff';

  /** @type {(by: number, from: Point, to: Point) => void} */
  function showShot(by, from, to) {
    const view = client.view();
    if (by === view.id) firedAt = client.time();
    addShot(effects, from, to, color(by), by === view.id ? view : undefined);
    play('shot', { player: by, at: from });
  }

  match.onChange(({ phase }, before) => phase !== before.phase && play('round'));
  client.on('level', (next) => (level = next));
  client.on('event', ({ id, name, from, dir }) => {
    if (name === 'fire') return showShot(id, from, along(from, dir, level.cast(from, dir)));
    effects.burst(raised(from, -1.4), { color: color(id), speed: 2.5 }); // of a dash or an air jump
    play('whoosh', { player: id, at: from, range: 4 });
  });
  onMessages(client, {
    shot: ({ by, from, to }) => showShot(by, from, to), // Only old replays have it.
    blocked: ({ by }) => by === client.view().id && hit(SHIELD),
    burning: () => tint('#ff5a00'),
    /** @param {Frag} frag */
    frag({ by, victim, at, headshot }) {
      const viewedId = client.view().id;
      if (victim === viewedId) play('death');
      else shatter(effects, at, color(victim));
      if (by < 0 || by !== viewedId) return;
      hit();
      play(headshot ? 'headshot' : 'kill');
    },
  });

  client.on('draw', (scene) => {
    for (const player of scene.players) {
      drawOthersGun(scene, player);
      if (match.row(player.id)?.shielded) drawShield(scene, placeOf(player), SHIELD);
    }
    const { gear, time } = scene;
    const viewed = match.viewed();
    const charge = Math.min(
      gear ? 1 - gear.Reload / RELOAD.steps : (time - firedAt) / RELOAD.ms,
      1,
    );
    if (viewed && !viewed.dead && !viewed.away)
      drawOwnGun(scene, client.view(), viewed.color, charge);
    hud.showGun(charge, gear?.Dash === 0);
  });
}
