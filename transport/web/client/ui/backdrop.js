// The lobby's picture of Hall.

import { HALL, Level } from '../net/level/level.js';
import { createRenderer } from '../render/renderer.js';

/** @param {HTMLElement} stage @param {AbortSignal} signal */
export function backdrop(stage, signal) {
  if (signal.aborted) return;
  const canvas = stage.appendChild(document.createElement('canvas')),
    renderer = createRenderer(canvas, signal);
  const level = new Level(HALL),
    still = matchMedia('(prefers-reduced-motion)').matches;
  signal.addEventListener('abort', () => canvas.remove());
  requestAnimationFrame(function frame(now) {
    if (signal.aborted || !renderer) return;
    requestAnimationFrame(frame);
    if (!renderer.ready()) return;
    const t = still ? 0 : now / 1000,
      body = { y: 1, vy: 0, pitch: 0, ground: true };
    renderer.draw(
      level,
      {
        id: -1,
        eye: [23 + Math.sin(t / 9) * 0.6, 2.8, 3.2],
        yaw: 4.2 + Math.sin(t / 7) * 0.05,
        pitch: -0.08,
      },
      [
        { ...body, id: 0, x: 24.9, z: 6.4, yaw: 0.3 + Math.sin(t / 2) * 0.2, color: '#e6194b' },
        {
          ...body,
          id: 1,
          x: 28 + Math.sin(t) * 4.2,
          z: 8 + Math.cos(t) * 4.2,
          yaw: t - Math.PI / 2,
          color: '#42d4f4',
        },
        { ...body, id: 2, x: 30.5, y: 2.6, z: 19.6, yaw: 0.4, color: '#ffe119' },
      ],
      now,
    );
  });
}
