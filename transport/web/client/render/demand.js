import { report } from '../net/events.js';

/**
 * For what only some maps and games need. The function that this returns starts loading a module,
 * and gives undefined until it is there.
 * @template Module
 * @param {() => Promise<Module>} load
 * @returns {() => Module | undefined}
 */
export function onDemand(load) {
  /** @type {Module | undefined} */
  let module;
  /** @type {Promise<unknown> | undefined} */
  let loading;
  return () => {
    loading ??= load().then((loaded) => (module = loaded), report);
    return module;
  };
}
