// Runs every test file of this folder in one process, so that they share one browser and one build
// of each host. A file also runs alone.

import { readdirSync } from 'node:fs';

const names = readdirSync(new URL('.', import.meta.url)).filter((name) =>
  name.endsWith('.test.js'),
);
for (const name of names.sort()) await import(`./${name}`);
