// The frame loop: read the controls, step the player, place the camera, draw.

import { settings } from '../input/settings.js';
import { onDemand } from '../net/demand.js';
import { shapeOf } from '../net/proto/shape.js';

/** @import {Frame, Level, Other, Scene} from '../api.js' */
/** @import {Level as IndexedLevel} from '../net/level/level.js' */
/** @import {Shapes} from '../render/shapes.js' */
/** @import {Parts} from './mount.js' */

/** With no frame for this long, snapshots drive the steps. */
const LATE_FRAME_MS = 40;
/** A frame's stamp is steadier than the clock, but after a slow frame it is older than this. */
const STALE_STAMP_MS = 20;

/** @type {() => typeof import('../render/actors.js') | undefined} */
const actorFigures = onDemand(new URL('../render/actors.js', import.meta.url));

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

    const frame = controls.step(now, viewpoint);
    viewpoint.follow(frame);
    overlay.update(parts);
    if (frame.level) draw(parts, /** @type {IndexedLevel} */ (frame.level), frame, now);
  }
  requestAnimationFrame(onFrame);

  // A player who sends nothing hangs in mid-air, and a hidden tab has no frames.
  core.on('snapshot', () => {
    const now = performance.now();
    if (now - frameTime > LATE_FRAME_MS) controls.step(now, viewpoint);
  });
}

/** @type {(parts: Parts, level: IndexedLevel, frame: Frame, now: number) => void} */
function draw(parts, level, frame, now) {
  const { others, actors } = frame;
  const { events, viewpoint, renderer, overlay, playback } = parts;
  const heldAt = playback?.heldAt;
  const figures = viewpoint.figures(others);
  const followed = others.find(({ id }) => id === viewpoint.view.id);
  const camera = renderer.draw({
    level,
    view: viewpoint.view,
    fieldOfView: settings.fieldOfView,
    figures,
    now,
    heldAt,
    hurried: Boolean(playback), // or a seek to another map would wait for its light
    addShapes: (shapes) => {
      events.emit('draw', sceneOf(shapes, level, { figures, followed }, frame, heldAt ?? now));
      if (actors.length > 0) actorFigures()?.drawActors(shapes, actors);
    },
  });
  if (!camera) return;
  viewpoint.noteDrawn(others, actors);
  overlay.tags.place(figures, camera, level);
}

/**
 * What a game's "draw" listeners get.
 * @type {(shapes: Shapes, level: Level, shown: {figures: Other[], followed?: Other}, frame: Frame, now: number) => Scene}
 */
function sceneOf(shapes, level, { figures, followed }, { actors, entities, tick, gear }, now) {
  const { beam, box, sprite, replaceFigure, project } = shapes;
  return {
    now,
    tick,
    gear,
    players: figures.map(playerOf),
    followed: followed ? playerOf(followed) : null,
    actors,
    entities,
    beam,
    box,
    sprite,
    replaceFigure,
    replaceActor: (id) => replaceFigure(-id), // which no player has
    project,
    cast: (from, direction) => level.cast(from, direction),
  };
}

/** @param {Other} other */
function playerOf(other) {
  const { id, name, color, x, y, z, vy, yaw, pitch, ground, gear = null } = other;
  return { id, name, color, x, y, z, vy, yaw, pitch, ground, shape: shapeOf(other), gear };
}
