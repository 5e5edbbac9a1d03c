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

  /** @type {string[]} What has been sent, and that the host has neither repeated nor refused. */
  const unanswered = [];
  /** @param {string} words */
  const explain = (words) => addLine(lines, LINE_MS, element('i', '', words));

  /**
   * Puts text back in the field, ahead of whatever has been typed since.
   * @type {(texts: string[], why: string) => void}
   */
  function giveBack(texts, why) {
    if (texts.length === 0) return;
    field.value = [...texts, field.value].join(' ').trim();
    field.hidden = false;
    explain(why);
  }

  function send() {
    const text = field.value.trim();
    if (text && !client.send('chat', { text })) {
      explain(client.id() < 0 ? 'Not sent: take a seat to chat.' : 'Not sent: reconnecting.');
      return;
    }
    if (text) unanswered.push(text);
    field.value = '';
    client.focus();
  }

  /** @param {boolean} down */
  function open(down) {
    if (!down) return;
    if (client.id() < 0) {
      explain('Take a seat to chat.');
      return;
    }
    field.hidden = false;
    field.focus();
  }
  if (client.replay)
    client.on('open', () => lines.replaceChildren()); // after each seek
  else client.action('chat', { key: 'KeyT', touch: 'Chat' }, open);
  field.onkeydown = ({ key, isComposing }) => {
    if (key === 'Enter' && !isComposing) send();
  };
  field.onblur = () => (field.hidden = true); // its text waits for the next time

  client.on('message', ({ t, by, text }) => {
    if (t === 'hush') giveBack(unanswered.splice(0, 1), 'Too fast: that was not sent.');
    if (t !== 'chat') return;
    if (by.id === client.id()) unanswered.shift();
    addLine(lines, LINE_MS, nameOf(by), ' ', element('bdi', '', text));
  });
  // A link can be dead for seconds before the client knows.
  client.on('close', () => {
    giveBack(unanswered.splice(0), 'The link was lost, so that may not have been sent.');
  });
}
