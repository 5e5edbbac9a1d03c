// The records that follow the players of a compact snapshot: the twin of Go's proto/extras.go.

/**
 * @typedef {object} Extras
 * @property {number} lead How many ticks the receiver's own clock is ahead of the snapshot's.
 * @property {number} vx With vz, what is left of the receiver's pushes.
 * @property {number} vz
 * @property {number[]} motion How the receiver's motion differs from the map's, in bytes.
 * @property {number[]} movers The state of the doors and lifts, in bytes.
 * @property {number[]} solid Bit id % 8 of byte id / 8 is set for each player who is solid.
 * @property {number} fastest The most that anyone has lately done in m/s, if more than a stock run.
 * @property {number[]} gear The receiver's, of a game's rules, in bytes.
 * @property {number[]} looks The shapes and the public gear of the players.
 * @property {number[]} events What rules/wire.js reads.
 * @property {number[]} actors What actors/wire.js reads.
 */

const LEAD_TAG = 1;
const PUSH_TAG = 2;
const MOTION_TAG = 3;
const MOVERS_TAG = 4;
const SOLID_TAG = 5;
const FASTEST_TAG = 6;
// The record with the tag 7 has the keys of the last step, which only the rules' module needs.
const GEAR_TAG = 8;
const LOOKS_TAG = 9;
const EVENTS_TAG = 10;
const ACTORS_TAG = 11;

/** @returns {Extras} */
export function noExtras() {
  const ofRules = { gear: [], looks: [], events: [] };
  return {
    lead: 0,
    vx: 0,
    vz: 0,
    motion: [],
    movers: [],
    solid: [],
    fastest: 0,
    actors: [],
    ...ofRules,
  };
}

/**
 * Reads records of a tag, a length and that many bytes. It skips those that it does not know, which
 * are the frame's room to grow.
 * @param {Uint8Array} bytes
 * @returns {Extras | null} null if they end in the middle of a record.
 */
export function decodeExtras(bytes) {
  const extras = noExtras();
  let rest = bytes;
  while (rest.length >= 2 && rest.length >= 2 + rest[1]) {
    takeRecord(extras, rest[0], rest.subarray(2, 2 + rest[1]));
    rest = rest.subarray(2 + rest[1]);
  }
  return rest.length === 0 ? extras : null;
}

/** @type {(extras: Extras, tag: number, body: Uint8Array) => void} */
function takeRecord(extras, tag, body) {
  const fields = new DataView(body.buffer, body.byteOffset, body.length);
  if (tag === LEAD_TAG && body.length === 1) {
    extras.lead = fields.getInt8(0);
  } else if (tag === PUSH_TAG && body.length === 8) {
    extras.vx = fields.getFloat32(0);
    extras.vz = fields.getFloat32(4);
  } else if (tag === MOTION_TAG) {
    extras.motion.push(...body);
  } else if (tag === MOVERS_TAG) {
    extras.movers.push(...body);
  } else if (tag === SOLID_TAG) {
    extras.solid.push(...body);
  } else if (tag === FASTEST_TAG && body.length === 1) {
    extras.fastest = body[0];
  } else if (tag === GEAR_TAG) {
    extras.gear.push(...body);
  } else if (tag === LOOKS_TAG) {
    extras.looks.push(...body);
  } else if (tag === EVENTS_TAG) {
    extras.events.push(...body);
  } else if (tag === ACTORS_TAG) {
    extras.actors.push(...body);
  }
}
