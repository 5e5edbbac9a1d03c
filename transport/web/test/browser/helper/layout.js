// Checks of where things are on a page.

import assert from 'node:assert/strict';
import { drawn, screenshot } from './player.js';

const boxesOf = (locator) =>
  locator.evaluateAll((all) => all.map((e) => [e.textContent, e.getBoundingClientRect().toJSON()]));

export async function assertApart(locator) {
  const boxes = await boxesOf(locator);
  assert.ok(boxes.length > 1);
  for (const [i, [name, a]] of boxes.entries()) {
    for (const [other, b] of boxes.slice(i + 1)) {
      const wide = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const high = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      assert.ok(wide < 1 || high < 1, `${name} overlaps ${other}`);
    }
  }
}

/** Every button is in the safe area, large enough for a finger, and clear of the others. */
export async function assertButtonsFit(page, { top = 0, right = 0, bottom = 0, left = 0 } = {}) {
  const { width, height } = page.viewportSize();
  const buttons = page.locator('button:visible, a:visible');
  for (const [name, a] of await boxesOf(buttons)) {
    assert.ok(a.width >= 44 && a.height >= 44, `${name} is ${a.width}×${a.height}`);
    assert.ok(a.left >= left && a.right <= width - right, name);
    assert.ok(a.top >= top && a.bottom <= height - bottom, name);
  }
  await assertApart(buttons);
}

/** Fills the area that a game is told is free, and checks that nothing of ours reaches into it. */
export async function assertFreeAreaIsFree(page, name) {
  await page.evaluate(() => {
    const area = window.client.hud.appendChild(document.createElement('div'));
    area.id = 'free';
    area.textContent = 'the free area';
    area.style.cssText = `position: absolute; background: #0f04;
      inset: var(--free-top) var(--free-right) var(--free-bottom) var(--free-left)`;
  });
  await drawn(page);
  await drawn(page);
  await screenshot(page, `free-${name}`);
  assert.ok((await page.locator('#free').boundingBox()).height >= 44, 'a button fits');
  await assertApart(
    page.locator(
      '#free, button:visible, a:visible, .fps-stick:visible, :host([data-input=mouse]) .fps-hint',
    ),
  );
  await page.locator('#free').evaluate((area) => area.remove());
}
