// What a game's rules add to the wire: the twin of Go's proto/rules.go, and of the reader in
// physics/internal/plain. Only a room with rules loads it, so proto/compact.js reads the shapes.

import { unpackPitch, unpackYaw } from '../proto/angle.js';
import { ByteReader } from '../proto/bytes.js';

/** @import {Button} from '../../api.js' */

/** @typedef {{name?: string, type: string, public?: boolean}} Field */

/**
 * The host's notice of its rules. buttons goes by bit.
 * @typedef {object} Notice
 * @property {string} module
 * @property {Record<string, Omit<Button, 'bit'>> | null} buttons
 * @property {Field[] | null} fields
 */

/**
 * An event of a player's step. ack has the low bits of that player's ack then.
 * @typedef {{id: number, ack: number, name: string, value: number, yaw: number, pitch: number}} WireEvent
 */

const utf8 = new TextDecoder();

/** @type {Record<string, (bytes: ByteReader) => number | boolean>} */
const READERS = {
  bool: (bytes) => bytes.unsigned() > 0,
  int: (bytes) => bytes.zigzag(),
  uint: (bytes) => bytes.unsigned(),
  float32: (bytes) => bytes.float(),
  float64: (bytes) => bytes.double(),
};

/**
 * The events that are new to a client whose last snapshot was so many ticks before, oldest first.
 * @type {(events: number[], ticks: number) => WireEvent[]}
 */
export function newEvents(events, ticks) {
  const found = [];
  for (const bytes = new ByteReader(events); !bytes.done;) {
    const [id, ack, age] = bytes.take(3);
    const name = utf8.decode(bytes.take(bytes.read(8)));
    const value = bytes.zigzag();
    const yaw = unpackYaw(bytes.read(16));
    const pitch = unpackPitch(bytes.signed(16));
    if (!bytes.short && age < ticks) found.push({ id, ack, name, value, yaw, pitch });
  }
  return found;
}

/**
 * A player's gear as an object with the names and the nesting that it has in Go. Another player's
 * has only the public fields.
 * @type {(notice: Notice, gear: ArrayLike<number> | undefined, own: boolean) => any}
 */
export function readGear(notice, gear, own) {
  const fields = notice.fields ?? [];
  /** @type {(number | boolean)[]} */
  const values = fields.map(({ type }) => (type === 'bool' ? false : 0));
  const bytes = new ByteReader(gear ?? []);
  for (let i = 0; !bytes.done; i++) {
    i += bytes.unsigned();
    if (!Object.hasOwn(READERS, fields[i]?.type)) break;
    values[i] = READERS[fields[i].type](bytes);
  }
  const whole = {};
  fields.forEach((field, i) => {
    if (field.name && (own || field.public)) put(whole, String(field.name).split('.'), values[i]);
  });
  return whole;
}

/** @type {(parent: any, path: string[], value: unknown) => void} */
function put(parent, [key, ...rest], value) {
  if (key in Object.prototype) return; // No exported name of Go's is, so it is a host's trick.
  if (rest.length === 0) parent[key] = value;
  else put((parent[key] ||= /^\d/.test(rest[0]) ? [] : {}), rest, value);
}
