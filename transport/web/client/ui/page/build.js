// Reloads the page if its host now serves something else. Go's web/build.go answers it.
//
// The page has the host's build, which stands for our client, the rules' module and the page itself.
// Of the game's files and the art, it compares those that it has loaded.

const ANSWER_MS = 3000;
/** A request must fit what proxies allow, and the host's limit of 100 files. */
const QUERY_CHARS = 4000;
const MOST_FILES = 100;

/** Has the builds that this tab has lately reloaded for, and when. */
const RELOADS_KEY = 'tinyfps reloaded for builds';
/** For this long a build is not reloaded for again, since two may be answering at one address. */
const FORGET_MS = 60000;

const ROOT = new URL('../../', import.meta.url).href;
const IN_FOLDER = /^(game|art|client)\//;
/** In an ETag, which a proxy may have added to. */
const SUM = /[\da-f]{24}/;

/** @type {Map<string, string>} The sums of the files that were loaded, by name; "" if missing. */
const loaded = new Map();
/** @type {Set<string>} The addresses of those, and of any that are being looked up. */
const noted = new Set();
let reloading = false;

/** Starts to note the files that the page loads. */
export function watchFiles() {
  new PerformanceObserver((list) => {
    for (const entry of list.getEntries()) note(/** @type {PerformanceResourceTiming} */ (entry));
  }).observe({ type: 'resource', buffered: true });
}

/** @param {PerformanceResourceTiming} entry */
async function note({ name: address, responseStatus }) {
  const [path] = address.slice(ROOT.length).split(/[?#]/);
  if (!address.startsWith(ROOT) || !IN_FOLDER.test(path) || noted.has(address)) return;
  // A load that failed may be tried again. Not every browser gives a status.
  if (responseStatus === 0 || responseStatus >= 500) return;
  noted.add(address);
  try {
    const sum = responseStatus === 404 ? '' : await sumInCache(address);
    const name = decodeURIComponent(path);
    if (sum !== undefined && !loaded.has(name)) loaded.set(name, sum);
  } catch {
    // The file was not cached, and the host has gone. Nothing says that it has changed.
  }
}

/**
 * The cache has the very version that was loaded, whichever build answers by now.
 * @param {string} address
 */
async function sumInCache(address) {
  const { headers, body } = await fetch(address, { cache: 'force-cache' });
  body?.cancel();
  return headers.get('ETag')?.match(SUM)?.[0];
}

/**
 * Resolves to whether this page may go on: not if the host cannot be asked, nor if it has changed,
 * in which case the page reloads.
 */
export async function confirmBuild() {
  try {
    const changes = (await Promise.all(batches().map(changesAmong))).flat();
    if (!reloading && changes.length > 0 && noteReload([...new Set(changes)].sort().join())) {
      reloading = true;
      location.reload();
    }
    return !reloading;
  } catch {
    return false;
  }
}

/** Divides the loaded files among requests, of which there is at least one. */
function batches() {
  const all = [new URLSearchParams()];
  for (const name of loaded.keys()) {
    const last = all[all.length - 1];
    if (last.size >= MOST_FILES || String(last).length > QUERY_CHARS) {
      all.push(new URLSearchParams());
    }
    all[all.length - 1].append('file', name);
  }
  return all;
}

/**
 * Gives the host's sums that are not ours.
 * @param {URLSearchParams} query
 * @returns {Promise<string[]>}
 */
async function changesAmong(query) {
  const signal = AbortSignal.timeout(ANSWER_MS);
  const answer = await fetch(`${ROOT}build?${query}`, { cache: 'no-store', signal });
  if (answer.status >= 400 && answer.status < 500) return []; // Something else serves the page.
  /** @type {string[]} */
  const sums = await answer.json();
  const ours = [document.body.dataset.build, ...query.getAll('file').map((f) => loaded.get(f))];
  return sums.filter((sum, i) => sum !== ours[i]);
}

/**
 * Is false if the tab has just reloaded for the same changes. So it is where storage is forbidden or
 * full, since nothing could stop a loop of reloads there, or keep the seat.
 * @param {string} changes
 */
function noteReload(changes) {
  try {
    /** @type {[changes: string, at: number][]} */
    const all = JSON.parse(sessionStorage.getItem(RELOADS_KEY) ?? '[]');
    const recent = all.filter(([, at]) => Date.now() - at < FORGET_MS);
    if (recent.some(([earlier]) => earlier === changes)) return false;
    sessionStorage.setItem(RELOADS_KEY, JSON.stringify([...recent, [changes, Date.now()]]));
    return true;
  } catch {
    return false;
  }
}
