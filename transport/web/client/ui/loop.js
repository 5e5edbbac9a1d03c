// The frame loop: read the controls, step the player, place the camera, draw.

import { settings } from '../input/settings.js';
import { onDemand } from '../net/demand.js';
import { pictureOf } from './picture.js';

/** @import {Frame} from '../api.js' */
/** @import {Level} from '../net/level/level.js' */
/** @import {Parts} from './mount.js' */

/** With no frame for this long, snapshots drive the steps. */
const LATE_FRAME_MS = 40;
/** A frame's stamp is steadier than the clock, but after a slow frame it is older than this. */
const STALE_STAMP_MS = 20;

/** @type {() => typeof import('./scene.js') | undefined} */
const sceneCode = onDemand(new URL('./scene.js', import.meta.url));

/** @type {(parts: Parts, signal: AbortSignal) => void} */
export function runLoop(parts, signal) {
  const { core, controls, viewpoint, overlay } = parts;
  let frameTime = 0;

  /** @param {number} stamp */
  function onFrame(stamp) {
    if (signal.aborted) return;
    requestAnimationFrame(onFrame);
    const now = Math.max(stamp, performance.now() - STALE_STAMP_MS, frameTime);
    controls.poll(now - frameTime);
    frameTime = now;
    parts.clock.startFrame(now);

    const frame = controls.step(now, viewpoint);
    viewpoint.follow(frame);
    overlay.update(parts);
    if (parts.events.isHeard('draw')) sceneCode(); // ahead of the first picture
    if (frame.level) draw(parts, /** @type {Level} */ (frame.level), frame, now);
  }
  requestAnimationFrame(onFrame);

  // A player who sends nothing hangs in mid-air, and a hidden tab has no frames.
  core.on('snapshot', () => {
    const now = performance.now();
    if (now - frameTime > LATE_FRAME_MS) controls.step(now, viewpoint);
  });
}

/** @type {(parts: Parts, level: Level, frame: Frame, now: number) => void} */
function draw({ events, clock, viewpoint, screen, overlay, playback }, level, frame, now) {
  const { others, actors } = frame;
  const { view } = viewpoint;
  const figures = viewpoint.figures(others);
  const followed = others.find(({ id }) => id === view.id);
  const shown = screen.show(level, view, settings.fieldOfView, (camera) => {
    const picture = pictureOf(level, camera, clock.time(), frame, { figures, followed });
    const code = events.isHeard('draw') && sceneCode();
    if (code) events.emit('draw', code.sceneOf(picture, playback?.heldAt ?? now));
    return picture;
  });
  if (!shown) return;
  viewpoint.noteDrawn(others, actors);
  overlay.tags.place(figures, shown.camera, level);
}
