// Stands in for the stock package's dist/index.js: its API and nothing more, a
// module beside it, a <style> in its shadow root, and the stock join.
import { join } from './join.js';

export function tinyFps(container, { name, url }) {
  const root = container.attachShadow({ mode: 'open' }),
    listeners = { open: [], close: [], roster: [] };
  root.innerHTML = '<style>p { color: rgb(1, 2, 3) }</style><p id="stock"></p>';
  let players = [];
  const socket = new WebSocket(url);
  socket.onopen = () => socket.send(join(name));
  socket.onmessage = ({ data }) => {
    if (typeof data !== 'string') return;
    players = JSON.parse(data).players;
    root.querySelector('p').textContent = players.map((p) => p.name).join();
    for (const listener of listeners.roster) listener(players);
  };
  return {
    on: (event, listener) => listeners[event].push(listener),
    players: () => players,
    destroy: () => socket.close(),
  };
}
