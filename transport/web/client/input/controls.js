// Brings the devices together. Each presses sources in one Actions, and turns the camera by look.

import { report } from '../net/events.js';
import { SPRINT } from '../net/proto/input.js';
import { Actions } from './actions.js';
import { MOVEMENT, MOVEMENT_BITS, SPRINTING } from './bindings.js';
import { Focus } from './focus.js';
import { Gamepads, standardPads } from './gamepad.js';
import { listenToKeyboard } from './keyboard.js';
import { listenToMouse } from './mouse.js';
import { settings } from './settings.js';

/** @import {Core} from '../api.js' */
/** @import {Overlay} from '../ui/overlay.js' */

/** @typedef {'mouse' | 'touch' | 'pad'} Device The keyboard goes with the mouse. */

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

  #core;
  #overlay;
  #signal;
  #gamepads = new Gamepads(this);
  /** @type {import('./touch.js').Touch | undefined} */
  #touch;
  #touchIsLoading = false;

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
    this.#gamepads.read(pads.length > 0 && this.focus.hasKeys() ? pads : [], elapsed);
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
    if (device === 'touch') this.#loadTouch().catch(report);
  }

  #followDevice() {
    // A screen that is only also for touch shows no controls until it is touched, but has them ready.
    if (matchMedia('(pointer: coarse)').matches) this.use('touch');
    else if (navigator.maxTouchPoints > 0) this.#loadTouch().catch(report);
    this.#overlay.host.addEventListener(
      'pointerdown',
      ({ pointerType }) => this.use(pointerType === 'mouse' ? 'mouse' : 'touch'),
      { signal: this.#signal, capture: true },
    );
  }

  async #loadTouch() {
    if (this.#touchIsLoading) return;
    this.#touchIsLoading = true;
    try {
      const { Touch } = await import('./touch.js');
      this.#touch = new Touch(this.#overlay, this, this.#signal);
    } catch (error) {
      this.#touchIsLoading = false; // the next touch tries again
      throw error;
    }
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
