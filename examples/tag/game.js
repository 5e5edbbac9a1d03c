import { Effects } from '../kit/effects.js';
import { element } from '../kit/hud.js';
import { addMatch } from '../kit/match.js';

/** @import {Client} from 'tinyfps' */

const BEAM_MS = 400;
/** @type {Record<string, string>} */
const OUTCOMES = { short: 'Too far: get within 8 m', safe: 'No tag-backs', miss: 'Missed' };

const CSS = `
  .status { font-size: clamp(16px, 5cqmin, 32px); font-weight: 800; line-height: 1.2 }
  .news { max-height: 25cqh; overflow: hidden; white-space: pre-wrap; overflow-wrap: anywhere }`;

/** @param {Client} client */
export default function (client) {
  const match = addMatch(client);
  const effects = new Effects(client);
  const [status, news] = [element('div', 'status'), element('div', 'news')];
  match.middle.prepend(status, news);
  client.style(CSS);

  let it = { id: -1, safe: -1, frozen: false };

  function words() {
    const name = client.players().find((p) => p.id === it.id)?.name;
    if (!name) return '';
    if (it.id !== client.id()) return `${name} is it`;
    return it.frozen ? 'You are it. Count to two…' : 'Touch someone, or fire to throw 8 m';
  }

  function show() {
    status.textContent = words();
    client.freeze((it.id === client.id() && it.frozen) || Boolean(match.row(client.id())?.dead));
  }

  /** @param {import('tinyfps').Message} m */
  function showThrow({ by, from: [x, y, z], to, outcome: how }) {
    effects.add(BEAM_MS, ({ beam }, age) =>
      beam([x, y - 0.3, z], to, '#ff4030', { alpha: 1 - age }),
    );
    if (by === client.view().id) match.announce(OUTCOMES[how] ?? 'Tagged!');
  }

  client.on('roster', show);
  client.on('fire', (aim) => client.send('throw', aim));
  client.on('message', (m) => {
    if (m.t === 'it') it = { id: m.id, safe: m.safe, frozen: m.frozen };
    if (m.t === 'news') news.textContent = m.text;
    if (m.t === 'throw') showThrow(m);
    show();
  });
  client.on('draw', ({ time, players, box }) => {
    const marks = { [it.safe]: '#7dff9a', [it.id]: it.frozen ? '#7fe0ff' : '#ff4030' };
    for (const { id, x, y, z } of players) {
      if (marks[id])
        box([x, y + 2.6, z], [0.3, 0.3, 0.3], marks[id], { yaw: time / 300, glow: true });
    }
  });
}
