// A game's rules as WebAssembly. Go's physics/module/serve_wasip1.go is the other side of each call.
// Only a room with rules loads this file.

import { STANDARD } from '../proto/shape.js';

/** @import {Body} from '../../api.js' */
/** @import {OwnEvent} from './ledger.js' */

/**
 * What a step did.
 * @typedef {object} Stepped
 * @property {Body & {vx: number, vz: number}} body
 * @property {number} stair
 * @property {boolean} teleported
 * @property {Uint8Array} gear
 * @property {OwnEvent[]} events
 */

const NUMBERS_FOR_A_BODY = 5;
/** WASI's answers. */
const DONE = 0;
const NO_SUCH_FILE = 8;

const utf8 = new TextDecoder();

export class Module {
  /** What the host calls the rules that it was built from. */
  id = '';
  /** It has failed, and takes no more steps. */
  broken = false;

  /** @type {any} */
  #exports;
  #onFault;
  #map = '';
  /** @type {Stepped | null} */
  #result = null;
  /** @type {OwnEvent[]} */
  #events = [];
  /** What the module has printed since its last newline. */
  #line = '';

  /** @param {(text: string) => void} onFault Is called once at most. */
  constructor(onFault) {
    this.#onFault = onFault;
  }

  /** @param {ArrayBuffer} bytes */
  async start(bytes) {
    const code = await WebAssembly.compile(bytes);
    // The module has no files, so whatever else it asks of the system fails.
    const names = WebAssembly.Module.imports(code).map(({ name }) => name);
    const system = Object.fromEntries(names.map((name) => [name, () => NO_SUCH_FILE]));
    const { exports } = await WebAssembly.instantiate(code, {
      wasi_snapshot_preview1: { ...system, ...this.#system() },
      tinyfps: this.#answers(),
    });
    this.#exports = exports;
    this.#call('_initialize', []);
  }

  /**
   * Starts the player afresh from a snapshot that lists it.
   * @type {(map: string, frame: Uint8Array) => void}
   */
  take(map, frame) {
    if (map !== this.#map) this.#call('takeMap', [new TextEncoder().encode(map)]);
    this.#map = map;
    this.#call('takeSnapshot', [frame]);
  }

  /**
   * Takes the next step. bodies has x, y, z, radius and height for each that is solid.
   * @type {(input: ArrayBuffer, bodies: number[]) => Stepped | null}
   */
  step(input, bodies) {
    this.#result = null;
    this.#events = [];
    const parts = [new Uint8Array(Float64Array.from(bodies).buffer), new Uint8Array(input)];
    this.#call('step', parts, bodies.length / NUMBERS_FOR_A_BODY);
    return this.#result;
  }

  /**
   * Calls an export, with some parts in the module's buffer.
   * @type {(name: string, parts: Uint8Array[], count?: number) => void}
   */
  #call(name, parts, count) {
    if (this.broken) return;
    try {
      const size = parts.reduce((sum, part) => sum + part.length, 0);
      let at = size && this.#exports.buffer(size);
      for (const part of parts) {
        this.#bytes(at, part.length).set(part);
        at += part.length;
      }
      this.#exports[name](count);
    } catch (error) {
      this.#fail(`the rules crashed (the console has details): ${error}`);
    }
  }

  /** @param {string} text */
  #fail(text) {
    if (!this.broken) this.#onFault(text);
    this.broken = true;
  }

  /** @type {(at: number, length: number) => Uint8Array} */
  #bytes(at, length) {
    return new Uint8Array(this.#exports.memory.buffer, at >>> 0, length);
  }

  /** @type {(at: number, length: number) => string} */
  #text(at, length) {
    return utf8.decode(this.#bytes(at, length));
  }

  /**
   * The module's imports from us. A string comes as its address and its length.
   * @returns {Record<string, (...numbers: number[]) => void>}
   */
  #answers() {
    return {
      started: (at, length) => void (this.id = this.#text(at, length)),
      failed: (at, length) => this.#fail(this.#text(at, length)),
      emitted: (at, length, value, x, y, z, yaw, pitch, kindAt, kindLength, speed, gravity) => {
        const kind = this.#text(kindAt, kindLength);
        const launched = kind ? { projectile: { kind, speed, gravity } } : {};
        const name = this.#text(at, length);
        this.#events.push({ name, value, from: [x, y, z], yaw, pitch, ...launched });
      },
      stepped: (x, y, z, vx, vy, vz, yaw, pitch, ground, radius, height, eye, ...rest) => {
        const [stair, teleported, gearAt, gearLength] = rest;
        const isStandard =
          radius === STANDARD.radius && height === STANDARD.height && eye === STANDARD.eye;
        const shape = isStandard ? undefined : { radius, height, eye };
        this.#result = {
          body: { x, y, z, vx, vy, vz, yaw, pitch, ground: Boolean(ground), shape },
          stair,
          teleported: Boolean(teleported),
          gear: this.#bytes(gearAt, gearLength).slice(),
          events: this.#events,
        };
      },
    };
  }

  /**
   * What Go's runtime needs of WASI: a clock, and a console for what the rules print.
   * @returns {Record<string, (...numbers: any[]) => number>}
   */
  #system() {
    const memory = () => new DataView(this.#exports.memory.buffer);
    const nothing = () => DONE;
    return {
      args_sizes_get: nothing,
      environ_sizes_get: nothing,
      random_get: nothing,
      sched_yield: nothing,
      poll_oneoff: nothing,
      clock_time_get(_clock, _precision, at) {
        memory().setBigUint64(at, BigInt(Math.round((1 + performance.now()) * 1e6)), true);
        return DONE;
      },
      fd_write: (_file, parts, count, writtenAt) => {
        let written = 0;
        for (let part = parts; part < parts + 8 * count; part += 8) {
          const length = memory().getUint32(part + 4, true);
          this.#print(this.#text(memory().getUint32(part, true), length));
          written += length;
        }
        memory().setUint32(writtenAt, written, true);
        return DONE;
      },
      proc_exit(code) {
        throw new Error(`exit status ${code}`);
      },
    };
  }

  /** @param {string} text */
  #print(text) {
    const lines = (this.#line + text).split('\n');
    this.#line = lines.pop() ?? '';
    for (const line of lines) console.info(`rules: ${line}`);
  }
}
