// The scoreboard of docs/guides/browser.md, and a chat field that takes the keys and gives them back.

import chat from './chat.js';
import scoreboard from './scoreboard.js';

/** @param {import('tinyfps').Client} client */
export default function (client) {
  client.action('block', { key: 'KeyQ', pad: 6, touch: 'Block', bit: 64 });
  scoreboard(client);
  chat(client);
}
