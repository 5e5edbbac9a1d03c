// Fingers: one on the left runs, one on the right looks, and any may hold a button. Loaded on demand.

import { AT_REST, tiltOf } from './stick.js';

/** @import {Overlay} from '../ui/overlay.js' */
/** @import {TouchLayer} from '../ui/touch-layer.js' */
/** @import {Controls} from './controls.js' */

/** @typedef {{x: number, y: number}} Place In CSS pixels from the picture's top left. */

/** @typedef {{move(to: Place): void, lift(): void, source?: string}} Finger */

const STICK_PIXELS = 44; // from the centre to full tilt
const DEAD_ZONE = 0.15; // of that, so that a thumb can rest
const SPRINT_PIXELS = 70;
const RADIANS_A_PIXEL = 0.006;

export class Touch {
  /** @type {Map<number, Finger>} */
  #fingers = new Map();
  #stickIsHeld = false;
  #canvas;
  #controls;
  #layer;

  /**
   * @param {Overlay} overlay
   * @param {TouchLayer} layer
   * @param {Controls} controls
   * @param {AbortSignal} signal
   */
  constructor(overlay, layer, controls, signal) {
    this.#canvas = overlay.canvas;
    this.#controls = controls;
    this.#layer = layer;
    const options = { signal, capture: true };
    overlay.root.addEventListener(
      'pointerdown',
      (event) => this.#land(/** @type {PointerEvent} */ (event)),
      options,
    );
    // The rest go to the window, since a button may be removed from under its finger.
    addEventListener('pointermove', (event) => this.#move(event), options);
    addEventListener('pointerup', (event) => this.#lift(event.pointerId), options);
    addEventListener('pointercancel', (event) => this.#lift(event.pointerId), options);
  }

  /** Shows the buttons that would do something now. */
  update() {
    this.#layer.showButtons(this.#controls.actions);
  }

  liftAll() {
    for (const id of [...this.#fingers.keys()]) this.#lift(id);
  }

  /** @param {PointerEvent} event */
  #land(event) {
    const button = this.#layer.buttonOf(event.target);
    if (event.pointerType === 'mouse' || (!button && event.target !== this.#canvas)) return;
    event.preventDefault(); // or the browser would make mouse events of it
    this.#controls.focus.take();
    const place = this.#placeOf(event);
    const onTheLeft = place.x < this.#canvas.clientWidth / 2;

    let finger;
    if (button) finger = this.#buttonFinger(button.source, place);
    else if (!this.#controls.playing) finger = this.#buttonFinger('Tap', place);
    else if (onTheLeft && !this.#stickIsHeld) finger = this.#stickFinger(place);
    else finger = this.#lookFinger(place);
    this.#fingers.set(event.pointerId, finger);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    this.#fingers.get(event.pointerId)?.move(this.#placeOf(event));
  }

  /** @param {number} id */
  #lift(id) {
    const finger = this.#fingers.get(id);
    this.#fingers.delete(id);
    finger?.lift();
  }

  /**
   * The stick is centred wherever the thumb lands, since a player cannot feel for a fixed one.
   * @type {(centre: Place) => Finger}
   */
  #stickFinger(centre) {
    const { actions, sticks } = this.#controls;
    this.#stickIsHeld = true;
    this.#layer.showStick(centre, { x: 0, y: 0 });
    return {
      move: (to) => {
        const x = to.x - centre.x;
        const y = to.y - centre.y;
        const shrink = Math.min(1, STICK_PIXELS / Math.hypot(x, y));
        sticks.touch = tiltOf(x / STICK_PIXELS, y / STICK_PIXELS, DEAD_ZONE);
        if (Math.hypot(x, y) > SPRINT_PIXELS) actions.press('TouchSprint');
        else actions.release('TouchSprint');
        this.#layer.showStick(centre, { x: x * shrink, y: y * shrink });
      },
      lift: () => {
        this.#stickIsHeld = false;
        sticks.touch = AT_REST;
        actions.release('TouchSprint');
        this.#layer.restStick();
      },
    };
  }

  /** @type {(start: Place) => Finger} */
  #lookFinger(start) {
    let from = start;
    return {
      move: (to) => {
        this.#controls.look((to.x - from.x) * RADIANS_A_PIXEL, (to.y - from.y) * RADIANS_A_PIXEL);
        from = to;
      },
      lift() {},
    };
  }

  /**
   * A thumb on a button looks too, so that two thumbs can run, turn and fire at once.
   * @type {(source: string, start: Place) => Finger}
   */
  #buttonFinger(source, start) {
    const { actions } = this.#controls;
    actions.press(source);
    const lift = () => {
      const stillHeld = [...this.#fingers.values()].some((other) => other.source === source);
      if (!stillHeld) actions.release(source);
    };
    return { ...this.#lookFinger(start), source, lift };
  }

  /** @type {(event: PointerEvent) => Place} */
  #placeOf({ clientX, clientY }) {
    const { left, top } = this.#canvas.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }
}
