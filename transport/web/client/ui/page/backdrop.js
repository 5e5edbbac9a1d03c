// The lobby's picture of the host's map.

import { HALL } from '../../net/level/hall.js';
import { Level } from '../../net/level/level.js';
import { append } from '../dom.js';
import { pictureOf } from '../picture.js';
import { openScreen } from '../screen.js';
import { firstSpawn } from '../viewpoint.js';
import { mapPath } from './host.js';
import { loadRenderer } from './play.js';

/** @import {Other, View} from '../../api.js' */

const EMPTY_ROOM = { tick: NaN, gear: null, actors: [], entities: [] };

// This module fails if the renderer does, so that the lobby knows.
const renderer = (await loadRenderer()) ?? (await import('../../render/renderer.js')).ourRenderer();

/** @type {(stage: HTMLElement, signal: AbortSignal) => Promise<void>} */
export async function showBackdrop(stage, signal) {
  const level = new Level(mapPath ? await (await fetch(mapPath, { signal })).json() : HALL);
  if (signal.aborted) return;
  const canvas = append(stage, 'canvas');
  signal.addEventListener('abort', () => canvas.remove());
  const screen = openScreen(canvas, renderer, signal);
  const still = matchMedia('(prefers-reduced-motion)').matches;

  /** @param {number} now */
  function frame(now) {
    if (signal.aborted || !screen) return;
    requestAnimationFrame(frame);
    const seconds = still ? 0 : now / 1000;
    const view = mapPath ? viewFromSpawn(level, seconds) : viewOfHall(seconds);
    const figures = mapPath ? [] : figuresAt(seconds);
    screen.show(level, view, 70, (camera) =>
      pictureOf(level, camera, now, EMPTY_ROOM, { figures }),
    );
  }
  requestAnimationFrame(frame);
}

/**
 * Looks about from where the first player would stand.
 * @type {(level: Level, seconds: number) => View}
 */
function viewFromSpawn(level, seconds) {
  const view = firstSpawn(level);
  return { ...view, yaw: view.yaw + Math.sin(seconds / 7) * 0.2 };
}

/**
 * Drifts a little, looking over the lava toward the stairs.
 * @type {(seconds: number) => View}
 */
function viewOfHall(seconds) {
  const eyeX = 23 + Math.sin(seconds / 9) * 0.6;
  return { id: -1, eye: [eyeX, 2.8, 3.2], yaw: 4.2 + Math.sin(seconds / 7) * 0.05, pitch: -0.08 };
}

/**
 * One looks about, one runs round the lava, and one stands at the top of the stairs.
 * @type {(seconds: number) => Other[]}
 */
function figuresAt(seconds) {
  const standing = { name: '', from: 0, to: 0, frac: 0, y: 1, vy: 0, pitch: 0, ground: true };
  const lap = { x: 28 + Math.sin(seconds) * 4.2, z: 8 + Math.cos(seconds) * 4.2 };
  return [
    {
      ...standing,
      id: 0,
      color: '#e6194b',
      x: 24.9,
      z: 6.4,
      yaw: 0.3 + Math.sin(seconds / 2) * 0.2,
    },
    { ...standing, id: 1, color: '#42d4f4', ...lap, yaw: seconds - Math.PI / 2 },
    { ...standing, id: 2, color: '#ffe119', x: 30.5, y: 2.6, z: 19.6, yaw: 0.4 },
  ];
}
