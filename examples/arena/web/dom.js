// Names are players' own words, so they are only ever set as text.

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function element(tag, className, ...children) {
  const e = Object.assign(document.createElement(tag), { className });
  e.append(...children);
  return e;
}

/** @param {import('./game.js').Person} person */
export function nameOf({ name, color }) {
  const e = element('bdi', 'name', name);
  e.style.setProperty('--color', color);
  return e;
}
