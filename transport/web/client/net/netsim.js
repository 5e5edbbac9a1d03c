// A bad network for trying the game on. Loaded on demand.

/** @import {Socket} from '../api.js' */
/** @typedef {{base: number, jitter: number, tail: number, stalls?: boolean}} Profile */

/**
 * One way of each link: its least delay, and the median and sigma of a
 * log-normal extra. A link with stalls stops for 150 to 300 ms every 4 to 8 s.
 * @type {Record<string, Profile>}
 */
const PROFILES = {
  wifi: { base: 15, jitter: 7, tail: 1 },
  mobile: { base: 40, jitter: 24, tail: 0.7, stalls: true },
};

/** Returns a queue that runs each job when it would arrive, in order. @param {Profile} profile @param {() => number} random */
function leg({ base, jitter, tail, stalls }, random) {
  /** @type {{at: number, job: () => void}[]} */
  const queue = [];
  let stallFrom = 0,
    stallTo = 0;
  const drain = () => {
    while (queue.length && queue[0].at <= performance.now()) {
      try {
        queue[0].job();
      } finally {
        queue.shift();
      }
    }
  };
  return (/** @type {() => void} */ job) => {
    const now = performance.now();
    if (stalls && now >= stallTo) {
      stallFrom = now + 4000 + 4000 * random();
      stallTo = stallFrom + 150 + 150 * random();
    }
    const normal = Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
    const at =
      (stalls && now >= stallFrom ? stallTo : now) +
      base +
      Math.min(jitter * Math.exp(tail * normal), 150);
    queue.push({ at, job });
    setTimeout(drain, Math.ceil(at - now) + 1);
  };
}

/**
 * Returns what puts a socket behind the named link.
 * @param {string} name
 * @returns {(socket: Socket) => Socket}
 */
export function simulate(name, random = Math.random) {
  if (!Object.hasOwn(PROFILES, name))
    throw new TypeError(`tinyFps: net is "wifi" or "mobile", not "${name}"`);
  return (real) => {
    const up = leg(PROFILES[name], random),
      down = leg(PROFILES[name], random);
    /** @type {Socket} */
    const slow = {
      binaryType: 'arraybuffer',
      onopen: null,
      onclose: null,
      onmessage: null,
      readyState: real.readyState,
      send: (data) => up(() => (real.readyState ?? 1) === 1 && real.send(data)),
      close: (code) => real.close(code),
    };
    real.binaryType = 'arraybuffer';
    real.onopen = (event) =>
      down(() => {
        slow.readyState = 1;
        slow.onopen?.(event);
      });
    real.onmessage = (event) => down(() => slow.onmessage?.(event));
    real.onclose = (event) => down(() => slow.onclose?.(event));
    return slow;
  };
}
