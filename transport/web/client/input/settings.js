// The player's settings, which the browser remembers for this site.

/** @typedef {{sensitivity: number, invertLook: boolean, fieldOfView: number}} Settings */

export const RANGES = {
  sensitivity: { min: 0.2, max: 4, step: 0.1 }, // a factor on every device's turning
  fieldOfView: { min: 50, max: 110, step: 1 }, // degrees from top to bottom
};

/** @type {Settings} */
const DEFAULTS = { sensitivity: 1, invertLook: false, fieldOfView: 70 };
const STORAGE_KEY = 'tinyfps.settings';

/** One object, so that a change reaches every client of the page. */
export const settings = load();

/** @param {Partial<Settings>} changes */
export function changeSettings(changes) {
  Object.assign(settings, changes);
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(settings));
  } catch {
    // Storage is forbidden or full, so they last only as long as the page.
  }
}

/** @returns {Settings} */
function load() {
  try {
    const stored = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? '{}');
    return {
      sensitivity: numberOrDefault(stored, 'sensitivity'),
      invertLook: stored.invertLook === true,
      fieldOfView: numberOrDefault(stored, 'fieldOfView'),
    };
  } catch {
    return { ...DEFAULTS }; // storage is forbidden, or holds something else
  }
}

/** @type {(stored: any, name: keyof RANGES) => number} */
function numberOrDefault(stored, name) {
  const value = stored[name];
  const fits = typeof value === 'number' && value >= RANGES[name].min && value <= RANGES[name].max;
  return fits ? value : DEFAULTS[name];
}
