// The frame loop: read the controls, step the player, place the camera, draw.

import { settings } from '../input/settings.js';

/** @import {Entity, Frame, Level, Other, Scene} from '../api.js' */
/** @import {Level as IndexedLevel} from '../net/level/level.js' */
/** @import {Shapes} from '../render/shapes.js' */
/** @import {Parts} from './mount.js' */

/** With no frame for this long, snapshots drive the steps. */
const LATE_FRAME_MS = 40;
/** A frame's stamp is steadier than the clock, but after a slow frame it is older than this. */
const STALE_STAMP_MS = 20;

export class Loop {
  #parts;
  #frameTime = 0;

  /** @param {Parts} parts */
  constructor(parts) {
    this.#parts = parts;
  }

  /** @param {AbortSignal} signal */
  run(signal) {
    /** @param {number} stamp */
    const onFrame = (stamp) => {
      if (signal.aborted) return;
      requestAnimationFrame(onFrame);
      this.#frame(Math.max(stamp, performance.now() - STALE_STAMP_MS, this.#frameTime));
    };
    requestAnimationFrame(onFrame);

    // A player who sends nothing hangs in mid-air, and a hidden tab has no frames.
    this.#parts.core.on('snapshot', () => {
      const now = performance.now();
      if (now - this.#frameTime > LATE_FRAME_MS) this.#step(now);
    });
  }

  /** @param {number} now */
  #frame(now) {
    const { controls, viewpoint, renderer, overlay, playback } = this.#parts;
    controls.poll(now - this.#frameTime);
    this.#frameTime = now;

    const frame = this.#step(now);
    viewpoint.follow(frame);
    overlay.update({
      viewedId: viewpoint.view.id,
      device: controls.device,
      canSprint: controls.canSprint,
      hasMouse: controls.focus.hasMouse,
      dragsToLook: controls.dragsToLook,
      graphicsLost: renderer.lost,
      isReplay: Boolean(playback),
    });
    if (frame.level) this.#draw(/** @type {IndexedLevel} */ (frame.level), frame, now);
  }

  /**
   * Sends the keys that are held, for as many steps as are due. That may be none.
   * @param {number} now
   */
  #step(now) {
    const { core, controls } = this.#parts;
    const frame = core.update(controls.keys(), now);
    controls.canSprint = Boolean(frame.motion?.sprint);
    if (frame.steps > 0 || !frame.self) controls.actions.forgetTaps();
    return frame;
  }

  /** @type {(level: IndexedLevel, frame: Frame, now: number) => void} */
  #draw(level, { others, entities }, now) {
    const { events, viewpoint, renderer, overlay, playback } = this.#parts;
    const heldAt = playback?.heldAt;
    const figures = viewpoint.figures(others);
    const camera = renderer.draw({
      level,
      view: viewpoint.view,
      fieldOfView: settings.fieldOfView,
      figures,
      now,
      heldAt,
      hurried: Boolean(playback), // or a seek to another map would wait for its light
      addShapes: (shapes) =>
        events.emit('draw', sceneOf(shapes, level, figures, entities, heldAt ?? now)),
    });
    if (!camera) return;
    viewpoint.noteDrawn(others);
    overlay.tags.place(figures, camera, level);
  }
}

/**
 * What a game's "draw" listeners get.
 * @type {(shapes: Shapes, level: Level, figures: Other[], entities: Entity[], now: number) => Scene}
 */
function sceneOf(shapes, level, figures, entities, now) {
  const { beam, box, sprite, replaceFigure, project } = shapes;
  const players = figures.map(({ id, name, color, x, y, z, vy, yaw, pitch, ground }) => {
    return { id, name, color, x, y, z, vy, yaw, pitch, ground };
  });
  return {
    now,
    players,
    entities,
    beam,
    box,
    sprite,
    replaceFigure,
    project,
    cast: (from, direction) => level.cast(from, direction),
  };
}
