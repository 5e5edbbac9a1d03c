// The parts of index.html.

/** @type {(selector: string) => any} */
const find = (selector) => document.querySelector(selector);

/** @type {HTMLElement} */
export const stage = find('#stage');

export const lobby = {
  /** @type {HTMLElement} */
  main: find('#lobby'),
  /** @type {HTMLFormElement} */
  form: find('#lobby form'),
  /** @type {HTMLInputElement} */
  name: find('[name=name]'),
  /** @type {HTMLElement} */
  nameNote: find('#name-note'),
  /** @type {HTMLInputElement} */
  room: find('[name=room]'),
  /** @type {HTMLElement} */
  roomNote: find('#room-note'),
  /** @type {HTMLButtonElement} */
  quick: find('#quick'),
  /** @type {HTMLButtonElement} */
  play: find('#play'),
  /** @type {HTMLButtonElement} */
  watch: find('#watch'),
  /** @type {HTMLInputElement} */
  link: find('#link'),
  /** @type {HTMLElement} */
  linkNote: find('#link-note'),
};

export const rooms = {
  /** @type {HTMLElement} */
  section: find('#rooms'),
  /** @type {HTMLElement} */
  list: find('#rooms ul'),
};

export const bar = {
  /** @type {HTMLElement} */
  nav: find('#bar'),
  /** @type {HTMLAnchorElement} */
  share: find('#share'),
  /** @type {HTMLButtonElement} */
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

/** @type {NodeListOf<HTMLButtonElement>} */
export const copyButtons = document.querySelectorAll('.copy');
