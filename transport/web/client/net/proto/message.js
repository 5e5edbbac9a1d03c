// A game's own text frames.

/** The types that the protocol keeps. A test holds this to the list in proto/message.go. */
export const RESERVED_TYPES = ['join', 'watch', 'roster', 'full', 'map', 'seat', 'respawn'];

/**
 * Whether a game may use a type. Those that start with "_" are kept for later.
 * @param {unknown} type
 */
export function isGameType(type) {
  if (typeof type !== 'string' || type === '') return false;
  return !type.startsWith('_') && !RESERVED_TYPES.includes(type);
}

/**
 * @param {string} type
 * @param {object} [body]
 */
export function encodeMessage(type, body) {
  if (!isGameType(type))
    throw new TypeError(
      `tinyFps: "${type}" is not a valid message type: use a name that is not reserved and does not start with "_"`,
    );
  return JSON.stringify({ ...body, t: type });
}
