// The form for the player's settings. Loaded on demand.

import { changeSettings, RANGES, settings } from '../input/settings.js';
import { append, css } from './dom.js';

/** @import {Overlay} from './overlay.js' */

const PANEL_CSS = css`
  .fps-settings {
    inset: 0;
    z-index: 2;
    box-sizing: border-box;
    display: grid;
    width: min(340px, 94%);
    height: fit-content;
    max-height: 94%;
    margin: auto;
    padding: 8px 16px 16px;
    overflow: auto;
    border-radius: 10px;
    background: #0c0d14f0;
    pointer-events: auto;
    touch-action: pan-y;
  }
  .fps-settings label {
    display: grid;
    grid-template-columns: 6.5em minmax(0, 1fr) 2.6em;
    gap: 8px;
    align-items: center;
    min-height: 44px;
  }
  .fps-settings input {
    margin: 0;
    accent-color: #ff9d42;
  }
  .fps-settings [type='range'] {
    height: 44px;
  }
  .fps-settings [type='checkbox'] {
    width: 22px;
    height: 22px;
  }
  .fps-settings span:last-child {
    text-align: right;
    font-variant-numeric: tabular-nums;
  }
  .fps-settings button {
    margin-top: 8px;
  }
`;

export class SettingsPanel {
  #overlay;
  #panel;

  /** @param {Overlay} overlay */
  constructor(overlay) {
    overlay.style(PANEL_CSS);
    this.#overlay = overlay;
    this.#panel = append(overlay.root, 'div', {
      className: 'fps-settings',
      role: 'dialog',
      ariaLabel: 'Settings',
      hidden: true,
    });
    overlay.root.addEventListener('keydown', (event) => {
      if (/** @type {KeyboardEvent} */ (event).code === 'Escape') this.#close();
    });
    overlay.canvas.addEventListener('pointerdown', () => this.#close());
  }

  toggle() {
    if (this.#panel.hidden) this.#open();
    else this.#close();
  }

  /** Fills the form afresh, since another client of the page may have changed the settings. */
  #open() {
    const panel = this.#panel;
    panel.replaceChildren();
    const first = this.#addSlider('Sensitivity', 'sensitivity', (value) => `${value.toFixed(1)}×`);
    this.#addSlider('Field of view', 'fieldOfView', (value) => `${value}°`);
    const invert = append(this.#addRow('Invert look'), 'input', {
      type: 'checkbox',
      checked: settings.invertLook,
    });
    invert.onchange = () => changeSettings({ invertLook: invert.checked });
    append(panel, 'button', {
      className: 'fps-button',
      textContent: 'Done',
      onclick: () => this.#close(),
    });

    panel.hidden = false;
    if (this.#overlay.root.pointerLockElement) document.exitPointerLock();
    first.focus({ preventScroll: true });
  }

  #close() {
    if (this.#panel.hidden) return;
    this.#panel.hidden = true;
    this.#overlay.canvas.focus({ preventScroll: true });
  }

  /** @param {string} label */
  #addRow(label) {
    const row = append(this.#panel, 'label');
    append(row, 'span', { textContent: label });
    return row;
  }

  /** @type {(label: string, name: keyof RANGES, format: (value: number) => string) => HTMLElement} */
  #addSlider(label, name, format) {
    const row = this.#addRow(label);
    const slider = Object.assign(append(row, 'input', { type: 'range' }), RANGES[name]);
    slider.valueAsNumber = settings[name];
    const figure = append(row, 'span', { textContent: format(settings[name]) });
    slider.oninput = () => {
      changeSettings({ [name]: slider.valueAsNumber });
      figure.textContent = format(settings[name]);
    };
    return slider;
  }
}
