// What a player does and sees, on a page that has its client in window.client.

import { join } from 'node:path';
import { open } from './chromium.js';
import { eventually, until } from './wait.js';

/** Waits to see through the player's own eyes. */
export const seated = (page) =>
  until(page, () => window.client?.id() >= 0 && window.client.view().id === window.client.id());

/** Opens the page with a query such as "room=a&name=Ann", and waits until it is seated. */
export async function play(t, url, query, options) {
  const page = await open(t, `${url}?${query}`, options);
  await seated(page);
  return page;
}

/** The page's camera. */
export const view = (page) => page.evaluate(() => window.client.view());

/** Where the next frame draws the other players. */
export const drawn = (page) =>
  page.evaluate(
    () =>
      new Promise((resolve) => {
        if (window.blind) throw new Error('a blind page draws nothing');
        const stop = window.client.on('draw', ({ players }) => {
          stop();
          resolve(players);
        });
      }),
  );

/** Waits for a frame whose other players pass the check. */
export const untilDrawn = (page, check) => eventually(async () => check(await drawn(page)), check);

/** Takes the pointer lock. */
export async function lock(page) {
  await page.bringToFront();
  await page.locator('canvas').click();
  await until(page, () => document.pointerLockElement !== null);
}

/** Turns the camera with small mouse moves. The page must hold the pointer lock. */
export async function look(page, yaw, pitch = 0) {
  await drawn(page);
  const now = await view(page);
  const turn = Math.atan2(Math.sin(yaw - now.yaw), Math.cos(yaw - now.yaw));
  const pixels = [turn, pitch - now.pitch].map((angle) => Math.round(-angle / 0.0022));
  await page.evaluate(([x, y]) => {
    while (x || y) {
      const [movementX, movementY] = [x, y].map((d) => Math.max(-100, Math.min(d, 100)));
      document.dispatchEvent(new MouseEvent('mousemove', { movementX, movementY }));
      [x, y] = [x - movementX, y - movementY];
    }
  }, pixels);
  await drawn(page);
}

/** The next frame's mean [r, g, b] in a rectangle: fractions of the canvas, from its top left. */
export const color = (page, x = 0, y = 0, w = 1, h = 1) =>
  page.evaluate(
    async (area) => {
      const { client, painting } = window;
      window.painting = true;
      // When this resumes, the frame is drawn and not yet handed over.
      await new Promise((resolve) => {
        const stop = client.on('draw', () => resolve(stop()));
      });
      window.painting = painting;

      const canvas = client.hud.getRootNode().querySelector('canvas');
      const gl = canvas.getContext('webgl2');
      const [x, y, w, h] = area.map((f, i) =>
        Math.round(f * (i % 2 ? canvas.height : canvas.width)),
      );
      const pixels = new Uint8Array(w * h * 4);
      gl.readPixels(x, canvas.height - y - h, w, h, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
      const sum = [0, 0, 0, 0];
      pixels.forEach((value, i) => (sum[i % 4] += value / (w * h)));
      return sum.slice(0, 3);
    },
    [x, y, w, h],
  );

/** Saves NAME.png in the folder $SCREENSHOTS, for a person to look at. Without that it is free. */
export async function screenshot(page, name) {
  if (!process.env.SCREENSHOTS) return;
  const before = await page.evaluate(async () => {
    const { painting, blind } = window;
    Object.assign(window, { painting: true, blind: false });
    for (let frames = 0; frames < 3; frames++) await new Promise(requestAnimationFrame);
    return { painting, blind };
  });
  await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
  await page.evaluate((before) => void Object.assign(window, before), before);
}
