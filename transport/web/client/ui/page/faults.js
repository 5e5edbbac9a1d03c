// Shows an error on the page, with its position in the game's files, for whoever is writing the game.
// A page with a game or rules runs this module first. Any other loads it only if it cannot start.

import { load } from '../../net/demand.js';
import { showAlert } from './alert.js';
import { gamePath } from './host.js';
import { GAME_FOLDER, originOf, placeIn, traceRejections } from './origins.js';

const NO_PLACE = 'the browser does not say where';

/** Whether the browser's next report is one that showFailure asked for. */
let failing = false;
/** A listener that throws does so each frame, and a fault that was dismissed should stay away. */
const shown = new Set();
/** @type {Set<string>} The scripts that the page's policy has refused. */
const blocked = new Set();

// The browser has put these on the console already.
addEventListener('error', ({ error, message, filename, lineno, colno }) => {
  const place = originOf(error).place || placeIn(`${filename}:${lineno}:${colno}`);
  // The first line of a fault in the rules has its place, and the console has the stack.
  if (error?.name === 'RulesError') show(error.message.split('\n')[0], '');
  else if (failing || place) show(error ?? message, place);
});
if (gamePath) {
  traceRejections();
  addEventListener('unhandledrejection', ({ reason }) => showRejection(reason));
  addEventListener('securitypolicyviolation', ({ blockedURI, effectiveDirective }) => {
    if (effectiveDirective.startsWith('script-src')) blocked.add(blockedURI);
  });
}

/**
 * Puts what kept the game from starting on the console and on the page. It goes by way of
 * reportError, since only the browser knows where a syntax error is.
 * @param {unknown} error
 */
export async function showFailure(error) {
  const cause = (await badImport(error)) ?? error;
  failing = true;
  reportError(cause);
  failing = false;
}

/**
 * A rejection with no place is taken for the game's, unless it comes from a browser's extension.
 * @param {any} reason
 */
async function showRejection(reason) {
  const { place } = originOf(reason);
  const explained = await badImport(reason);
  if (explained) show(explained, '');
  else if (place || !/-extension:/.test(reason?.stack)) show(reason, place || NO_PLACE);
}

/** @type {(error: unknown, place: string) => void} */
function show(error, place) {
  const lead = failing ? 'The game could not start' : 'Error in the game';
  const message = String(Object(error).message ?? error);
  const { url } = originOf(error);
  const file = url ? `${url.replace(GAME_FOLDER, '')}: ` : '';
  const text = `${lead}: ${file}${message}${place ? ` (${place})` : ''}`;
  if (shown.has(text) && !failing) return;
  shown.add(text);
  showAlert(text);
}

/**
 * Says which import failed, if that is what an error is about.
 * @param {unknown} error
 */
async function badImport(error) {
  if (!(error instanceof TypeError) || originOf(error).place) return null;
  try {
    /** @type {typeof import('./imports.js')} */
    const { explainImport } = await load(new URL('./imports.js', import.meta.url));
    return await explainImport(error, [...blocked]);
  } catch {
    return null; // the host is down, and the browser's own words must do
  }
}
