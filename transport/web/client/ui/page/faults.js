// Shows a fault on the page, with its place in the game's files, for whoever is writing the game.

import { alert } from './elements.js';

const GAME_FOLDER = new URL('game/', location.href).href;

/** Whether the browser's next report is one that showFailure asked for. */
let failing = false;
/** A listener that throws does so each frame, and a fault that was dismissed should stay away. */
const shown = new Set();

/** Shows what a game throws while it runs. The browser has put that on the console already. */
export function watchForFaults() {
  addEventListener('error', ({ error, message, filename, lineno, colno }) => {
    const place = placeIn(error?.stack) || placeIn(`${filename}:${lineno}:${colno}`);
    if (failing || place) show(error ?? message, place);
  });
  addEventListener('unhandledrejection', ({ reason }) => {
    const place = placeIn(reason?.stack);
    if (place) show(reason, place);
  });
  alert.dismiss.onmousedown = (event) => event.preventDefault(); // the game keeps the keys
  alert.dismiss.onclick = clearAlert;
}

/** @param {string} text */
export function showAlert(text) {
  alert.text.textContent = text;
  alert.box.hidden = false;
}

export function clearAlert() {
  alert.box.hidden = true;
}

/**
 * Puts what kept the game from starting on the console and on the page. It goes by way of
 * reportError, since only the browser knows where a syntax error is.
 * @param {unknown} error
 */
export async function showFailure(error) {
  const cause = (await missingImport(error)) ?? error;
  failing = true;
  reportError(cause);
  failing = false;
}

/** @type {(error: unknown, place: string) => void} */
function show(error, place) {
  const lead = failing ? 'The game could not start' : 'The game has a fault';
  const message = error instanceof Error ? error.message : String(error);
  const text = `${lead}: ${message}${place ? ` (${place})` : ''}`;
  if (shown.has(text) && !failing) return;
  shown.add(text);
  showAlert(text);
}

/**
 * The first place in the game's files that a stack names, as "game.js:3:14", or "".
 * @param {unknown} stack
 */
function placeIn(stack) {
  const places = String(stack).split(GAME_FOLDER).slice(1);
  return places.map((rest) => /^[^\s:]+:\d+:\d+/.exec(rest)?.[0]).find(Boolean) ?? '';
}

/**
 * Browsers do not say which import was missing, or where it stands. Their record of what was fetched
 * has the file, and the game's sources have the line.
 * @param {unknown} error
 */
async function missingImport(error) {
  if (!(error instanceof TypeError) || placeIn(error.stack)) return null;
  const fetched = /** @type {PerformanceResourceTiming[]} */ (
    performance.getEntriesByType('resource')
  );
  const scripts = fetched.filter(
    (entry) => entry.initiatorType === 'script' || entry.name.startsWith(GAME_FOLDER),
  );
  const missing = scripts.find((entry) => entry.responseStatus >= 400);
  if (!missing) return null;

  const file = missing.name.replace(GAME_FOLDER, '');
  let where = '';
  for (const { name } of scripts.filter((entry) => entry.name.startsWith(GAME_FOLDER))) {
    const line = await lineThatImports(name, missing.name).catch(() => 0);
    if (line > 0) where = `, imported at ${name.replace(GAME_FOLDER, '')}:${line}`;
  }
  return new Error(`cannot load ${file}${where}: HTTP ${missing.responseStatus}`, { cause: error });
}

/**
 * Counts from 1, and is 0 if there is none.
 * @type {(importer: string, imported: string) => Promise<number>}
 */
async function lineThatImports(importer, imported) {
  const source = await (await fetch(importer)).text();
  /** @param {string} line */
  function imports(line) {
    const specifier = /(?:from|import)\s*\(?['"]([./][^'"]*)/.exec(line)?.[1];
    return specifier && new URL(specifier, importer).href === imported;
  }
  return source.split('\n').findIndex(imports) + 1;
}
