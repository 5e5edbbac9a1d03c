// A tab's way to becoming the host. Tabs queue for the "next" lock. Its holder
// starts a Worker, which loads the module and waits for the "host" lock, so one
// room is always ready to take over, and the rest of the queue loads nothing.

import { nameOf } from './wire.js';

/** @import {Order, Report} from './wire.js' */

/**
 * Hosts the room when this tab's turn comes, until the signal. It settles only
 * to report a failure, or the signal.
 * @param {Order} order
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export function standForHost(order, signal) {
  return new Promise((_, fail) => {
    /**
     * Resolves once the Worker hosts, or never will.
     * @returns {Promise<unknown>}
     */
    const startWorker = async () => {
      signal.throwIfAborted();
      const worker = new Worker(new URL('./worker.js', import.meta.url), {
        type: 'module',
        name: 'tinyfps room',
      });
      worker.onerror = (event) =>
        fail(new Error(event.message || 'worker.js or a script that it imports did not load'));
      worker.postMessage(order);
      signal.addEventListener('abort', () => worker.terminate());
      return new Promise((resolve) => {
        worker.onmessage = (/** @type {MessageEvent<Report>} */ { data }) =>
          data.t === 'failed' ? fail(new Error(data.why)) : resolve(data);
        signal.addEventListener('abort', resolve);
      });
    };
    (order.alone
      ? startWorker()
      : navigator.locks.request(nameOf('next', order.room), { signal }, startWorker)
    ).catch(fail);
  });
}
