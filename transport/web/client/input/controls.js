// Brings the devices together. Each presses sources in one Actions, and turns the camera by look.

import { onDemand } from '../net/demand.js';
import { SPRINT } from '../net/proto/input.js';
import { Actions } from './actions.js';
import { MOVEMENT, MOVEMENT_BITS, SPRINTING } from './bindings.js';
import { Focus } from './focus.js';
import { Gamepads, standardPads } from './gamepad.js';
import { listenToKeyboard } from './keyboard.js';
import { listenToMouse } from './mouse.js';
import { followOtherTabs, settings } from './settings.js';

/** @import {Core} from '../api.js' */
/** @import {Overlay} from '../ui/overlay.js' */

/** @typedef {'mouse' | 'touch' | 'pad'} Device The keyboard goes with the mouse. */

/** @type {() => typeof import('./touch.js') & typeof import('../ui/touch-layer.js') | undefined} */
const touchModules = onDemand(
  new URL('./touch.js', import.meta.url),
  new URL('../ui/touch-layer.js', import.meta.url),
);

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
  /**
   * What a gamepad presses instead of the game's actions, while a dialog is open. Nothing looks then.
   * @type {Actions | undefined}
   */
  menu;

  #core;
  #overlay;
  #signal;
  #gamepads = new Gamepads(this);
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
    for (const action of [...MOVEMENT, SPRINTING]) this.actions.add(action);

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
    const pads = standardPads();
    const padsAreOurs = pads.length > 0 && (this.menu || this.focus.hasKeys());
    this.#gamepads.read(padsAreOurs ? pads : [], elapsed);
    if (this.#mayBeTouched) this.#touch ??= this.#createTouch();
    this.#touch?.update();
  }

  /** The keys for the next input. */
  keys() {
    const sprint = this.canSprint && this.actions.isDown(SPRINTING) ? SPRINT : 0;
    const keys = this.actions.keys() | sprint;
    return this.frozen ? keys & ~MOVEMENT_BITS : keys;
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
    if (device === 'touch') this.#mayBeTouched = true;
  }

  #followDevice() {
    if (matchMedia('(pointer: coarse)').matches) this.use('touch');
    this.#overlay.host.addEventListener(
      'pointerdown',
      ({ pointerType }) => this.use(pointerType === 'mouse' ? 'mouse' : 'touch'),
      { signal: this.#signal, capture: true },
    );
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
