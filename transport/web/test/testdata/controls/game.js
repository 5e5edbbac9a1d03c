// The recipes of docs/controls.md.

import chat from './chat.js';
import scoreboard from './scoreboard.js';

/** @param {import('tinyfps').Client} client */
export default function (client) {
  client.action('sprint', { key: 'ShiftLeft', pad: 10, touch: 'Sprint', bit: 32 });
  scoreboard(client);
  chat(client);
}
