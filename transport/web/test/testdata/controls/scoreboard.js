/** @param {import('tinyfps').Client} client */
export default function (client) {
  const board = client.hud.appendChild(document.createElement('pre'));
  Object.assign(board, { className: 'scores', hidden: true });
  client.style('.scores { position: absolute; inset: 20%; padding: 1em; background: #000c }');

  client.on('roster', (players) => (board.textContent = players.map((p) => p.name).join('\n')));
  client.action('scores', { key: 'Tab', pad: 8, touch: 'Scores' }, (down) => {
    board.hidden = !down;
  });
}
