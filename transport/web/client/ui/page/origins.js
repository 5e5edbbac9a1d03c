// Where in the game's files a fault began.

export const GAME_FOLDER = new URL('game/', location.href).href;

/** Long enough for a rejection to pass along its chain of promises and be reported. */
const KEEP_MS = 10000;

/** @type {Map<unknown, {place: string, url?: string}>} By the reason for a rejection. */
const calls = new Map();

/**
 * The first place in the game's files that a stack names, as "game.js:3:14", or "".
 * @param {unknown} stack
 */
export function placeIn(stack) {
  const places = String(stack).split(GAME_FOLDER).slice(1);
  return places.map((rest) => /^[^\s:]+:\d+:\d+/.exec(rest)?.[0]).find(Boolean) ?? '';
}

/**
 * The place of whatever was thrown, or "", and the file that was being read, if any.
 * @type {(thrown: any) => {place: string, url?: string}}
 */
export function originOf(thrown) {
  return calls.get(thrown) ?? { place: placeIn(thrown?.stack) };
}

/**
 * What these functions reject with has no stack, or none of the caller's. So this has them note who
 * called, for originOf. They behave as before.
 */
export function traceRejections() {
  trace(window, 'fetch');
  trace(Response.prototype, 'json');
  trace(HTMLMediaElement.prototype, 'play');
  trace(Promise, 'reject');

  const { parse } = JSON;
  JSON.parse = (text, reviver) => {
    try {
      return parse(text, reviver);
    } catch (error) {
      throw unmuted(error);
    }
  };
}

/**
 * Chromium takes bad JSON for a script of another origin, and so tells a page nothing of its error.
 * It does tell of a copy.
 * @param {unknown} error
 */
function unmuted(error) {
  return error instanceof SyntaxError ? new SyntaxError(error.message, { cause: error }) : error;
}

/** @type {(owner: any, name: string) => void} */
function trace(owner, name) {
  const original = owner[name];
  /** @param {unknown[]} args */
  owner[name] = function (...args) {
    const place = placeIn(new Error().stack);
    const url = this instanceof Response ? this.url : undefined;
    const promise = original.apply(this, args);
    if (!place) return promise;
    return promise.catch((/** @type {unknown} */ error) => {
      const reason = url === undefined ? error : unmuted(error);
      if (!originOf(reason).place || url) calls.set(reason, { place, url });
      setTimeout(() => calls.delete(reason), KEEP_MS);
      throw reason;
    });
  };
}
