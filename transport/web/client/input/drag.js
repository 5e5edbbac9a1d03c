// Looking by dragging the mouse, which is the only way in a browser or a frame with no Pointer Lock.

const RADIANS_A_PIXEL = 0.005;
/** A press that moves no further than this is a click. */
const CLICK_PIXELS = 4;

/**
 * Returns a function that says whether the latest press became a drag.
 * @param {HTMLCanvasElement} canvas
 * @param {() => boolean} wanted Whether a press may start a drag now.
 * @param {(right: number, down: number) => void} look
 * @param {AbortSignal} signal
 */
export function listenForDrags(canvas, wanted, look, signal) {
  /** @type {PointerEvent | null} Where the camera has followed the pointer to. */
  let from = null;
  let dragged = false;

  /** @param {PointerEvent} event */
  function press(event) {
    dragged = false;
    if (event.pointerType !== 'mouse' || !wanted()) return;
    from = event;
    canvas.setPointerCapture(event.pointerId); // so that it goes on past the picture's edge
  }

  /** @param {PointerEvent} event */
  function move(event) {
    if (event.pointerId !== from?.pointerId) return;
    const right = event.clientX - from.clientX;
    const down = event.clientY - from.clientY;
    dragged ||= Math.hypot(right, down) > CLICK_PIXELS;
    if (!dragged) return;
    look(right * RADIANS_A_PIXEL, down * RADIANS_A_PIXEL);
    from = event;
  }

  canvas.addEventListener('pointerdown', press, { signal });
  canvas.addEventListener('pointermove', move, { signal });
  for (const name of ['pointerup', 'lostpointercapture']) {
    canvas.addEventListener(name, () => (from = null), { signal });
  }
  return () => dragged;
}
