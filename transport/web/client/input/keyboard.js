// Keys go by position (event.code), so W A S D is Z Q S D on a French keyboard.

/** @import {Controls} from './controls.js' */

/** A key that was repeating and has stopped for this long went up where the page could not see. */
const REPEAT_GAP_MS = 1200;

/**
 * Listens on the window, since a key may go up after the focus has moved.
 * @param {Controls} controls
 * @param {AbortSignal} signal
 */
export function listenToKeyboard(controls, signal) {
  const { actions, focus } = controls;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let repeatWatch;
  let lastCode = '';

  /** @param {KeyboardEvent} event */
  function keyDown(event) {
    const { code } = event;
    clearTimeout(repeatWatch); // any other key ends the repeating
    if (event.metaKey) actions.releaseAll(); // macOS sends no keyup while it is held
    const isOurs = !isForBrowser(event) && focus.claim();
    lastCode = code;
    if (!isOurs) return;
    controls.use('mouse');
    const action = actions.actionOf(code);
    // Any letter could start Firefox's find-as-you-type, which takes the focus and the mouse.
    const types = event.key.length === 1;
    if (action || types || (focus.hasMouse && !/^F\d/.test(code))) event.preventDefault();

    // A repeat takes up running again after a loss of focus, but sets nothing off a second time.
    if (!event.repeat || action?.bit) actions.press(code);
    if (event.repeat) repeatWatch = setTimeout(() => actions.release(code), REPEAT_GAP_MS);
  }

  /** @param {KeyboardEvent} event */
  function keyUp(event) {
    clearTimeout(repeatWatch);
    actions.release(event.code);
  }

  /**
   * Shortcuts are the browser's, unless the game has bound their modifier.
   * @param {KeyboardEvent} event
   */
  function isForBrowser({ code, metaKey, ctrlKey, altKey, shiftKey }) {
    /** @param {string} modifier */
    const isBound = (modifier) =>
      actions.actionOf(`${modifier}Left`) ?? actions.actionOf(`${modifier}Right`);
    if (metaKey || (ctrlKey && !isBound('Control')) || (altKey && !isBound('Alt'))) return true;
    return code === 'Tab' && tabLeaves(shiftKey);
  }

  /**
   * While the mouse is free there must be a way out of the game by keyboard. Someone who cannot take
   * the mouse, such as a spectator, still has a game's Tab, and leaves by Shift+Tab, or Escape and Tab.
   * @param {boolean} shifted
   */
  function tabLeaves(shifted) {
    if (focus.hasMouse) return false;
    const canTakeMouse = controls.playing && !controls.dragsToLook;
    return canTakeMouse || shifted || lastCode === 'Escape' || !actions.actionOf('Tab');
  }

  addEventListener('keydown', keyDown, { signal, capture: true });
  addEventListener('keyup', keyUp, { signal, capture: true });
}
