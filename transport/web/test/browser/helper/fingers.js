// A phone, and fingers on it. playwright can only tap, so these speak the DevTools protocol.

/** Options for open and play. */
export const phone = (width = 390, height = 844) => ({
  viewport: { width, height },
  hasTouch: true,
  isMobile: true,
});

/** The middle of what a locator finds. */
export async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Returns touch({x, y}), which puts one more finger down. A finger can move(dx, dy) and lift(). */
export async function touchScreen(page) {
  const devTools = await page.context().newCDPSession(page);
  const send = (type, touchPoints) =>
    devTools.send('Input.dispatchTouchEvent', { type, touchPoints });
  const down = new Set();
  let count = 0;

  return async function touch({ x, y }) {
    const point = { id: count++ % 16, x, y };
    down.add(point);
    await send('touchStart', [...down]);
    return {
      move(dx, dy) {
        point.x += dx;
        point.y += dy;
        return send('touchMove', [...down]);
      },
      lift() {
        down.delete(point);
        return send('touchEnd', [point]);
      },
    };
  };
}
