// The banner that shows an error.

import { alert } from './elements.js';

alert.dismiss.onmousedown = (event) => event.preventDefault(); // the game keeps the keys
alert.dismiss.onclick = clearAlert;

/** @param {string} text */
export function showAlert(text) {
  alert.text.textContent = text;
  alert.box.hidden = false;
}

export function clearAlert() {
  alert.box.hidden = true;
}
