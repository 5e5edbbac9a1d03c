// The part of the settings in which a player chooses keys and buttons. Loaded on demand.

import { PAD } from '../input/bindings.js';
import { append, css } from './dom.js';

/** @import {Controls} from '../input/controls.js' */
/** @import {Control, Kind} from '../input/keymap.js' */
/** @import {Overlay} from './overlay.js' */

/** @typedef {typeof import('../input/keymap.js')} KeymapModule */

/** @typedef {{control: Control, kind: Kind, element: HTMLButtonElement}} Cell */

const HEADINGS = { key: 'Key or mouse', pad: 'Gamepad' };
const ADVICE = 'Select a key or button to change it.';
const PROMPTS = {
  key: 'Press a key or a mouse button. Escape cancels, and Backspace clears the binding.',
  pad: 'Press a gamepad button. Start or Escape cancels, and Backspace clears the binding.',
};

const BINDINGS_CSS = css`
  :host([data-input='touch']) .fps-rebinding {
    display: none;
  }
  .fps-binding {
    display: grid;
    grid-template-columns: 6.5em minmax(0, 3fr) minmax(0, 2fr);
    gap: 8px;
    align-items: center;
    margin-top: 6px;
    overflow-wrap: anywhere;
  }
  .fps-binding small {
    color: #bcbac4;
    text-align: center;
  }
  .fps-binding button {
    min-height: 30px;
    padding: 2px 4px;
    border: 1px solid #fff3;
    border-radius: 6px;
    background: #fff1;
    color: inherit;
    font: inherit;
  }
  .fps-binding [aria-pressed='true'] {
    background: #ff9d42;
    color: #1c0e04;
  }
  .fps-binding .fps-changed {
    border-color: #ffd24d;
    color: #ffd24d;
  }
  .fps-rebinding-note {
    min-height: 2.8em;
    margin: 0;
    color: #ffd24d;
    overflow-wrap: anywhere;
  }
`;

export class Rebinding {
  #controls;
  #keymap;
  #module;
  #table;
  #note;
  /** @type {Cell[]} */
  #cells = [];
  /** @type {Cell | undefined} The one that waits for a key or a button. */
  #waiting;
  /** @type {Control[] | undefined} Those that the table has. */
  #listed;
  /** Whether the press that is under way has been used, so that its later events must do nothing. */
  #pressIsSpent = false;

  /**
   * @param {{overlay: Overlay, controls: Controls}} parts
   * @param {KeymapModule} module
   * @param {{form: HTMLElement, footer: HTMLElement}} places The footer is always in view.
   * @param {AbortSignal} signal
   */
  constructor({ overlay, controls }, module, { form, footer }, signal) {
    overlay.style(BINDINGS_CSS);
    this.#controls = controls;
    this.#module = module;
    this.#keymap = controls.followKeymap(module);
    this.#table = append(form, 'div', { className: 'fps-rebinding' });
    this.#note = append(footer, 'p', {
      className: 'fps-rebinding fps-rebinding-note',
      role: 'status',
    });
    this.#listen(signal);
  }

  /** Shows the bindings as they are now, with no choice under way. */
  refresh() {
    this.#controls.followKeymap(this.#module);
    if (this.#listed !== this.#keymap.controls) this.#fillTable();
    this.#show(undefined, ADVICE);
  }

  /**
   * Takes a press of the gamepad if a cell waits, and says whether one did.
   * @param {string} source
   */
  takePad(source) {
    if (!this.#waiting) return false;
    if (this.#waiting.kind === 'pad' && source !== PAD.start) this.#choose(source);
    else this.refresh();
    return true;
  }

  get isWaiting() {
    return Boolean(this.#waiting);
  }

  #fillTable() {
    const { KINDS } = this.#module;
    const addRow = () => append(this.#table, 'div', { className: 'fps-binding' });
    this.#table.replaceChildren();
    const heading = addRow();
    append(heading, 'span');
    for (const kind of KINDS) append(heading, 'small', { textContent: HEADINGS[kind] });

    this.#listed = this.#keymap.controls;
    this.#cells = this.#listed.flatMap((control) => {
      const row = addRow();
      append(row, 'bdi', { textContent: control.name });
      return KINDS.map((kind) => {
        const cell = { control, kind, element: append(row, 'button') };
        cell.element.onclick = () => this.#show(cell, PROMPTS[kind]);
        return cell;
      });
    });

    const reset = append(addRow(), 'button', { textContent: 'Reset keys and buttons' });
    reset.style.gridColumn = '2 / -1';
    reset.onclick = () => {
      this.#keymap.reset();
      this.#show(undefined, 'The default keys and buttons are restored.');
    };
  }

  /** @type {(waiting: Cell | undefined, note: string, changed?: Cell) => void} */
  #show(waiting, note, changed) {
    this.#waiting = waiting;
    this.#note.textContent = note;
    for (const cell of this.#cells) {
      const { control, kind, element } = cell;
      const bound = this.#labelsOf(control, kind);
      element.textContent = cell === waiting ? 'Press…' : bound;
      element.ariaLabel = `${control.name}, ${HEADINGS[kind].toLowerCase()}: ${bound}`;
      element.ariaPressed = String(cell === waiting);
      element.classList.toggle('fps-changed', cell === changed);
    }
  }

  /** @type {(control: Control, kind: Kind) => string} */
  #labelsOf({ bound }, kind) {
    return bound[kind].map(this.#module.labelOf).join(', ') || 'none';
  }

  /** @param {string | null} source */
  #choose(source) {
    const { control, kind } = /** @type {Cell} */ (this.#waiting);
    const label = source && this.#module.labelOf(source);
    const keeper = source && this.#keymap.keeperOf(source);
    if (keeper) {
      const use = keeper.name ?? keeper.purpose ?? 'the game';
      this.#show(
        this.#waiting,
        `${label} is reserved for ${use}. Press another, or Escape to cancel.`,
      );
      return;
    }
    const loser = this.#keymap.rebind(control, kind, source);
    let note = `${control.name} is now ${this.#labelsOf(control, kind)}.`;
    if (loser) note += ` ${loser.name} is now ${this.#labelsOf(loser, kind)}.`;
    const changed = this.#cells.find((cell) => cell.control === loser && cell.kind === kind);
    this.#show(undefined, note, changed);
  }

  /**
   * Listens ahead of the dialog, so that the press which a cell waits for does nothing else.
   * @param {AbortSignal} signal
   */
  #listen(signal) {
    /** @type {<K extends keyof WindowEventMap>(name: K, listener: (event: WindowEventMap[K]) => void) => void} */
    const on = (name, listener) => addEventListener(name, listener, { signal, capture: true });
    /** @param {Event} event */
    const dropIfSpent = (event) => {
      if (!this.#pressIsSpent) return;
      event.preventDefault();
      event.stopPropagation();
    };
    on('keydown', (event) => {
      if (!event.repeat || this.#waiting) this.#pressIsSpent = this.isWaiting;
      dropIfSpent(event);
      if (this.#waiting && !event.repeat) this.#takeKey(event.code);
    });
    on('mousedown', (event) => {
      this.#pressIsSpent = this.isWaiting;
      dropIfSpent(event);
      // The second half of a double click on the cell is no choice.
      if (event.detail > 1 && event.button === 0) return;
      const isChoice = this.#waiting?.kind === 'key' && this.#controls.device !== 'touch';
      if (isChoice) this.#choose(`Mouse${event.button}`);
      else if (this.#waiting) this.refresh();
    });
    for (const name of /** @type {const} */ (['keyup', 'mouseup', 'auxclick', 'contextmenu'])) {
      on(name, (event) => this.#pressIsSpent && event.preventDefault());
    }
    on('click', (event) => event.detail > 0 && dropIfSpent(event));
  }

  /** @param {string} code */
  #takeKey(code) {
    // The system keeps the Meta keys, and a keyboard on a screen has no codes.
    const isUsable = code !== '' && !code.startsWith('Meta');
    if (code === 'Escape') this.refresh();
    else if (code === 'Backspace') this.#choose(null);
    else if (isUsable && this.#waiting?.kind === 'key') this.#choose(code);
  }
}
