// A page that stays open while its host is upgraded may speak the wrong version. Loading it again
// fetches the host's own client.

import { WRONG_VERSION } from '../../net/proto/reason.js';

/** @import {Client} from '../../api.js' */

/** Is in the tab's storage from such a reload until the next page reads it. */
const RELOADED_KEY = 'tinyfps reloaded for the version';

/**
 * Reloads the page when the host refuses its version. If the new page is refused straight away, as
 * behind a stale cache, it stays, and the client shows the reason.
 * @param {Client} client
 */
export function reloadOnWrongVersion(client) {
  let justReloaded = takeMark();
  client.on('roster', () => (justReloaded = false));
  client.on('full', () => (justReloaded = false));
  client.on('close', ({ code }) => {
    if (code !== WRONG_VERSION) return;
    if (!justReloaded && putMark()) location.reload();
    justReloaded = false; // "Join again" may try one more reload
  });
}

function takeMark() {
  try {
    const marked = sessionStorage.getItem(RELOADED_KEY) !== null;
    sessionStorage.removeItem(RELOADED_KEY);
    return marked;
  } catch {
    return false;
  }
}

/** Fails where storage is forbidden or full. Nothing could stop a loop of reloads there. */
function putMark() {
  try {
    sessionStorage.setItem(RELOADED_KEY, '');
    return true;
  } catch {
    return false;
  }
}
