/** @param {import('tinyfps').Client} client */
export default function (client) {
  const [status, news] = ['status', 'news'].map((className) =>
    client.hud.appendChild(Object.assign(document.createElement('div'), { className })),
  );
  client.style(`.status, .news { position: absolute; inset: 48px 0 auto; text-align: center; text-shadow: 0 1px 4px #000 }
    .status { font-size: 32px; font-weight: 800 }
    .news { top: 96px; white-space: pre-wrap }`);

  let it = -1,
    frozen = false;
  /** @type {{from: import('tinyfps').Point, to: import('tinyfps').Point, at: number} | undefined} */
  let thrown;

  function show() {
    const name = client.players().find((p) => p.id === it)?.name,
      mine = it === client.id();
    status.textContent = !name
      ? ''
      : !mine
        ? `${name} is it`
        : frozen
          ? 'You are it. Count to two…'
          : 'Touch someone, or click to throw 8 m';
    client.freeze(mine && frozen);
  }

  client.on('roster', show);
  client.on('fire', (aim) => client.send('throw', aim));
  client.on('message', (m) => {
    if (m.t === 'it') [it, frozen] = [m.id, m.frozen];
    if (m.t === 'news') news.textContent = m.text;
    if (m.t === 'throw')
      thrown = { from: [m.from[0], m.from[1] - 0.3, m.from[2]], to: m.to, at: performance.now() };
    show();
  });
  client.on('draw', ({ now, players, box, beam }) => {
    const p = players.find((p) => p.id === it);
    if (p)
      box([p.x, p.y + 2.6, p.z], [0.3, 0.3, 0.3], frozen ? '#7fe0ff' : '#ff4030', {
        yaw: now / 300,
        glow: true,
      });
    if (thrown && now - thrown.at < 400)
      beam(thrown.from, thrown.to, '#ff4030', { alpha: 1 - (now - thrown.at) / 400 });
  });
}
