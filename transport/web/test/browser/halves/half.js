// The browser tests run in two processes side by side, since each spends much of its time waiting for
// a game's clock. The files of a half share their browsers and one build of each host. A file also
// runs alone.

import { readdirSync } from 'node:fs';

/**
 * The examples, and all that need Firefox or the sample rules. The other half has the rest, which
 * takes about as long.
 */
const EXAMPLES = [
  'arena',
  'buttons',
  'ctf',
  'firefox',
  'holdout',
  'local',
  'replays',
  'restart',
  'rules',
  'threejs',
  'webtransport',
];

/** Runs the half named "examples" or "client". */
export async function runHalf(half) {
  process.env.HALF = half; // for helper/hosts.js
  const files = readdirSync(new URL('..', import.meta.url));
  for (const file of files.filter((name) => name.endsWith('.test.js')).sort()) {
    const its = EXAMPLES.includes(file.replace('.test.js', '')) ? 'examples' : 'client';
    if (its === half) await import(`../${file}`);
  }
}
