// Reloads the page if its host now serves something else. Go's web/build.go answers it.
//
// The page has the host's build, which stands for our client, the rules' module and the page itself.
// Of the game's files and the art, it compares those that it has loaded.

import { hasFolders } from './host.js';

const ANSWER_MS = 3000;

/** Has the changes that this tab has lately reloaded for, and when. */
const RELOADS_KEY = 'tinyfps reloaded for builds';
/** For this long a build is not reloaded for again, since two may be answering at one address. */
const FORGET_MS = 60000;

const files = hasFolders ? import('./files.js').catch(() => null) : null;
let reloading = false;

/**
 * Resolves to whether this page may go on: not if the host cannot be asked, nor if it has changed,
 * in which case the page reloads.
 */
export async function confirmBuild() {
  try {
    const batches = (await files)?.batches() ?? [{ query: '', sums: [] }];
    const changes = (await Promise.all(batches.map(changesAmong))).flat();
    if (changes.length > 0) reloadFor([...new Set(changes)].sort().join());
    return !reloading;
  } catch {
    return false;
  }
}

/**
 * Gives the host's sums that are not ours.
 * @type {(batch: {query: URLSearchParams | string, sums: string[]}) => Promise<string[]>}
 */
async function changesAmong({ query, sums }) {
  const signal = AbortSignal.timeout(ANSWER_MS);
  const address = new URL(`../../build?${query}`, import.meta.url);
  const answer = await fetch(address, { cache: 'no-store', signal });
  if (answer.status >= 400 && answer.status < 500) return []; // Something else serves the page.
  /** @type {string[]} */
  const theirs = await answer.json();
  const ours = [document.body.dataset.build, ...sums];
  return theirs.filter((sum, i) => sum !== ours[i]);
}

/**
 * Reloads the page, unless the tab has just done so for the same change.
 * @param {string} change
 */
export function reloadFor(change) {
  try {
    /** @type {[change: string, at: number][]} */
    const all = JSON.parse(sessionStorage.getItem(RELOADS_KEY) ?? '[]');
    const recent = all.filter(([, at]) => Date.now() - at < FORGET_MS);
    if (reloading || recent.some(([earlier]) => earlier === change)) return;
    sessionStorage.setItem(RELOADS_KEY, JSON.stringify([...recent, [change, Date.now()]]));
    reloading = true;
    location.reload();
  } catch {
    // Storage is forbidden or full, so nothing could stop a loop of reloads, or keep the seat.
  }
}
