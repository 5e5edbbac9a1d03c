// What a touch screen shows: the stick and the buttons. input/touch.js follows the fingers.

import { append, css } from './dom.js';

/** @import {Action, Actions, TouchButton} from '../input/actions.js' */
/** @import {Place} from '../input/touch.js' */
/** @import {Overlay} from './overlay.js' */

const LAYER_CSS = css`
  .fps-touch {
    inset: 0;
    display: none;
  }
  :host([data-input='touch']:is([data-state='playing'], [data-state='watching'])) .fps-touch {
    display: block;
  }
  .fps-touch button,
  .fps-stick {
    box-sizing: border-box;
    border: 2px solid #fff6;
    border-radius: 999px;
    background: #0c0d1466;
  }
  .fps-touch button {
    min-width: 48px;
    max-width: 100%;
    height: 48px;
    padding: 0 14px;
    overflow: hidden;
    color: inherit;
    font: inherit;
    font-weight: 700;
    text-shadow: 0 1px 3px #000;
  }
  .fps-touch button[aria-pressed='true'] {
    background: #ff9d42b0;
  }

  /* On a narrow screen the tools need the bottom edge. */
  .fps-thumb {
    position: absolute;
    right: var(--safe-right);
    bottom: calc(var(--safe-bottom) + var(--fps-lift));
  }
  .fps-touch,
  .fps-hud {
    --fps-lift: 8px;
  }
  @container (width < 520px) {
    .fps-touch,
    .fps-hud {
      --fps-lift: 56px;
    }
  }
  .fps-thumb .fps-jump,
  .fps-thumb .fps-fire,
  .fps-row {
    position: absolute;
    max-width: none;
  }
  .fps-thumb .fps-jump {
    right: 0;
    bottom: 0;
    width: 68px;
    height: 68px;
    padding: 0;
  }
  .fps-thumb .fps-fire {
    right: 72px;
    bottom: 36px;
    width: 84px;
    height: 84px;
    padding: 0;
    border-color: #ff9d42c0;
  }
  .fps-row {
    right: 0;
    bottom: 128px;
    display: flex;
    flex-wrap: wrap-reverse;
    justify-content: flex-end;
    gap: 8px;
    width: 50cqw;
  }
  /* Many buttons are small and alike, so that they stay within a thumb's reach. */
  :host([data-state='playing']) .fps-row:has(:nth-child(4)) {
    gap: 4px;
    width: min(50cqw, 220px);
    font-size: 11px;
    line-height: 1.1;
    overflow-wrap: anywhere;
  }
  :host([data-state='playing']) .fps-row:has(:nth-child(4)) button {
    width: 52px;
    padding: 0;
  }
  :host([data-state='playing'][data-input='touch'])
    .fps-touch:has(.fps-row :nth-child(4))
    ~ .fps-hint:not([role]) {
    inset: auto 50% 50% var(--safe-left);
    margin: 0;
  }
  :host([data-state='watching']) .fps-row {
    bottom: 0;
    width: 90cqw;
  }
  @container (width >= 520px) {
    :host([data-state='watching']) .fps-row {
      width: calc(50cqw - 56px - var(--safe-right));
    }
  }

  .fps-stick {
    position: absolute;
    left: calc(var(--safe-left) + 72px);
    top: calc(100% - var(--safe-bottom) - var(--fps-lift) - 112px);
    width: 112px;
    height: 112px;
    margin: -56px;
    opacity: 0.55;
  }
  .fps-stick i {
    position: absolute;
    inset: 30px;
    border-radius: 50%;
    background: #fff9;
  }
  :host([data-state='watching']) .fps-stick {
    display: none;
  }

  /* The free area ends above the resting stick and the row, which grows with a game's buttons. */
  :host([data-input='touch']) .fps-hud {
    --fps-controls: max(168px, 128px + var(--fps-row, 0px));
    --free-bottom: calc(var(--safe-bottom) + var(--fps-lift) + var(--fps-controls) + 8px);
  }
  :host([data-input='touch'][data-state='watching']) .fps-hud {
    --fps-controls: max(48px, var(--fps-row, 0px));
  }
`;

export class TouchLayer {
  /** @type {Map<Action, HTMLButtonElement>} */
  #elements = new Map();
  #stick;
  #knob;
  #thumb;
  #row;

  /**
   * @param {Overlay} overlay
   * @param {AbortSignal} signal
   */
  constructor(overlay, signal) {
    overlay.style(LAYER_CSS);
    const layer = append(overlay.root, 'div', { className: 'fps-touch' });
    overlay.hud.after(layer); // under the notice
    this.#stick = append(layer, 'div', { className: 'fps-stick' });
    this.#knob = append(this.#stick, 'i');
    this.#thumb = append(layer, 'div', { className: 'fps-thumb' });
    this.#row = append(this.#thumb, 'div', { className: 'fps-row' });

    const observer = new ResizeObserver(([{ contentRect }]) => {
      overlay.hud.style.setProperty('--fps-row', `${contentRect.height}px`);
    });
    observer.observe(this.#row);
    signal.addEventListener('abort', () => observer.disconnect());
  }

  /** @param {Actions} actions */
  showButtons(actions) {
    const all = actions.available().filter(({ button }) => button && (button.wanted?.() ?? true));
    // A button of the rules has the place of our Fire, and stands for a namesake in game.js.
    const trigger = all.find(({ button }) => button?.place === 'fire');
    const wanted = all.filter((action) => {
      if (action.button?.place === 'fire') return action === trigger;
      return !action.name || !all.some(({ declared }) => declared === action.name);
    });
    for (const [action, element] of this.#elements) {
      if (wanted.includes(action)) continue;
      element.remove();
      this.#elements.delete(action);
    }
    for (const action of wanted) {
      const element = this.#elements.get(action) ?? this.#addButton(action);
      const pressed = String(actions.isDown(action));
      if (element.ariaPressed !== pressed) element.ariaPressed = pressed;
    }
  }

  /** @type {(target: EventTarget | null) => TouchButton | undefined} */
  buttonOf(target) {
    for (const [action, element] of this.#elements) if (element === target) return action.button;
    return undefined;
  }

  /** @type {(centre: Place, knob: Place) => void} */
  showStick(centre, knob) {
    Object.assign(this.#stick.style, { left: `${centre.x}px`, top: `${centre.y}px`, opacity: 1 });
    this.#knob.style.translate = `${knob.x}px ${knob.y}px`;
  }

  restStick() {
    this.#stick.removeAttribute('style');
    this.#knob.removeAttribute('style');
  }

  /** @param {Action} action */
  #addButton(action) {
    const { label, place } = /** @type {TouchButton} */ (action.button);
    const element = append(place === 'row' ? this.#row : this.#thumb, 'button', {
      textContent: label,
      tabIndex: -1,
    });
    if (place !== 'row') element.className = `fps-${place}`;
    this.#elements.set(action, element);
    return element;
  }
}
