// Fetches the module of a room's rules, and makes sure that it is the host's.

import { load } from '../demand.js';
import { report } from '../events.js';

/** @import {ConnectOptions, Status} from '../../api.js' */
/** @import {Module} from './module.js' */

const RETRY_MS = 2000;

/**
 * Where the module is: as the options say, or else beside the client's own files. If those are on a
 * disk, as in Node, it is at the root of the room's host.
 * @param {ConnectOptions} options
 */
export function moduleAddress({ rules, url }) {
  const here = import.meta.url;
  if (rules) return new URL(rules, globalThis.location?.href);
  if (here.startsWith('http') || !url) return new URL('../../rules.wasm', here);
  return new URL('/rules.wasm', String(url).replace(/^ws/, 'http'));
}

export class Loader {
  /** @type {Status['rules']} */
  state = 'none';

  #url;
  /** @type {string | null} The id of the module that is wanted. */
  #id = null;
  /** @type {Module | null} */
  #module = null;
  /** Ends the work on a module that is no longer wanted. */
  #work = new AbortController();

  /** @param {() => URL} url */
  constructor(url) {
    this.#url = url;
  }

  /** The module, while it may be used. */
  get module() {
    return this.state === 'running' ? this.#module : null;
  }

  /**
   * Starts on the module that a host has named, unless it is there already. With null it stops.
   * @param {string | null} id
   */
  want(id) {
    if (id === this.#id && this.state !== 'failed') return;
    this.#work.abort();
    this.#work = new AbortController();
    this.#id = id;
    this.state = id === null ? 'none' : 'loading';
    if (id !== null) this.#keepTrying(id, this.#work.signal);
  }

  /** @type {(id: string, signal: AbortSignal) => Promise<void>} */
  async #keepTrying(id, signal) {
    /** @param {string} text */
    const fail = (text) => {
      if (signal.aborted || this.state === 'failed') return;
      this.state = 'failed';
      report(Object.assign(new Error(text), { name: 'RulesError' }));
    };
    if (!id) return fail('the server\'s rules module is missing or stale: run "go generate ./..."');
    try {
      while (!signal.aborted && !(await this.#try(id, signal, fail))) {
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    } catch (error) {
      fail(Object(error).message);
    }
    return undefined;
  }

  /**
   * Is false after a failure that may pass, as in an outage. It throws for any other.
   * @type {(id: string, signal: AbortSignal, fail: (text: string) => void) => Promise<boolean>}
   */
  async #try(id, signal, fail) {
    const url = this.#url();
    url.searchParams.set('v', id); // so that no cache on the way has another build's
    const download = async () => {
      const response = await fetch(url, { signal });
      return { status: response.status, bytes: await response.arrayBuffer() };
    };
    const fetched = await Promise.all([
      load(new URL('./module.js', import.meta.url)),
      download(),
    ]).catch(
      (error) => void (signal.aborted || console.warn(`tinyFps: cannot load ${url}:`, error)),
    );
    if (!fetched || fetched[1].status >= 500) return false;

    const [{ Module }, { status, bytes }] = fetched;
    if (status !== 200) {
      throw new Error(
        `${url.pathname} returned ${status}: set Rules in the server's web.Config too`,
      );
    }
    /** @type {Module} */
    const module = new Module(fail);
    await module.start(bytes);
    if (module.id !== id) throw new Error(`${url.pathname} was not built from this room's rules`);
    if (!signal.aborted && !module.broken) {
      this.#module = module;
      this.state = 'running';
    }
    return true;
  }
}
