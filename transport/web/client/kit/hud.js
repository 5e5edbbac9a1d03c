// Parts for a game's HUD. Names and chat are players' own words, so all text is appended as text.

import { css } from '../ui/dom.js';

/** @import {Client} from '../api.js' */

/** @typedef {Node | string | number} Child */

const RETRY_MS = 2000;

const FLASHES_CSS = css`
  @layer kit {
    .kit-hit,
    .kit-tint {
      position: absolute;
      inset: 0;
      opacity: 0;
    }
    .kit-tint {
      background: radial-gradient(transparent 40%, currentColor 120%);
    }
    .kit-hit {
      width: 48px;
      height: 48px;
      margin: auto;
      rotate: 45deg;
      mask: radial-gradient(closest-side, #0000 48%, #000 50%);
      background:
        linear-gradient(currentColor 0 0) center / 100% 3px no-repeat,
        linear-gradient(currentColor 0 0) center / 3px 100% no-repeat;
    }
  }
`;

/**
 * Creates an element. A string child is added as text, never as HTML.
 * @type {(tag: string, className: string, ...children: Child[]) => HTMLElement}
 */
export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children.map((child) => (typeof child === 'number' ? String(child) : child)));
  return made;
}

/**
 * Returns a name in its colour. A right-to-left name does not reorder the words around it.
 * @param {{name: string, color?: string}} named
 */
export function nameOf({ name, color = '#fff' }) {
  const made = element('bdi', 'kit-name', name);
  made.style.setProperty('--color', color);
  return made;
}

/**
 * Shows an element whose opacity is otherwise 0, and fades it out within ms milliseconds.
 * @type {(target: Element, ms: number) => Animation}
 */
export function flash(target, ms) {
  const fadeMs = Math.min(ms / 2, 600);
  return target.animate({ opacity: [1, 1, 0], offset: [0, 1 - fadeMs / ms, 1] }, ms);
}

/**
 * Adds a style sheet from a file. The HUD is invisible while it first loads.
 * @type {(client: Client, href: string | URL) => void}
 */
export function addSheet({ hud }, href) {
  const sheet = Object.assign(document.createElement('link'), { rel: 'stylesheet', href });
  const reveal = () => hud.style.removeProperty('visibility');
  hud.style.visibility = 'hidden';
  sheet.onload = reveal;
  sheet.onerror = () => {
    reveal();
    setTimeout(() => sheet.isConnected && hud.prepend(sheet), RETRY_MS); // which loads it again
  };
  hud.prepend(sheet);
}

/**
 * Returns two functions that take an optional colour. hit flashes a cross over the crosshair, and
 * tint flashes the edges of the screen.
 * @param {Client} client
 */
export function addFlashes(client) {
  client.style(FLASHES_CSS);
  /** @type {(className: string, ms: number, usual: string) => (color?: string) => void} */
  function add(className, ms, usual) {
    const layer = element('div', className);
    client.hud.prepend(layer); // under all text
    return (color = usual) => {
      layer.style.color = color;
      flash(layer, ms);
    };
  }
  return { hit: add('kit-hit', 350, '#fff'), tint: add('kit-tint', 600, '#d9200f') };
}
