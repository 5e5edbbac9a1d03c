// The settings and the graph, which load when they are first opened.

import { load } from '../net/demand.js';
import { append } from './dom.js';

/** @import {Parts} from './mount.js' */

const APOLOGY_MS = 4000;

/**
 * Returns the functions that open and close them.
 * @param {Pick<Parts, 'core' | 'controls' | 'overlay'>} parts
 * @param {AbortSignal} signal
 */
export function lazyPanels({ core, controls, overlay }, signal) {
  /**
   * @param {string} name
   * @param {URL} url
   * @param {(module: any) => {toggle(): void}} create
   */
  function toggler(name, url, create) {
    /** @type {{toggle(): void} | undefined} */
    let panel;
    let isLoading = false;
    return async () => {
      if (isLoading) return; // a second press on a slow link is no wish to close it
      isLoading = true;
      const module = await load(url).catch(() => apologize(name));
      isLoading = false;
      if (!module || signal.aborted) return;
      panel ??= create(module);
      panel.toggle();
    };
  }

  /** @param {string} name */
  function apologize(name) {
    const apology = append(overlay.root, 'div', {
      className: 'fps-apology',
      role: 'alert',
      textContent: `The ${name} cannot be loaded now. Try again when the host is back.`,
    });
    setTimeout(() => apology.remove(), APOLOGY_MS);
  }

  return {
    toggleGraph: toggler(
      'graph',
      new URL('./graph.js', import.meta.url),
      (/** @type {typeof import('./graph.js')} */ { Graph }) => new Graph(overlay, core, signal),
    ),
    toggleSettings: toggler(
      'settings',
      new URL('./settings-panel.js', import.meta.url),
      (/** @type {typeof import('./settings-panel.js')} */ { SettingsPanel }) =>
        new SettingsPanel(overlay, controls, signal),
    ),
  };
}
