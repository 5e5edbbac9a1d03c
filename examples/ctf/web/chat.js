// A line to type in, and what has been said.

import { addLine, element, nameOf } from './dom.js';

/** @import {Client} from 'tinyfps' */

const LINE_MS = 12000;

/** @type {(client: Client, root: HTMLElement) => void} */
export function addChat(client, root) {
  const lines = element('div', 'lines');
  lines.role = 'log';
  const field = Object.assign(document.createElement('input'), {
    ariaLabel: 'Chat',
    placeholder: 'Say to everyone',
    enterKeyHint: 'send',
    maxLength: 120,
    hidden: true,
  });
  root.append(element('div', 'chat', field, lines));

  /** @param {boolean} down */
  function open(down) {
    if (!down) return;
    if (client.id() < 0) {
      addLine(lines, LINE_MS, element('i', '', 'Take a seat to chat.'));
      return;
    }
    field.hidden = false;
    field.focus();
  }
  if (client.replay)
    client.on('open', () => lines.replaceChildren()); // after each seek
  else client.action('chat', { key: 'KeyT', touch: 'Chat' }, open);
  field.onkeydown = ({ key, isComposing }) => {
    if (key !== 'Enter' || isComposing) return;
    client.send('chat', { text: field.value });
    client.focus();
  };
  field.onblur = () => Object.assign(field, { value: '', hidden: true });

  client.on('message', ({ t, by, text }) => {
    if (t === 'chat') addLine(lines, LINE_MS, nameOf(by), ' ', element('bdi', '', text));
    if (t === 'hush') addLine(lines, LINE_MS, element('i', '', 'Too fast: that was not sent.'));
  });
}
