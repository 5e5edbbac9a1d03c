// Keyboard, mouse and aim.

import { BACK, FORWARD, JUMP, LEFT, RIGHT } from '../net/proto/input.js';
import { add, axes, dot } from '../render/vec.js';

/** @import {Aim, View} from '../api.js' */
/** @import {Drawn} from '../types.js' */

/** @type {Record<string, number>} */
const KEYS = {
  KeyW: FORWARD,
  KeyS: BACK,
  KeyA: LEFT,
  KeyD: RIGHT,
  Space: JUMP,
  ArrowUp: FORWARD,
  ArrowDown: BACK,
  ArrowLeft: LEFT,
  ArrowRight: RIGHT,
};
const RADIANS_A_PIXEL = 0.0022;
const MOST_SEEN = 32; // keeps a shot well under the host's limit on a message

/**
 * What the host needs to rewind a shot: the players nearest its line, as drawn.
 * @param {View} view
 * @param {Drawn[]} players
 * @returns {Aim}
 */
export function aim({ eye, yaw, pitch }, players) {
  const back = axes(yaw, pitch)[2];
  const seen = players
    .map((p) => {
      const to = add([p.x, p.y + 0.9, p.z], eye, -1);
      return { p, miss: dot(to, to) - Math.min(dot(to, back), 0) ** 2 };
    })
    .sort((a, b) => a.miss - b.miss)
    .slice(0, MOST_SEEN);
  return {
    yaw,
    pitch,
    seen: seen.map(({ p: { id, from, to, frac, back: steps } }) => ({
      id,
      from,
      to,
      frac: Math.round(frac * 1e4) / 1e4,
      ...(steps ? { back: Math.round(steps * 100) / 100 } : {}),
    })),
  };
}

/**
 * Under pointer lock some browsers report one huge move among small ones. A real
 * flick lasts several events, so a sudden large move waits for the next one.
 * @param {(dx: number, dy: number) => void} move
 * @returns {(dx: number, dy: number, time: number) => void}
 */
export function withoutSpikes(move) {
  let last = 0,
    lastTime = 0,
    held = 0,
    heldX = 0,
    heldY = 0;
  return (dx, dy, time) => {
    const size = Math.hypot(dx, dy);
    if (held && size > held / 10 && dx * heldX + dy * heldY > 0) {
      move(heldX, heldY);
      last = held;
    }
    // A slow frame merges moves, so a long wait allows a larger one.
    held = size > Math.max(200, 10 * last, 4 * Math.min(time - lastTime, 150)) ? size : 0;
    [heldX, heldY, lastTime] = [dx, dy, time];
    if (held) return;
    last = size;
    move(dx, dy);
  };
}

/**
 * Listens on the canvas alone, so that the rest of the page keeps its keys.
 * @param {HTMLCanvasElement} canvas
 * @param {AbortSignal} signal
 * @param {{playing(): boolean, turn(yaw: number, pitch: number): void, press(code: string): void}} to
 *   press gets each key's code, and "Click".
 */
export function listen(canvas, signal, to) {
  /** @type {Set<string>} */
  const down = new Set();
  let tapped = 0; // pressed since the last step, so that a short tap still counts
  const locked = () =>
    /** @type {ShadowRoot} */ (canvas.getRootNode()).pointerLockElement === canvas;
  const look = withoutSpikes((dx, dy) => to.turn(-dx * RADIANS_A_PIXEL, -dy * RADIANS_A_PIXEL));
  const release = () => {
    down.clear();
    tapped = 0;
  };
  const options = { signal };

  canvas.addEventListener(
    'keydown',
    (event) => {
      if (event.metaKey) release(); // macOS sends no keyup while it is held
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (KEYS[event.code]) {
        event.preventDefault();
        down.add(event.code);
        tapped |= KEYS[event.code];
      }
      if (!event.repeat) to.press(event.code);
    },
    options,
  );
  canvas.addEventListener('keyup', (event) => down.delete(event.code), options);
  canvas.addEventListener(
    'mousedown',
    (event) => {
      if (event.button !== 0) return;
      if (locked() || !to.playing()) to.press('Click');
      else canvas.requestPointerLock()?.catch(() => {}); // refused just after Escape; the hint stays up
    },
    options,
  );
  canvas.addEventListener('blur', release, options);
  window.addEventListener('blur', release, options);
  document.addEventListener('visibilitychange', release, options);
  document.addEventListener(
    'mousemove',
    (event) => locked() && look(event.movementX, event.movementY, event.timeStamp),
    options,
  );

  return {
    locked,
    keys: () => [...down].reduce((keys, code) => keys | KEYS[code], tapped),
    stepped: () => void (tapped = 0),
  };
}
