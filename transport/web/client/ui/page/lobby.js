// The lobby's form.

import { recordLobby, rememberName, roomName, wishInAddress } from './address.js';
import { lobby, stage } from './elements.js';
import { canWatch, isPrivate, pool } from './host.js';
import { faultOfRoom, noteOnLink, noteOnName, noteOnRoom } from './notes.js';
import { showRooms } from './rooms.js';
import { showLink } from './share.js';

/** @import {Wish} from './address.js' */

/**
 * Shows the lobby until the signal aborts.
 * @type {(choose: (wish: Wish) => void, signal: AbortSignal) => void}
 */
export function showLobby(choose, signal) {
  /** @type {(room: string | null, watch: boolean) => void} */
  function go(room, watch) {
    const name = lobby.name.value;
    if (!isPrivate) rememberName(name);
    recordLobby({ name, room: lobby.room.value });
    choose({ name, room, watch });
  }

  const { name, room } = wishInAddress();
  lobby.name.value = name;
  lobby.room.value = room;
  lobby.watch.hidden = !canWatch;
  lobby.quick.hidden = !pool;
  lobby.linkNote.textContent = noteOnLink(location.hostname);
  describeFields();
  lobby.form.oninput = describeFields;
  lobby.quick.onclick = (event) => {
    event.preventDefault();
    go(null, false);
  };
  lobby.form.onsubmit = (event) => {
    event.preventDefault();
    go(roomName(lobby.room.value), event.submitter === lobby.watch);
  };

  lobby.main.hidden = false;
  signal.addEventListener('abort', () => (lobby.main.hidden = true));
  // On a phone the keyboard would cover the buttons.
  if (!matchMedia('(pointer: coarse)').matches) (isPrivate ? lobby.play : lobby.name).focus();
  if (pool) showRooms(go, signal);
  // It is only a picture, and leaving the page cuts it off, so a failure is ignored.
  import('./backdrop.js').then(({ showBackdrop }) => showBackdrop(stage, signal)).catch(() => {});
}

function describeFields() {
  const room = roomName(lobby.room.value);
  const fault = faultOfRoom(room);
  lobby.nameNote.textContent = noteOnName(lobby.name.value);
  lobby.roomNote.textContent = fault || noteOnRoom(room);
  lobby.play.disabled = Boolean(fault);
  lobby.watch.disabled = Boolean(fault);
  showLink(fault ? null : room);

  // Enter presses a form's first submit button, which is the one that stands out.
  const quickIsFirst = Boolean(pool) && !lobby.room.value.trim();
  lobby.quick.type = quickIsFirst ? 'submit' : 'button';
  lobby.quick.classList.toggle('first', quickIsFirst);
  lobby.play.classList.toggle('first', !quickIsFirst);
}
