// A room that only acknowledges inputs and sends snapshots of the right size at 30 Hz.
// With no physics it costs less than any real tiny-fps server on the same runtime.

/** @typedef {(data: string | Uint8Array) => unknown} Send */

/** @type {Map<string, ReturnType<typeof open>>} */
const rooms = new Map();

/**
 * Seats a player and returns the function that takes its binary frames.
 * @param {string} path
 * @param {Send} send
 * @param {Send} [publish] sends to the whole room at once
 * @returns {(input: Uint8Array) => void}
 */
export function seat(path, send, publish) {
  const room = rooms.get(path) ?? open(publish);
  rooms.set(path, room);
  const id = room.senders.push(send) - 1;
  const at = 4 + 24 * id;
  room.frame[3] = id + 1;
  room.frame[at] = id;
  room.frame[at + 21] = room.frame[at + 22] = 0xff;
  send(JSON.stringify({ t: 'roster', you: id, players: [] }));
  return (input) => {
    room.frame[at + 21] = input[1];
    room.frame[at + 22] = input[2];
  };
}

/** @param {Send} [publish] */
function open(publish) {
  const room = { senders: /** @type {Send[]} */ ([]), frame: new Uint8Array(4 + 24 * 255) };
  room.frame[0] = 2;
  setInterval(() => {
    const snapshot = room.frame.subarray(0, 4 + 24 * room.senders.length);
    if (publish) publish(snapshot);
    else for (const send of room.senders) send(snapshot);
  }, 1000 / 30);
  return room;
}
