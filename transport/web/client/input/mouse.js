import { listenForDrags } from './drag.js';

/** @import {Controls} from './controls.js' */

const RADIANS_A_PIXEL = 0.0022;

/**
 * A player's first click takes the mouse, and after that it looks and its buttons are sources. A
 * spectator has no use for the mouse, so there each click counts. Where the mouse cannot be taken,
 * a drag looks, and the left button counts only for a click.
 * @param {HTMLCanvasElement} canvas
 * @param {Controls} controls
 * @param {AbortSignal} signal
 */
export function listenToMouse(canvas, controls, signal) {
  const { actions, focus } = controls;
  const look = withoutSpikes((x, y) => controls.look(x * RADIANS_A_PIXEL, y * RADIANS_A_PIXEL));
  const wantsMouse = () => controls.playing && !focus.hasMouse;
  const wasDrag = listenForDrags(canvas, wantsMouse, (x, y) => controls.look(x, y), signal);
  let hasHadMouse = false;
  controls.dragsToLook = !canvas.requestPointerLock;

  /** @param {MouseEvent} event */
  function buttonDown(event) {
    event.preventDefault(); // or the click would undo any move of the focus by the action
    focus.take();
    const counts = !wantsMouse() || (controls.dragsToLook && event.button > 0);
    if (counts) actions.press(`Mouse${event.button}`);
  }

  /** @param {MouseEvent} event */
  function buttonUp(event) {
    const source = `Mouse${event.button}`;
    // The buttons at a mouse's side would leave the page.
    if (focus.hasMouse && actions.actionOf(source)) event.preventDefault();
    actions.release(source);
  }

  // Not on mousedown: Firefox refuses the lock until the press has brought the focus to the page.
  function click() {
    if (!wantsMouse() || controls.device === 'touch') return;
    if (controls.dragsToLook && !wasDrag()) {
      actions.press('Mouse0');
      actions.release('Mouse0');
    }
    canvas.requestPointerLock?.()?.catch(noteRefusal);
  }

  /** A browser that does allow the lock still refuses it just after Escape. */
  function noteRefusal() {
    controls.dragsToLook = !hasHadMouse;
  }

  function noteLock() {
    if (!focus.hasMouse) return;
    hasHadMouse = true;
    controls.dragsToLook = false;
  }

  /** @param {MouseEvent} event */
  function move(event) {
    if (focus.hasMouse) look(event.movementX, event.movementY, event.timeStamp);
  }

  const options = { signal, capture: true };
  canvas.addEventListener('mousedown', buttonDown, options);
  canvas.addEventListener('click', click, options);
  addEventListener('mouseup', buttonUp, options);
  addEventListener('mousemove', move, options);
  document.addEventListener('pointerlockerror', noteRefusal, options);
  document.addEventListener('pointerlockchange', noteLock, options);
}

/**
 * Under pointer lock some browsers report one huge move among small ones. A real flick lasts several
 * events, so a sudden large move waits for the next one to bear it out.
 * @param {(x: number, y: number) => void} move
 * @returns {(x: number, y: number, time: number) => void}
 */
export function withoutSpikes(move) {
  let lastSize = 0;
  let lastTime = 0;
  /** @type {{x: number, y: number, size: number} | null} */
  let suspect = null;

  return (x, y, time) => {
    const size = Math.hypot(x, y);
    const carriesOn = suspect && size > suspect.size / 10 && x * suspect.x + y * suspect.y > 0;
    if (suspect && carriesOn) {
      move(suspect.x, suspect.y);
      lastSize = suspect.size;
    }
    // A slow frame merges moves, so a long wait allows a larger one.
    const largest = Math.max(200, 10 * lastSize, 4 * Math.min(time - lastTime, 150));
    lastTime = time;
    suspect = size > largest ? { x, y, size } : null;
    if (suspect) return;
    lastSize = size;
    move(x, y);
  };
}
