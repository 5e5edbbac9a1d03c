// A gamepad, which a page reads once a frame.

import { until } from './wait.js';

/** Plugs one in if there is none, at rest, and waits until the client has the code to read it. */
async function plugIn(page) {
  await page.evaluate(async () => {
    if (window.pad) return;
    // The client looks at the axes only when it reads a pad in earnest.
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false }));
    window.pad = { mapping: 'standard', tilts: [0, 0, 0, 0], buttons, readings: 0 };
    Object.defineProperty(window.pad, 'axes', {
      get() {
        const { tap, tilts } = this;
        if (tap) buttons[tap.button].pressed = this.readings === tap.at;
        this.readings++;
        return tilts;
      },
    });
    navigator.getGamepads = () => [null, window.pad];
  });
  await until(page, () => window.pad.readings > 0);
}

const readings = (page, count) => until(page, (count) => window.pad.readings >= count, count);

/** Holds these buttons and axes, and waits until the client has read them. */
export async function holdPad(page, pressed, tilts = [0, 0, 0, 0]) {
  await plugIn(page);
  const at = await page.evaluate(
    ([pressed, tilts]) => {
      window.pad.buttons.forEach((button, i) => (button.pressed = pressed.includes(i)));
      return Object.assign(window.pad, { tilts, tap: null }).readings;
    },
    [pressed, tilts],
  );
  await readings(page, at + 1);
}

/** Presses a button for one reading, however slow the frames are. */
export async function tapPad(page, button) {
  await plugIn(page);
  const at = await page.evaluate((button) => {
    window.pad.tap = { button, at: window.pad.readings };
    return window.pad.readings;
  }, button);
  await readings(page, at + 2);
}

export const unplugPad = (page) =>
  page.evaluate(() => {
    delete window.pad;
    navigator.getGamepads = () => [];
  });
