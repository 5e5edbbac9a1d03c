// The client's element: a shadow root with the canvas, and the text over it.

import { append } from './dom.js';
import { Hint } from './hint.js';
import { Notice, noticeFor, UNSUPPORTED } from './notice.js';
import { addRoster } from './roster.js';
import { OVERLAY_CSS } from './styles.js';
import { Tags } from './tags.js';

/** @import {Core} from '../api.js' */
/** @import {Parts} from './mount.js' */

export class Overlay {
  #core;
  #crosshair;
  #hint;
  #sizeIsChecked = false;

  /**
   * @param {HTMLElement} container
   * @param {Core} core
   * @param {AbortSignal} signal
   */
  constructor(container, core, signal) {
    this.#core = core;
    this.host = append(container, 'div');
    this.root = this.host.attachShadow({ mode: 'open', delegatesFocus: true });
    this.style(OVERLAY_CSS);
    signal.addEventListener('abort', () => this.host.remove());

    // From back to front.
    const { root } = this;
    this.canvas = append(root, 'canvas', { tabIndex: 0, ariaLabel: 'The game' });
    this.tags = new Tags(root, core);
    this.#crosshair = append(root, 'div', { className: 'crosshair', hidden: true });
    addRoster(root, core);
    this.hud = append(root, 'div', { className: 'fps-hud' });
    this.#hint = new Hint(root, this.hud, core);
    this.notice = new Notice(root);

    this.mark('state', 'connecting');
    this.notice.show(noticeFor(core, false));
  }

  /**
   * Adds a style sheet, and returns what removes it.
   * @param {string} css
   */
  style(css) {
    const { root } = this;
    const sheet = new CSSStyleSheet(); // unlike a <style>, allowed under a strict policy
    sheet.replaceSync(css);
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
    return () => {
      root.adoptedStyleSheets = root.adoptedStyleSheets.filter((other) => other !== sheet);
    };
  }

  /** @param {Parts} parts */
  update(parts) {
    const { controls, screen } = parts;
    const { state } = this.#core.status();
    this.#checkSize();
    this.mark('state', state);
    this.mark('input', controls.device);
    this.#crosshair.hidden = state !== 'playing';
    this.#hint.update(parts);
    this.notice.show(noticeFor(this.#core, screen.lost));
    const needsPointer = state === 'closed' || state === 'full'; // for the notice's button
    if (needsPointer && controls.focus.hasMouse) document.exitPointerLock();
  }

  showUnsupported() {
    this.mark('state', 'unsupported');
    this.notice.show(UNSUPPORTED);
  }

  /**
   * Sets an attribute that style sheets can select by.
   * @type {(name: string, value: string) => void}
   */
  mark(name, value) {
    if (this.host.dataset[name] !== value) this.host.dataset[name] = value;
  }

  /** Waits for the first frame, since a page may size its container after mounting. */
  #checkSize() {
    if (this.#sizeIsChecked) return;
    this.#sizeIsChecked = true;
    const { clientWidth: width, clientHeight: height } = this.host;
    if (width > 0 && height > 0) return;
    console.warn(`tinyFps: the client is ${width}×${height} pixels; give its container a size`);
  }
}
