// Capture the flag in the browser: turns the rules' events and the server's messages into pictures and sounds.

import { addFlashes } from '../kit/hud.js';
import { addMatch } from '../kit/match.js';
import { onMessages } from '../kit/messages.js';
import { addSounds, toggleMute } from '../kit/sound.js';
import { addHud } from './hud.js';
import { drawLauncher, drawProps } from './props.js';
import { Rockets } from './rockets.js';
import { SOUNDS } from './sounds.js';

/** @import {Client, Point} from 'tinyfps' */

const LOW_HEALTH = 30;

/** @param {Client} client */
export default async function (client) {
  if (client.replay) client = (await import('./old-replays.js')).upgrade(client);
  const match = addMatch(client);
  const { hit, tint } = addFlashes(client);
  const [showHealth, showAmmo] = [match.gauge('health', LOW_HEALTH), match.gauge('rockets')];
  const play = addSounds(client, SOUNDS);
  addHud(client, match);
  client.action('mute', { key: 'KeyM', hint: 'sound' }, (down) => down && toggleMute());

  let vitals = { health: NaN, ammo: NaN };
  /** When the launcher in view last kicked. */
  let firedAt = -Infinity;
  /** An old replay has no events of the rules, so a new rocket stands for its launch. */
  let hasEvents = true;

  const rockets = new Rockets(client, (kind, at, label) => {
    if (kind === 'rocket' && !hasEvents) showLaunch(label.by, at);
    if (kind === 'blast') play('blast', { at });
    if (!label.hit || label.by !== client.view().id) return;
    hit();
    play('hit');
  });

  /** @type {(by: number, at: Point) => void} */
  function showLaunch(by, at) {
    if (by === client.view().id) firedAt = client.time();
    play('launch', { player: by, at });
  }

  /** @param {any} gear As rules/rules.go has it, or null for a spectator. */
  function showGear(gear) {
    const next = { health: gear ? Math.ceil(gear.Health) : undefined, ammo: gear?.Arms.Loaded[0] };
    showHealth(next.health);
    showAmmo(next.ammo);
    const { health = NaN, ammo = NaN } = next;
    if (health < vitals.health) tint();
    if (health > vitals.health || ammo > vitals.ammo) play('pickup');
    vitals = { health, ammo };
  }

  match.onChange(({ phase }, before) => phase !== before.phase && play('round'));
  client.on('event', ({ id, name, from }) => {
    if (name === 'fire') showLaunch(id, from);
    else if (name === 'click') play('empty', { player: id, at: from });
  });
  onMessages(client, {
    old: () => (hasEvents = false),
    'match.chat': () => play('chat'),
    frag({ by, victim }) {
      if (victim === client.view().id) play('death');
      else if (by === client.view().id) play('kill');
    },
    deed({ deed, team }) {
      const ours = team === match.viewed()?.team;
      if (deed === 'capture') play(ours ? 'conceded' : 'scored');
      else if (deed === 'take') play(ours ? 'alarm' : 'taken');
      else play('flag');
    },
  });

  client.on('draw', (scene) => {
    const view = client.view();
    const viewed = match.viewed();
    drawProps(scene, match, view.id);
    showGear(scene.gear);
    rockets.draw(scene, view, { by: view.id, team: viewed?.team ?? 0 });
    if (viewed && !viewed.dead) drawLauncher(scene, view, viewed.team, firedAt);
  });
}
