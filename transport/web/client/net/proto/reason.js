// The codes that a connection closes with. docs/reference/protocol.md lists them all.

export const NORMAL = 1000;
export const GOING_AWAY = 1001;
export const MALFORMED = 1002;
/** A close frame with no code. */
export const NO_CODE = 1005;
/** No close frame at all. */
export const DROPPED = 1006;
/** The room has been saved, and goes on in another process. */
export const SUSPENDED = 1012;
/** The host has refused us for now. */
export const TRY_LATER = 1013;
/** From either end, this gives up the connection but not the seat. */
export const RECONNECT = 4000;
/** From a page that is being closed or reloaded: the seat is held for a moment. */
export const AWAY = 4001;
/** The host speaks another version of the native dialect. */
export const WRONG_VERSION = 4103;

/**
 * Whether a client that was closed with this code should come back.
 * @param {number} code
 */
export function shouldRetry(code) {
  const hostFailed = code >= 1011 && code <= 1015;
  const invitedBack = code >= RECONNECT && code < 4100;
  return code === GOING_AWAY || code === NO_CODE || code === DROPPED || hostFailed || invitedBack;
}
