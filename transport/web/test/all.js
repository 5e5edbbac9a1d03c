// Runs every unit test in one process, so that the client is loaded and compiled once. A test must
// therefore put back any global that it changes. A file also runs alone.

import { readdirSync } from 'node:fs';

for (const file of readdirSync(new URL('.', import.meta.url)).sort()) {
  if (file.endsWith('.test.js')) await import(`./${file}`);
}
