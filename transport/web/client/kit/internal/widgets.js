// What the scoreboard, the feed and chat share.

import { element, flash } from '../hud.js';

/** @import {Client} from '../../api.js' */
/** @import {Child} from '../hud.js' */

/** @param {Client} client */
export function isTouch({ hud }) {
  return /** @type {ShadowRoot} */ (hud.getRootNode()).host.matches('[data-input=touch]');
}

/**
 * A button that leaves the focus where it is, and so the soft keyboard too. It ignores the click of
 * a finger that was down before it appeared.
 * @type {(label: string, run: () => void) => HTMLElement}
 */
export function button(label, run) {
  const made = element('button', 'kit-button', label);
  let isPressed = false;
  made.onpointerdown = () => (isPressed = true);
  made.onmousedown = (event) => event.preventDefault();
  made.onclick = ({ detail }) => {
    if (isPressed || detail === 0) run();
    isPressed = false;
  };
  return made;
}

/** Lines of text, the newest first. Each is fresh for a while. */
export class Lines {
  #ms;
  #most;

  /**
   * @param {string} className
   * @param {{ms: number, most: number}} limits
   */
  constructor(className, { ms, most }) {
    this.element = element('div', `kit-lines ${className}`);
    this.element.role = 'log';
    this.#ms = ms;
    this.#most = most;
  }

  /** @param {Child[]} children */
  add(...children) {
    const line = element('div', 'kit-fresh', element('p', '', ...children));
    this.element.prepend(line);
    this.element.children[this.#most]?.remove();
    // A replay paces animations, as it could not a timer.
    flash(line, this.#ms).onfinish = () => line.classList.remove('kit-fresh');
    return line;
  }

  clear() {
    this.element.replaceChildren();
  }
}
