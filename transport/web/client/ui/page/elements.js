// The parts of index.html.

/** @type {(selector: string) => any} */
const find = (selector) => document.querySelector(selector);

/** @type {HTMLElement} */
export const stage = find('#stage');

export const lobby = {
  /** @type {HTMLFormElement} */
  form: find('#lobby'),
  /** @type {HTMLInputElement} */
  name: find('[name=name]'),
  /** @type {HTMLInputElement} */
  room: find('[name=room]'),
  /** @type {HTMLButtonElement} */
  watch: find('#watch'),
  /** @type {HTMLInputElement} */
  link: find('#link'),
};

export const bar = {
  /** @type {HTMLElement} */
  nav: find('#bar'),
  /** @type {HTMLAnchorElement} */
  share: find('#share'),
  /** @type {HTMLAnchorElement} */
  leave: find('#leave'),
};

export const alert = {
  /** @type {HTMLElement} */
  box: find('#alert'),
  /** @type {HTMLElement} */
  text: find('#error'),
  /** @type {HTMLButtonElement} */
  dismiss: find('#dismiss'),
};
