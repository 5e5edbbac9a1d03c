// The player's settings, which the browser remembers for this site and shares between its tabs.

/**
 * @typedef {object} Settings
 * @property {number} sensitivity
 * @property {boolean} invertLook
 * @property {number} fieldOfView
 * @property {number} deadZone
 * @property {number} volume
 * @property {boolean} muted
 * @property {Record<string, unknown>} bindings By game, what the player has rebound: see keymap.js.
 */

export const RANGES = {
  sensitivity: { min: 0.2, max: 4, step: 0.1 }, // a factor on every device's turning
  fieldOfView: { min: 50, max: 110, step: 1 }, // degrees from top to bottom
  deadZone: { min: 0.05, max: 0.6, step: 0.05 }, // the share of a gamepad's tilt that does nothing
  volume: { min: 0, max: 1, step: 0.05 },
};

/** @type {Settings} */
const DEFAULTS = {
  sensitivity: 1,
  invertLook: false,
  fieldOfView: 70,
  deadZone: 0.25,
  volume: 0.8,
  muted: false,
  bindings: {},
};
const STORAGE_KEY = 'tinyfps.settings';

/** One object, so that a change reaches every client of the page. */
export const settings = { ...DEFAULTS, ...stored() };

/** What the page's game uses, of the things that have settings. */
export const inUse = { sound: false };

/**
 * Stores these changes alone, since another tab may just have changed the rest.
 * @param {Partial<Settings>} changes
 */
export function changeSettings(changes) {
  Object.assign(settings, changes);
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify({ ...stored(), ...changes }));
  } catch {
    // Storage is forbidden or full, so they last only as long as the page.
  }
}

/**
 * Takes up what other tabs have changed, and goes on doing so until the signal aborts.
 * @param {AbortSignal} signal
 */
export function followOtherTabs(signal) {
  const refresh = () => Object.assign(settings, stored());
  refresh();
  addEventListener('storage', refresh, { signal });
}

/**
 * The valid settings among those in storage.
 * @returns {Partial<Settings>}
 */
function stored() {
  try {
    const entries = Object.entries(JSON.parse(localStorage.getItem(STORAGE_KEY) ?? '{}'));
    return Object.fromEntries(entries.filter(([name, value]) => isValid(name, value)));
  } catch {
    return {}; // storage is forbidden, or holds something else
  }
}

/** @type {(name: string, value: unknown) => boolean} */
function isValid(name, value) {
  if (name === 'invertLook' || name === 'muted') return typeof value === 'boolean';
  if (name === 'bindings') return value instanceof Object;
  const range = RANGES[/** @type {keyof RANGES} */ (name)];
  return typeof value === 'number' && value >= range?.min && value <= range.max;
}
