// What the kit's HUD shows of a match.

import { until } from './wait.js';

/** Waits for the text of the first element of the HUD that a selector finds to include some words. */
export const hudShows = (page, selector, words) =>
  until(
    page,
    ([selector, words]) => window.client?.hud.querySelector(selector)?.textContent.includes(words),
    [selector, words],
  );

/** Waits for the open scoreboard to hold just these rows, each its cells with spaces between. */
export const boardShows = (page, ...rows) =>
  until(
    page,
    (want) => {
      const rows = window.client?.hud.querySelectorAll('.kit-board:not([hidden]) .kit-row') ?? [];
      const words = [...rows].map(({ cells }) => [...cells].map((c) => c.textContent).join(' '));
      return words.join('\n') === want;
    },
    rows.join('\n'),
  );

/** Has a page of a host play a replay from a file to its end, at 8 times its speed. */
export async function watchFile(page, url, file) {
  await page.goto(`${url}?replay`);
  await page.getByLabel('Watch a file').setInputFiles(file);
  await until(page, () => window.client?.replay);
  await page.evaluate(() => window.client.replay.setSpeed(8));
  await until(page, () => window.client.replay.paused());
}
