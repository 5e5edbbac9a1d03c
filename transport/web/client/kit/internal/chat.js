// A field to type in, and what has been said.

import { element, nameOf } from '../hud.js';
import { onMessages } from '../messages.js';
import { button, isTouch, Lines } from './widgets.js';

/** @import {Binding, Client} from '../../api.js' */

/** As the host cuts a line. */
const MOST_CHARACTERS = 120;
/** The host drops a line that has none of these, and does not answer. */
const VISIBLE = /[^\s\p{Cc}\p{Default_Ignorable_Code_Point}\u2800\ufffc\u{1d159}]/u;

export class Chat {
  #client;
  #lines = new Lines('kit-said', { ms: 12000, most: 30 });
  #field = Object.assign(document.createElement('input'), {
    ariaLabel: 'Chat',
    placeholder: 'Say to everyone',
    enterKeyHint: 'send',
    autocomplete: 'off',
    dir: 'auto',
    maxLength: MOST_CHARACTERS,
  });
  #form = element(
    'div',
    'kit-form',
    this.#field,
    button('Send', () => this.#submit()),
  );
  #note = element('p', 'kit-note');
  /** @type {string[]} What has been sent, and the host has neither repeated nor refused. */
  #unanswered = [];

  element = element('div', 'kit-chat', this.#form, this.#note, this.#lines.element);

  /**
   * @param {Client} client
   * @param {Binding} binding
   */
  constructor(client, binding) {
    this.#client = client;
    this.#form.hidden = true;
    this.#note.role = 'status';
    this.#field.onkeydown = ({ key, isComposing }) => {
      if (key === 'Enter' && !isComposing) this.#submit();
    };
    this.#field.onblur = () => this.#close();

    onMessages(client, {
      'match.chat': ({ id = 0, name, color, text }) => {
        if (id === client.id()) this.#unanswered.shift();
        this.#lines.add(nameOf({ name, color }), ' ', element('bdi', '', text));
      },
      'match.hush': () => this.#giveBack(this.#unanswered.splice(0, 1), 'Not sent: too fast.'),
    });
    // A link can be dead for seconds before the client knows.
    client.on('close', () => {
      this.#giveBack(
        this.#unanswered.splice(0),
        'The connection was lost, so this may not have been sent.',
      );
    });
    if (client.replay) {
      client.on('open', () => this.#lines.clear()); // a seek
      return;
    }
    // A phone shows its keyboard only for a focus that comes as the finger lifts.
    client.action('chat', binding, (down) => down !== isTouch(client) && this.open());
  }

  open() {
    this.#form.hidden = false;
    if (this.#client.id() < 0) this.#note.textContent = this.#obstacle();
    this.#field.focus({ preventScroll: true });
  }

  /**
   * Sends a line, or leaves it in the field and says why.
   * @param {string} text
   */
  say(text) {
    this.#note.textContent = '';
    const isSent = this.#client.send('match.say', { text });
    if (isSent) this.#unanswered.push(text);
    else this.#giveBack([text], `Not sent. ${this.#obstacle()}`);
    return isSent;
  }

  #obstacle() {
    const { host } = /** @type {ShadowRoot} */ (this.element.getRootNode());
    return host.matches('[data-state=watching]')
      ? 'Take a seat to chat.'
      : 'You are not connected.';
  }

  #submit() {
    const text = this.#field.value.trim();
    this.#field.value = '';
    if (VISIBLE.test(text) && !this.say(text)) return;
    this.#client.focus();
    this.#close();
  }

  /** The field keeps its text for the next time. */
  #close() {
    this.#form.hidden = true;
    this.#note.textContent = '';
  }

  /**
   * Puts lines back in the field, ahead of whatever has been typed since.
   * @type {(texts: string[], why: string) => void}
   */
  #giveBack(texts, why) {
    if (texts.length === 0) return;
    const text = texts.join(' ');
    const field = this.#field;
    if (field.value !== text) field.value = `${text} ${field.value}`.trim();
    if (field.matches(':focus')) this.#note.textContent = why;
    else this.#lines.add(element('i', 'kit-note', why), ' ', element('bdi', '', text));
  }
}
