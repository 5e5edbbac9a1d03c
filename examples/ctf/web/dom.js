// Names and chat are players' own words, so they are only ever appended as text.

import { TEAMS } from './teams.js';

/** @type {(tag: string, className: string, ...children: (Node | string | number)[]) => HTMLElement} */
export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children.map((child) => (typeof child === 'number' ? String(child) : child)));
  return made;
}

/** @param {{name: string, team: number}} player */
export const nameOf = ({ name, team }) => element('bdi', `name ${TEAMS[team].name}`, name);

/**
 * Shows an element that is otherwise clear, then fades it.
 * @type {(target: Element, duration: number) => Animation}
 */
export function flash(target, duration) {
  return target.animate([{ opacity: 1 }, { opacity: 1, offset: 0.8 }, { opacity: 0 }], duration);
}

/**
 * Adds a line to a list that keeps only its newest, and each for a while.
 * @type {(list: Element, duration: number, ...children: (Node | string)[]) => void}
 */
export function addLine(list, duration, ...children) {
  const mostLines = 5;
  const line = list.appendChild(element('div', '', ...children));
  flash(line, duration).onfinish = () => line.remove();
  if (list.children.length > mostLines) list.firstElementChild?.remove();
}
