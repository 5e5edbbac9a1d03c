// What the player can rebind: running, jumping, and the buttons of a game's rules. Loaded on demand,
// for a game that has such buttons or a player who has rebound something.

import { held, withButton } from './bindings.js';
import { changeSettings, settings } from './settings.js';

/** @import {Button} from '../api.js' */
/** @import {Action, Actions} from './actions.js' */

/** @typedef {'key' | 'pad'} Kind The mouse's buttons count as keys. */

/** @typedef {Record<Kind, string[]>} Sources */

/**
 * @typedef {object} Control
 * @property {string} id What the player's choice is stored under.
 * @property {string} name
 * @property {Action} action
 * @property {Partial<Sources>} given As declared. A kind that is missing gets a free source.
 * @property {Sources} bound What presses it now.
 */

/** @type {Kind[]} */
export const KINDS = ['key', 'pad'];

/** By their numbers in the standard mapping. */
const PAD_NAMES = 'A B X Y LB RB LT RT Back Start LS RS Up Down Left Right Home'.split(' ');
const MOUSE_NAMES = ['Click', 'Middle click', 'Right click', 'Mouse 4', 'Mouse 5'];
const ARROWS = { ArrowUp: '↑', ArrowDown: '↓', ArrowLeft: '←', ArrowRight: '→' };

/** @param {string} name */
const padSourceOf = (name) => `Pad${PAD_NAMES.indexOf(name)}`;

/** @type {Sources} Those nearest the hands come first. */
const FREE = {
  key: [...'EQRFCXZVGBTH1234567890YUIJKLMP'].map((c) => (c <= '9' ? `Digit${c}` : `Key${c}`)),
  pad: ['X', 'Y', 'B', 'RB', 'LB', 'LT', 'RT', 'RS', 'Back'].map(padSourceOf),
};

/** @type {Map<string, string>} What is printed on the keys, if the browser tells. */
let layout = new Map();
/** @type {any} */ (globalThis.navigator)?.keyboard?.getLayoutMap().then(
  (/** @type {typeof layout} */ map) => (layout = map),
  () => {}, // A frame may not ask.
);

export class Keymap {
  /** @type {Control[]} The game's, and then ours. */
  controls;

  #actions;
  #movement;
  #game = '';
  /** @type {Button[] | undefined} */
  #buttons;
  /** @type {(() => void)[]} */
  #removers = [];
  /** @type {unknown[]} What the bindings were last worked out from. */
  #basis = [];

  /**
   * @param {Actions} actions
   * @param {Record<string, Action>} movement Ours, by name. They are among the actions already.
   */
  constructor(actions, movement) {
    this.#actions = actions;
    this.#movement = Object.entries(movement).map(([name, action]) => {
      const given = sourcesBy((kind) => action.sources.filter((each) => kindOf(each) === kind));
      return { id: name, name, action, given, bound: given };
    });
    this.controls = this.#movement;
  }

  /**
   * Follows the room's buttons, the player's choices and the actions of game.js. It is cheap
   * while none of those changes.
   * @param {Button[]} buttons
   */
  update(buttons) {
    if (buttons !== this.#buttons) this.#declare(buttons);
    const basis = [buttons, settings.bindings, this.#actions.all];
    if (basis.some((part, i) => part !== this.#basis[i])) this.#bind();
    this.#basis = basis;
  }

  /**
   * Makes a source the only one of its kind for a control. Another control loses it, and if that
   * leaves it with none, gets what this one had.
   * @param {Control} control
   * @param {Kind} kind
   * @param {string | null} source null leaves it with none.
   * @returns {Control | undefined} The one that lost the source.
   */
  rebind(control, kind, source) {
    const choices = { ...this.#choices(), [`${kind} ${control.id}`]: source ? [source] : [] };
    const loser = this.controls.find(
      (other) => other !== control && other.bound[kind].some((each) => each === source),
    );
    if (loser) {
      const rest = loser.bound[kind].filter((each) => each !== source);
      choices[`${kind} ${loser.id}`] = rest.length > 0 ? rest : control.bound[kind];
    }
    this.#store(choices);
    return loser;
  }

  reset() {
    this.#store(undefined);
  }

  /**
   * The action that keeps a source from the player: one of game.js, or a command of ours that is
   * in use and that the game has not taken it from.
   * @param {string} source
   */
  keeperOf(source) {
    const isGiven = this.controls.some(({ given }) => Object.values(given).flat().includes(source));
    return this.#actions.all.find((action) => {
      if (!action.sources.includes(source) || !action.during.includes('playing')) return false;
      if (action.name) return !this.controls.some((each) => each.action.declared === action.name);
      return action.bit === undefined && !isGiven && (action.button?.wanted?.() ?? true);
    });
  }

  /**
   * Says what the controls are bound to, for the hint.
   * @type {(kind: Kind, canSprint: boolean) => string[]}
   */
  phrases(kind, canSprint) {
    /** @param {Control} control */
    const first = ({ bound }) => (bound[kind][0] ? labelOf(bound[kind][0]) : '');
    const buttons = this.controls.filter((control) => control.action.declared && first(control));
    const [forward, back, left, right, jump, sprint] = this.#movement.map(first);
    const run = [forward, left, back, right].filter(Boolean);
    const together = run.join(run.every((label) => label.length === 1) ? '' : ', ');
    return [
      kind === 'key' && together ? `${together}: Run` : '',
      jump && `${jump}: Jump`,
      canSprint && sprint ? `${sprint}: Sprint` : '',
      ...buttons.map((control) => `${first(control)}: ${control.name}`),
    ].filter(Boolean);
  }

  /** @param {Button[]} buttons */
  #declare(buttons) {
    this.#buttons = buttons;
    for (const remove of this.#removers) remove();
    const trigger = buttons.find(
      ({ key, touch }) => touch !== '-' && words(key)?.includes('Mouse0'),
    );
    const declared = buttons.map((button) => controlOf(button, button === trigger));
    // Last first, since the newest action leads the row of touch buttons.
    this.#removers = declared.toReversed().map(({ action }) => this.#actions.add(action));
    this.controls = [...declared, ...this.#movement];
    // A site may have several games, each at an address of its own or each with its own buttons.
    const address = new URL('..', import.meta.url).pathname;
    this.#game = JSON.stringify([address, ...declared.map(({ name }) => name).sort()]);
  }

  /** Gives each source to one control: by the player's choice, else as declared, else if it is free. */
  #bind() {
    const choices = this.#choices();
    for (const kind of KINDS) {
      const usual = this.#defaults(kind);
      const chosen = this.controls.map(({ id }) => {
        const sources = choices[`${kind} ${id}`];
        return Array.isArray(sources) ? sources.filter((each) => kindOf(each) === kind) : null;
      });
      const claim = this.#claimer();
      const claimed = chosen.map((sources) => sources?.filter(claim));
      this.controls.forEach((control, i) => {
        control.bound = { ...control.bound, [kind]: claimed[i] ?? usual[i].filter(claim) };
      });
    }
    for (const { action, bound } of this.controls) {
      const ofTouch = action.sources.filter((source) => !kindOf(source));
      action.sources = [...bound.key, ...bound.pad, ...ofTouch];
    }
  }

  /**
   * Each control's sources, whatever the player has chosen, so that one choice moves no other.
   * @param {Kind} kind
   */
  #defaults(kind) {
    const claim = this.#claimer();
    const given = this.controls.map((control) => control.given[kind]?.filter(claim));
    return given.map((sources) => sources ?? [FREE[kind].find(claim) ?? []].flat());
  }

  /** Returns a test that each source passes once, unless an action keeps it. */
  #claimer() {
    const taken = new Set();
    return (/** @type {string} */ source) =>
      !taken.has(source) && !this.keeperOf(source) && Boolean(taken.add(source));
  }

  /** @returns {Record<string, unknown>} */
  #choices() {
    return Object(settings.bindings[this.#game]);
  }

  /** @param {object | undefined} choices */
  #store(choices) {
    changeSettings({ bindings: { ...settings.bindings, [this.#game]: choices } });
    this.#bind();
  }
}

/** @type {(button: Button, isTrigger: boolean) => Control} */
function controlOf({ bit, name, key, pad, touch }, isTrigger) {
  name = String(name);
  const plain = { ...held(bit, []), declared: name };
  const place = isTrigger ? 'fire' : 'row';
  return {
    id: `button ${name}`,
    name,
    action: touch === '-' ? plain : withButton(plain, { label: touch || name, place }),
    given: { key: words(key), pad: words(pad)?.map(padSourceOf) },
    bound: { key: [], pad: [] },
  };
}

/**
 * The items of a declaration's list, of which "-" has none. An empty one is not given at all.
 * @param {string} [list]
 */
function words(list) {
  return String(list ?? '')
    .match(/\S+/g)
    ?.filter((word) => word !== '-');
}

/** @type {(of: (kind: Kind) => string[]) => Sources} */
function sourcesBy(of) {
  return { key: of('key'), pad: of('pad') };
}

/**
 * Is undefined for what cannot be rebound, such as a touch button.
 * @type {(source: unknown) => Kind | undefined}
 */
function kindOf(source) {
  if (typeof source !== 'string' || !/^(?!Touch)[A-Z]\w+$/.test(source)) return undefined;
  return /^Pad\d+$/.test(source) ? 'pad' : 'key';
}

/**
 * What a player calls a key or a button.
 * @type {(source: string) => string}
 */
export function labelOf(source) {
  const [, device, number] = source.match(/^(Pad|Mouse)(\d+)$/) ?? [];
  if (device) return (device === 'Pad' ? PAD_NAMES : MOUSE_NAMES)[Number(number)] ?? source;
  if (source in ARROWS) return ARROWS[/** @type {keyof ARROWS} */ (source)];
  const printed = !source.startsWith('Digit') && layout.get(source)?.toUpperCase();
  return printed || source.replace(/^(?:Key|Digit)|Left$/, '').replace(/^(\w+)Right$/, 'Right $1');
}
