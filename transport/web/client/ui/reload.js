// Keeps a seat while its page is loaded again. The seat's token is in the tab's storage only from
// when one page goes until the next mounts its client, so a duplicated tab finds nothing to take.

import { AWAY, RECONNECT } from '../net/proto/reason.js';

/** @import {Options} from '../api.js' */
/** @import {Pass, Session} from '../net/session.js' */

/** By then the seat has gone. */
const STALE_MS = 60000;

/** @type {(session: Session, options: Options, signal: AbortSignal) => void} */
export function keepSeatAcrossReload(session, { url, name }, signal) {
  if (!url) return;
  // The rest of the address may differ, as when quick play has chosen a room.
  const key = `tinyfps seat at ${hostOf(url)} of ${name ?? ''}`;
  session.present(take(key, wasReloaded()));

  // Only some browsers tell a reload from a tab that closes. There a slow load can have the whole
  // time that the host gives a dropped player.
  let reloading = false;
  /** @param {any} event */
  const noteReload = (event) => (reloading = event.activation?.navigationType === 'reload');
  addEventListener('pageswap', noteReload, { signal });

  let suspended = false;
  function suspend() {
    suspended = session.state !== 'closed';
    if (suspended) put(key, session.suspend(reloading ? RECONNECT : AWAY));
  }
  addEventListener('pagehide', suspend, { signal });

  /** The browser kept the page, and shows it again. */
  function comeBack() {
    if (!suspended) return;
    suspended = false;
    session.present(take(key, true));
    session.start();
  }
  addEventListener('pageshow', comeBack, { signal });
}

function wasReloaded() {
  const [load] = performance.getEntriesByType('navigation');
  return /** @type {PerformanceNavigationTiming | undefined} */ (load)?.type === 'reload';
}

/** @param {string | URL} url */
function hostOf(url) {
  try {
    return new URL(url, location.href).host;
  } catch {
    return ''; // the connection says what is wrong with it
  }
}

/** @type {(key: string, pass: Pass) => void} */
function put(key, pass) {
  try {
    sessionStorage.setItem(key, JSON.stringify({ ...pass, page: location.href, at: Date.now() }));
  } catch {
    // Storage is forbidden or full, and the next page joins afresh.
  }
}

/**
 * The room counts only if the same page resumes. Any other visit that asks for quick play wants the
 * best room now, and its token still takes the seat back if that is the old room.
 * @type {(key: string, resumes: boolean) => Pass}
 */
function take(key, resumes) {
  try {
    const { room, token, page, at } = JSON.parse(sessionStorage.getItem(key) ?? '{}');
    sessionStorage.removeItem(key);
    const lastRoom = resumes && page === location.href ? String(room) : '';
    if (Date.now() - at < STALE_MS) return { room: lastRoom, token: String(token) };
  } catch {
    // As in put.
  }
  return { room: '', token: '' };
}
