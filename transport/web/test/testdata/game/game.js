/** @param {import('tinyfps').Client} client */
export default function (client) {
  const score = client.hud.appendChild(document.createElement('p'));
  score.className = 'score';
  client.style(`.score { position: absolute; margin: 0; font-size: 32px;
    left: var(--free-left); bottom: var(--free-bottom) }`);

  /** @type {{from: import('tinyfps').Point, to: import('tinyfps').Point, at: number}[]} */
  let shots = [];
  client.on('fire', (aim) => client.send('fire', aim));
  client.on('message', (m) => {
    if (m.t === 'shot') shots.push({ from: m.from, to: m.to, at: client.time() });
    if (m.t === 'score') score.textContent = m.points;
    if (m.t === 'died') client.hide(m.id);
  });
  client.on('respawn', ({ id }) => client.hide(id, false));
  client.on('draw', ({ time, beam }) => {
    shots = shots.filter((s) => time - s.at < 400);
    for (const s of shots) beam(s.from, s.to, '#6cf', { alpha: 1 - (time - s.at) / 400 });
  });
}
