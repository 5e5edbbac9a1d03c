// The settings and the graph, which load when they are first opened.

import { load } from '../net/demand.js';
import { append } from './dom.js';

/** @import {Parts} from './mount.js' */

/** @typedef {{toggle(): void}} Panel */
/** @typedef {Pick<Parts, 'core' | 'controls' | 'overlay' | 'playback'>} PanelParts */

const APOLOGY_MS = 4000;

/**
 * Returns what opens and closes a panel, whose class is the default export of the first module.
 * It is handed the others.
 * @type {(name: string, urls: URL[], parts: PanelParts, signal: AbortSignal) => () => Promise<void>}
 */
export function lazyPanel(name, urls, parts, signal) {
  /** @type {Panel | undefined} */
  let panel;
  let isLoading = false;
  return async () => {
    if (isLoading) return; // a second press on a slow link is no wish to close it
    isLoading = true;
    const modules = await Promise.all(urls.map(load)).catch(() =>
      apologize(parts.overlay.root, name),
    );
    isLoading = false;
    if (!modules || signal.aborted) return;
    const [{ default: Class }, ...others] = modules;
    panel ??= /** @type {Panel} */ (new Class(parts, signal, ...others));
    panel.toggle();
  };
}

/** @type {(root: ShadowRoot, name: string) => void} */
function apologize(root, name) {
  const apology = append(root, 'div', {
    className: 'fps-apology',
    role: 'alert',
    textContent: `The ${name} could not be loaded. Check your connection, and try again.`,
  });
  setTimeout(() => apology.remove(), APOLOGY_MS);
}
