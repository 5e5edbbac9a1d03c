// The buttons for the settings and for full screen.

import { append, appendIcon } from './dom.js';

// Paths in a square of 24.
const SLIDERS = 'M3 6h18M3 12h18M3 18h18M8 3.5v5M16 9.5v5M10 15.5v5';
const CORNERS = 'M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5';

/** @type {(root: ShadowRoot, toggleSettings: () => void) => void} */
export function addTools(root, toggleSettings) {
  const tools = append(root, 'div', { className: 'fps-tools' });
  addButton(tools, 'Settings', SLIDERS, toggleSettings);
  // An iPhone has no full screen for pages, and a frame may be denied it.
  if (document.fullscreenEnabled)
    addButton(tools, 'Full screen', CORNERS, () => toggleFullScreen(root));
}

/** @type {(tools: HTMLElement, label: string, icon: string, onclick: () => void) => void} */
function addButton(tools, label, icon, onclick) {
  // Out of the tab order, so that one Tab leaves the game. Both have keys of their own: O and F11.
  const button = append(tools, 'button', { ariaLabel: label, title: label, tabIndex: -1, onclick });
  appendIcon(button, icon);
}

/** @param {ShadowRoot} root */
function toggleFullScreen({ host }) {
  const change = host.matches(':fullscreen')
    ? document.exitFullscreen()
    : host.requestFullscreen({ navigationUI: 'hide' });
  change.catch(() => {}); // the browser said no, and the picture stays as it is
}
