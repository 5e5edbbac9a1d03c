// Brings the devices together. Each presses sources in one Actions, and turns the camera by look.

import { onDemand } from '../net/demand.js';
import { SPRINT } from '../net/proto/input.js';
import { Actions } from './actions.js';
import { MOVEMENT_BITS, movementActions } from './bindings.js';
import { Focus } from './focus.js';
import { listenToKeyboard } from './keyboard.js';
import { listenToMouse } from './mouse.js';
import { followOtherTabs, settings } from './settings.js';
import { AT_REST } from './stick.js';

/** @import {Actor, Button, Core, Frame, Other} from '../api.js' */
/** @import {Overlay} from '../ui/overlay.js' */

/** @typedef {'mouse' | 'touch' | 'pad'} Device The keyboard goes with the mouse. */

/**
 * What a gamepad works instead of the game, while a dialog is open.
 * @typedef {Pick<Actions, 'press' | 'release'> & {tilt(right: number, back: number): void}} Menu
 */

/** @type {() => typeof import('./keymap.js') | undefined} */
const keymapModule = onDemand(new URL('./keymap.js', import.meta.url));

/** @type {() => typeof import('./gamepad.js') & typeof import('./rest.js') | undefined} */
const padModules = onDemand(
  new URL('./gamepad.js', import.meta.url),
  new URL('./rest.js', import.meta.url),
);

/** @type {() => typeof import('./touch.js') & typeof import('../ui/touch-layer.js') | undefined} */
const touchModules = onDemand(
  new URL('./touch.js', import.meta.url),
  new URL('../ui/touch-layer.js', import.meta.url),
);

/** The controls that act on a click. Those of the touch layer act on a press. */
const CLICKED = ':is(button, a, input, select, label):not(.fps-touch *)';

export class Controls {
  /**
   * The one that the player used last.
   * @type {Device}
   */
  device = 'mouse';
  /** Whether the game has stopped the player from running and jumping. */
  frozen = false;
  /** Whether the player's motion has a sprint. */
  canSprint = false;
  /** Whether the browser has no Pointer Lock, or refuses it. */
  dragsToLook = false;
  /** @type {Menu | undefined} */
  menu;
  /** Where each device's stick is. */
  sticks = { pad: AT_REST, touch: AT_REST };
  /** @type {import('./keymap.js').Keymap | undefined} Until it is needed, the defaults stand. */
  keymap;

  #core;
  #overlay;
  #signal;
  #movement = movementActions();
  /** @type {Button[]} Those of the room's rules. */
  #buttons = [];
  /** @type {import('./gamepad.js').Gamepads | undefined} */
  #gamepads;
  /** @type {import('./touch.js').Touch | undefined} */
  #touch;
  /** A screen that is only also for touch shows no controls until it is touched, but has them ready. */
  #mayBeTouched = navigator.maxTouchPoints > 0;

  /**
   * @param {Overlay} overlay
   * @param {Core} core
   * @param {AbortSignal} signal
   */
  constructor(overlay, core, signal) {
    this.#core = core;
    this.#overlay = overlay;
    this.#signal = signal;
    this.focus = new Focus(overlay.canvas, overlay.root, signal);
    this.actions = new Actions(() => core.status().state);
    for (const action of Object.values(this.#movement)) this.actions.add(action);
    core.on('buttons', () => (this.#buttons = core.buttons()));

    listenToKeyboard(this, signal);
    listenToMouse(overlay.canvas, this, signal);
    followOtherTabs(signal);
    this.#followDevice();
    this.#releaseWhenBlind();
  }

  get playing() {
    return this.#core.status().state === 'playing';
  }

  /**
   * Call this once a frame, for the devices that have no events of their own.
   * @param {number} elapsed
   */
  poll(elapsed) {
    const needsKeymap = this.#buttons.length > 0 || Object.keys(settings.bindings).length > 0;
    const module = (needsKeymap || this.keymap) && keymapModule();
    if (module) this.followKeymap(module);

    const pads = standardPads();
    const padsAreOurs =
      pads.length > 0 && document.hasFocus() && (this.menu || this.focus.hasKeys());
    const modules = pads.length > 0 && padModules();
    if (modules) this.#gamepads ??= new modules.Gamepads(this, modules.RestingAxes);
    this.#gamepads?.read(padsAreOurs ? pads : [], elapsed);
    if (this.#mayBeTouched) this.#touch ??= this.#createTouch();
    this.#touch?.update();
  }

  /**
   * Brings the bindings up to date.
   * @param {typeof import('./keymap.js')} module
   */
  followKeymap({ Keymap }) {
    this.keymap ??= new Keymap(this.actions, this.#movement);
    this.keymap.update(this.#buttons);
    return this.keymap;
  }

  /**
   * Has the core take the steps that are due, with what is held.
   * @type {(now: number, shown: {targets: Other[], actors: Actor[]}) => Frame}
   */
  step(now, { targets, actors }) {
    const { actions, frozen, sticks } = this;
    const pressed = actions.keys();
    const sprint = this.canSprint && actions.isDown(this.#movement.Sprint) ? SPRINT : 0;
    const keys = (pressed | sprint) & ~(frozen ? MOVEMENT_BITS : 0);
    const stick = sticks.touch === AT_REST ? sticks.pad : sticks.touch;
    this.#core.stick(...(frozen ? AT_REST : stick));

    const frame = this.#core.update(keys >>> 0, now, targets, actors);
    this.canSprint = Boolean(frame.motion?.sprint);
    if (frame.steps > 0) actions.noteSent(pressed);
    if (!frame.self) actions.forgetTaps();
    return frame;
  }

  /**
   * Turns the camera at once, without waiting for a step or a frame.
   * @param {number} right In radians, before the player's settings.
   * @param {number} down
   */
  look(right, down) {
    if (!this.playing) return;
    const { sensitivity, invertLook } = settings;
    this.#core.turn(-right * sensitivity, (invertLook ? down : -down) * sensitivity);
  }

  /** @param {Device} device */
  use(device) {
    this.device = device;
    this.#overlay.mark('input', device); // now, for the listener of the press that changed it
    if (device === 'touch') this.#mayBeTouched = true;
  }

  #followDevice() {
    if (matchMedia('(pointer: coarse)').matches) this.use('touch');
    const { root } = this.#overlay;
    const options = { signal: this.#signal, capture: true };
    /** @type {Device | undefined} */
    let awaitingClick;
    // Each device has its own layout, so a change now would move a control from under the press.
    /** @param {Event} event */
    const press = (event) => {
      const { pointerType, target } = /** @type {PointerEvent} */ (event);
      const device = pointerType === 'mouse' ? 'mouse' : 'touch';
      awaitingClick = /** @type {Element} */ (target).closest(CLICKED) ? device : undefined;
      if (!awaitingClick) this.use(device);
    };
    const click = () => {
      if (awaitingClick) this.use(awaitingClick);
      awaitingClick = undefined;
    };
    root.addEventListener('pointerdown', press, options);
    root.addEventListener('click', click, options);
  }

  /** Undefined for the frames that its code takes to arrive. */
  #createTouch() {
    const modules = touchModules();
    if (!modules) return undefined;
    const layer = new modules.TouchLayer(this.#overlay, this.#signal);
    return new modules.Touch(this.#overlay, layer, this, this.#signal);
  }

  /** Lets go of everything whenever a key could go up without the page hearing of it. */
  #releaseWhenBlind() {
    const { canvas, host } = this.#overlay;
    const options = { signal: this.#signal };
    const release = () => {
      this.#touch?.liftAll();
      this.sticks.pad = AT_REST; // A hidden tab has no frames in which to read it.
      this.actions.releaseAll();
    };
    canvas.addEventListener('blur', release, options);
    for (const name of ['blur', 'dragstart', 'pagehide']) addEventListener(name, release, options);
    document.addEventListener('visibilitychange', release, options);
    document.addEventListener('pointerlockchange', () => this.focus.hasMouse || release(), options);

    // A menu swallows keys. Over the picture there is none: a long touch or a right click is play.
    /** @param {MouseEvent} event */
    const menu = (event) => {
      const [target] = event.composedPath();
      const inPlay = target === canvas || (this.device === 'touch' && this.focus.hasKeys());
      if (inPlay && event.composedPath().includes(host)) event.preventDefault();
      else release();
    };
    addEventListener('contextmenu', menu, { ...options, capture: true });
  }
}

/** The pads whose buttons are where we expect them. */
function standardPads() {
  try {
    const pads = [...navigator.getGamepads()].filter((pad) => pad !== null);
    return pads.filter((pad) => pad.mapping === 'standard');
  } catch {
    return []; // over plain http, or in a frame that may not have them
  }
}
