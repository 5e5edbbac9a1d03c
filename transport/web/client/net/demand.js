// Loads the modules that only some players, maps and games need, so that a load which fails in an
// outage can be tried again.
//
// A browser may remember a failed import for as long as the page lasts, so each new try has an
// address of its own. That does not help the module's own imports. Therefore a module that is loaded
// here imports only what the page has already, and is handed the rest. web_test.go checks that.

const RETRY_MS = 2000;

/** @type {Map<string, Promise<any>>} Those that have arrived, or are on their way. */
const modules = new Map();
/** @type {Map<string, number>} */
const failures = new Map();

/**
 * Imports a module, once. If that fails, the next call tries again.
 * @param {URL} url
 * @returns {Promise<any>}
 */
export function load({ href }) {
  let module = modules.get(href);
  if (module) return module;
  const failed = failures.get(href) ?? 0;
  module = import(failed ? `${href}?retry=${failed}` : href);
  modules.set(href, module);
  module.catch((error) => {
    if (!failed) console.warn(`tinyFps: cannot load ${href}:`, error);
    failures.set(href, failed + 1);
    modules.delete(href);
  });
  return module;
}

/**
 * For code that runs each frame. The function that this returns starts to load some modules, and
 * gives undefined until all are there. Then it gives their exports, in one object.
 * @param {URL[]} urls
 * @returns {() => any}
 */
export function onDemand(...urls) {
  /** @type {object | undefined} */
  let exports;
  let nextTry = 0;
  return () => {
    if (performance.now() < nextTry) return exports;
    nextTry = Infinity;
    Promise.all(urls.map(load)).then(
      (loaded) => (exports = Object.assign({}, ...loaded)),
      () => (nextTry = performance.now() + RETRY_MS),
    );
    return undefined;
  };
}
