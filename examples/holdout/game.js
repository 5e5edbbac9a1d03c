/** @import {Client, Point} from 'tinyfps' */

const BEAM_MS = 200;

const CSS = `
  .kills { position: absolute; inset: var(--free-top) auto auto var(--free-left);
    font-size: clamp(16px, 5cqmin, 32px); font-weight: 800; text-shadow: 0 1px 4px #000 }`;

/** @param {Client} client */
export default function (client) {
  client.style(CSS);
  const kills = client.hud.appendChild(
    Object.assign(document.createElement('div'), { className: 'kills' }),
  );

  /** @type {Map<number, {from: Point, to: Point, color: string, at: number}>} Each player's last shot. */
  const shots = new Map();

  client.on('fire', (aim) => client.send('fire', aim));
  client.on('message', (m) => {
    if (m.t === 'score') kills.textContent = `Kills: ${m.kills}`;
    if (m.t !== 'shot') return;
    const [x, y, z] = m.from;
    const color = m.kill ? '#ff4030' : '#ffe9a0';
    shots.set(m.by, { from: [x, y - 0.3, z], to: m.to, color, at: performance.now() });
  });
  client.on('draw', ({ now, beam }) => {
    for (const { from, to, color, at } of shots.values()) {
      if (now - at < BEAM_MS) beam(from, to, color, { alpha: 1 - (now - at) / BEAM_MS });
    }
  });
}
