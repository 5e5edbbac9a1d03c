// Finds the import that kept a game from loading. Browsers do not say where it stands, and often not
// which it is. Their record of what was fetched has the files, and the game's sources have the line.
// Loaded on demand.

import { GAME_FOLDER } from './origins.js';

/** @typedef {{specifier: string, importer: string, line: number}} Import */

const IMPORT = /(?:\bfrom|\bimport)\s*\(?\s*['"]([^'"\n]+)['"]/g;
const COMMENT = /^\s*\/\/.*|^\s*\/\*[^]*?\*\//gm;
const PATH = /^\.{0,2}\//;

/**
 * Returns an error that names the import and its place, or null if none is at fault.
 * @type {(error: TypeError, blocked: string[]) => Promise<Error | null>} blocked has the
 *   addresses that the page's policy has refused.
 */
export async function explainImport(error, blocked) {
  const fetched = /** @type {PerformanceResourceTiming[]} */ (
    performance.getEntriesByType('resource')
  );

  /** @param {Import} one */
  function faultOf({ specifier, importer }) {
    if (!PATH.test(specifier) && !URL.canParse(specifier)) {
      const advice = 'a browser needs a path that starts with ./ or ../, or a URL';
      return error.message.includes(specifier) ? advice : '';
    }
    const { href } = new URL(specifier, importer);
    if (blocked.some((address) => href.startsWith(address))) {
      return "the page's Content-Security-Policy forbids it. Allow its origin in script-src, with web.Config.Policy";
    }
    const status = fetched.find(({ name }) => name === href)?.responseStatus ?? 0;
    return status >= 400 ? `HTTP ${status}` : '';
  }

  const sources = fetched.filter(
    ({ name }) => name.startsWith(GAME_FOLDER) && /\.m?js$/.test(name),
  );
  const imports = await Promise.all(sources.map(({ name }) => importsOf(name)));
  const culprit = imports.flat().find(faultOf);
  if (!culprit) return null;
  const file = culprit.specifier.replace(/^\.\//, '');
  const place = `${culprit.importer.replace(GAME_FOLDER, '')}:${culprit.line}`;
  const message = `cannot load ${file}, imported at ${place}: ${faultOf(culprit)}`;
  return new Error(message, { cause: error });
}

/** @type {(importer: string) => Promise<Import[]>} */
async function importsOf(importer) {
  const source = await (await fetch(importer)).text();
  const code = source.replace(COMMENT, (comment) => comment.replace(/.+/g, ''));
  return code.split('\n').flatMap((text, i) => {
    return [...text.matchAll(IMPORT)].map(([, specifier]) => ({
      specifier,
      importer,
      line: i + 1,
    }));
  });
}
