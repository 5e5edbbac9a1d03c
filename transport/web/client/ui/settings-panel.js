// The dialog for the player's settings. Loaded on demand.

import { Actions, ALWAYS, command } from '../input/actions.js';
import { PAD } from '../input/bindings.js';
import { changeSettings, inUse, RANGES, settings } from '../input/settings.js';
import { append, css } from './dom.js';

/** @import {PanelParts} from './panels.js' */

// A direction that is held on a gamepad repeats, as a key does.
const FIRST_REPEAT_MS = 400;
const REPEAT_MS = 80;

/** A stick that is tilted further than this holds a direction. */
const LEAST_TILT = 0.5;

const PANEL_CSS = css`
  .fps-settings {
    position: fixed;
    box-sizing: border-box;
    width: min(380px, 94%);
    max-width: none;
    max-height: none;
    padding: 0;
    border: 0;
    border-radius: 10px;
    background: #0c0d14f0;
    color: inherit;
    color-scheme: dark;
    pointer-events: auto;
  }
  .fps-settings::backdrop {
    background: #0004;
  }
  .fps-settings > div {
    box-sizing: border-box;
    display: grid;
    max-height: 94dvh;
    grid-template-rows: minmax(0, 1fr) auto;
  }
  .fps-settings section {
    padding: 8px 16px;
    overflow: auto;
    scroll-padding: 40px;
    touch-action: pan-y;
  }
  .fps-settings footer {
    display: grid;
    gap: 8px;
    padding: 8px 16px 16px;
    border-top: 1px solid #fff2;
  }
  :host([data-input='pad']) .fps-settings :focus,
  .fps-settings :focus-visible {
    outline: 2px solid #f2f0ec;
    outline-offset: 2px;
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
  .fps-settings label span:last-child {
    text-align: right;
    font-variant-numeric: tabular-nums;
  }
`;

export default class SettingsPanel {
  #controls;
  #dialog;
  #form;
  #rebinding;
  /** What a gamepad does here. */
  #padActions = this.#createPadActions();
  /** @type {(() => void)[]} Each brings one field up to date. */
  #refreshers = [];

  /**
   * @param {PanelParts} parts
   * @param {AbortSignal} signal
   * @param {typeof import('./rebinding.js')} rebindingModule
   * @param {typeof import('../input/keymap.js')} keymapModule
   */
  constructor(parts, signal, { Rebinding }, keymapModule) {
    const { overlay, controls, playback } = parts;
    overlay.style(PANEL_CSS);
    this.#controls = controls;
    const dialog = append(overlay.root, 'dialog', {
      className: 'fps-settings',
      ariaLabel: 'Settings',
    });
    this.#dialog = dialog;
    const frame = append(dialog, 'div');
    const form = (this.#form = append(frame, 'section'));
    const footer = append(frame, 'footer');
    this.#addFields();
    this.#rebinding = playback
      ? null
      : new Rebinding(parts, keymapModule, { form, footer }, signal);
    append(footer, 'button', {
      className: 'fps-button',
      textContent: 'Done',
      onclick: () => this.#close(),
    });

    dialog.onkeydown = (event) => this.#onKey(event);
    dialog.oncancel = () => this.#close(); // Escape, or a phone's Back
    // The frame fills the dialog, so a press on the dialog itself is one on its backdrop.
    let pressedOutside = false;
    dialog.addEventListener('pointerdown', ({ target }) => (pressedOutside = target === dialog));
    dialog.addEventListener('click', ({ target }) => {
      if (pressedOutside && target === dialog) this.#close();
    });
    addEventListener('storage', () => this.#refresh(), { signal });
    signal.addEventListener('abort', () => this.#padActions.releaseAll());
  }

  toggle() {
    if (this.#dialog.open) this.#close();
    else this.#open();
  }

  #open() {
    this.#refresh();
    this.#controls.actions.releaseAll();
    this.#controls.menu = this.#menu();
    if (this.#controls.focus.hasMouse) document.exitPointerLock();
    this.#dialog.showModal();
    this.#fields()[0].focus(); // Firefox would give it to the form, if that scrolls
  }

  #close() {
    this.#rebinding?.refresh(); // which ends any wait for a key
    this.#padActions.releaseAll();
    this.#controls.menu = undefined;
    this.#dialog.close();
    this.#controls.focus.take();
  }

  #refresh() {
    for (const refresh of this.#refreshers) refresh();
    this.#rebinding?.refresh();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.code === 'ArrowUp') this.#changeRow(-1);
    else if (event.code === 'ArrowDown') this.#changeRow(1);
    else if (event.code === 'ArrowLeft') this.#slide(-1);
    else if (event.code === 'ArrowRight') this.#slide(1);
    else if (event.code === 'Tab') this.#moveFocus(event.shiftKey ? -1 : 1);
    else if (event.code !== 'KeyO') return;
    else if (!event.repeat) this.#close();
    event.preventDefault();
  }

  /** @returns {import('../input/controls.js').Menu} */
  #menu() {
    const actions = this.#padActions;
    return {
      press: (source) => void (this.#rebinding?.takePad(source) || actions.press(source)),
      release: (source) => actions.release(source),
      tilt: (right, back) => {
        const least = Math.max(Math.abs(right), Math.abs(back), LEAST_TILT);
        const toward = { PadForward: -back, PadBack: back, PadLeft: -right, PadRight: right };
        for (const [source, part] of Object.entries(toward)) {
          if (part >= least && !this.#rebinding?.isWaiting) actions.press(source);
          else actions.release(source);
        }
      },
    };
  }

  #createPadActions() {
    const actions = new Actions(() => 'playing');
    /** @type {(sources: string[], run: () => void) => void} */
    const repeat = (sources, run) =>
      void actions.add({ during: ALWAYS, sources, listener: repeating(run) });
    repeat([PAD.up, 'PadForward'], () => this.#changeRow(-1));
    repeat([PAD.down, 'PadBack'], () => this.#changeRow(1));
    repeat([PAD.left, 'PadLeft'], () => this.#slide(-1));
    repeat([PAD.right, 'PadRight'], () => this.#slide(1));
    actions.add(command(ALWAYS, [PAD.a], () => this.#focused()?.click()));
    actions.add(command(ALWAYS, [PAD.b, PAD.start], () => this.#close()));
    return actions;
  }

  #fields() {
    const all = /** @type {NodeListOf<HTMLElement>} */ (
      this.#dialog.querySelectorAll('input, button')
    );
    return [...all].filter((field) => field.offsetParent);
  }

  #focused() {
    const { activeElement } = /** @type {ShadowRoot} */ (this.#dialog.getRootNode());
    return this.#fields().find((field) => field === activeElement);
  }

  /** @param {1 | -1} by */
  #moveFocus(by) {
    const fields = this.#fields();
    const focused = this.#focused();
    fields.at(focused ? (fields.indexOf(focused) + by) % fields.length : 0)?.focus();
  }

  /**
   * Keeps to the column, where the next row has it.
   * @param {1 | -1} by
   */
  #changeRow(by) {
    const fields = this.#fields();
    const rows = [...new Set(fields.map((field) => field.parentElement))].map((row) =>
      fields.filter((field) => field.parentElement === row),
    );
    const focused = this.#focused();
    const from = rows.findIndex((row) => row.some((field) => field === focused));
    const to = rows.at(focused ? (from + by) % rows.length : 0);
    (to?.[focused ? rows[from].indexOf(focused) : 0] ?? to?.[0])?.focus();
  }

  /**
   * Moves a slider, or along a row of buttons.
   * @param {1 | -1} steps
   */
  #slide(steps) {
    const field = this.#focused();
    const beside = steps > 0 ? field?.nextElementSibling : field?.previousElementSibling;
    if (beside instanceof HTMLButtonElement) beside.focus();
    if (!(field instanceof HTMLInputElement) || field.type !== 'range') return;
    field.stepUp(steps);
    field.dispatchEvent(new Event('input'));
  }

  #addFields() {
    const sound = [
      this.#addSlider('Volume', 'volume', percent),
      this.#addCheckbox('Mute', 'muted'),
    ];
    this.#refreshers.push(() => sound.forEach((row) => (row.hidden = !inUse.sound)));
    this.#addSlider('Sensitivity', 'sensitivity', (value) => `${value.toFixed(1)}×`);
    this.#addSlider('Field of view', 'fieldOfView', (value) => `${value}°`);
    this.#addSlider('Gamepad dead zone', 'deadZone', percent);
    this.#addCheckbox('Invert look', 'invertLook');
  }

  /** @type {(label: string, name: 'invertLook' | 'muted') => HTMLElement} */
  #addCheckbox(label, name) {
    const row = this.#addRow(label);
    const box = append(row, 'input', { type: 'checkbox' });
    box.onchange = () => changeSettings({ [name]: box.checked });
    this.#refreshers.push(() => (box.checked = settings[name]));
    return row;
  }

  /** @param {string} label */
  #addRow(label) {
    const row = append(this.#form, 'label');
    append(row, 'span', { textContent: label });
    return row;
  }

  /** @type {(label: string, name: keyof RANGES, format: (value: number) => string) => HTMLElement} */
  #addSlider(label, name, format) {
    const row = this.#addRow(label);
    const slider = Object.assign(append(row, 'input', { type: 'range' }), RANGES[name]);
    const figure = append(row, 'span');
    function refresh() {
      slider.valueAsNumber = settings[name];
      figure.textContent = format(settings[name]);
    }
    slider.oninput = () => {
      changeSettings({ [name]: slider.valueAsNumber });
      refresh();
    };
    this.#refreshers.push(refresh);
    return row;
  }
}

/** @param {number} share */
function percent(share) {
  return `${Math.round(share * 100)}%`;
}

/**
 * An action's listener, which runs something at once and then again for as long as it is down.
 * @type {(run: () => void) => (down: boolean) => void}
 */
function repeating(run) {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  /** @param {number} ms */
  function runAndWait(ms) {
    run();
    timer = setTimeout(() => runAndWait(REPEAT_MS), ms);
  }
  return (down) => (down ? runAndWait(FIRST_REPEAT_MS) : clearTimeout(timer));
}
