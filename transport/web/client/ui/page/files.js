// Notes which version of each of the game's files and images the page has loaded, for build.js.
// Only a page whose server has such folders loads this module.

/** A request must fit what proxies allow, and the host's limit of 100 files. */
const QUERY_CHARS = 4000;
const MOST_FILES = 100;

const ROOT = new URL('../../', import.meta.url).href;
const IN_FOLDER = /^(game|art|client)\//;
/** In an ETag, which a proxy may have added to. */
const SUM = /[\da-f]{24}/;

/** @type {Map<string, string>} The sums of the files that were loaded, by name; "" if missing. */
const loaded = new Map();
/** @type {Set<string>} The addresses of those, and of any that are being looked up. */
const noted = new Set();

new PerformanceObserver((list) => {
  for (const entry of list.getEntries()) note(/** @type {PerformanceResourceTiming} */ (entry));
}).observe({ type: 'resource', buffered: true });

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

/** Divides the loaded files among requests, of which there is at least one. */
export function batches() {
  const all = [{ query: new URLSearchParams(), sums: /** @type {string[]} */ ([]) }];
  for (const [name, sum] of loaded) {
    const last = all[all.length - 1];
    if (last.sums.length >= MOST_FILES || String(last.query).length > QUERY_CHARS) {
      all.push({ query: new URLSearchParams(), sums: [] });
    }
    all[all.length - 1].query.append('file', name);
    all[all.length - 1].sums.push(sum);
  }
  return all;
}
