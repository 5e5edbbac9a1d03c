// The lobby's form.

import {
  foldTyped,
  inventRoom,
  recordLobby,
  rememberName,
  roomName,
  wishInAddress,
} from './address.js';
import { lobby, stage } from './elements.js';
import { canWatch, isPrivate, pool, servesReplays } from './host.js';
import { faultOfRoom, noteOnLink, noteOnName, noteOnRoom } from './notes.js';
import { offerLink, showLink } from './share.js';

/** @import {Wish} from './address.js' */

/** Whether an import of the lobby's has failed. The client shares those modules, and would fail too. */
export let lostModules = false;
/** The room that the page's address named. */
let linkedRoom = '';

/**
 * Shows the lobby until the signal aborts.
 * @type {(choose: (wish: Wish) => void, signal: AbortSignal) => void}
 */
export function showLobby(choose, signal) {
  /** @type {(room: string | null, watch: boolean) => void} */
  function go(room, watch) {
    const name = lobby.name.value;
    if (!isPrivate) rememberName(name);
    recordLobby({ name, room: roomInField() });
    choose({ name, room, watch });
  }

  const { name, room } = wishInAddress();
  lobby.name.value = name;
  lobby.room.value = room;
  linkedRoom = lobby.room.value;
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
    go(roomName(roomInField()), event.submitter === lobby.watch);
  };

  lobby.main.hidden = false;
  signal.addEventListener('abort', () => (lobby.main.hidden = true));
  // On a phone the keyboard would cover the buttons.
  if (!matchMedia('(pointer: coarse)').matches) (isPrivate ? lobby.play : lobby.name).focus();
  const lose = () => (lostModules = true);
  if (pool) import('./rooms.js').then(({ showRooms }) => showRooms(go, signal), lose);
  if (servesReplays) import('./recent.js').then(({ showRecent }) => showRecent(), lose);
  import('./backdrop.js').then(
    ({ showBackdrop }) => showBackdrop(stage, signal).catch(() => {}), // it is only a picture
    lose,
  );
}

/** The name of the room in the field, or "". */
function roomInField() {
  const { value } = lobby.room;
  return value === linkedRoom ? value.trim() : foldTyped(value);
}

/** Quick play may part friends, so whoever wants a link gets a room to go with it. */
function makeRoomForFriends() {
  lobby.room.value = inventRoom();
  describeFields();
  lobby.roomNote.textContent = 'Press Play to meet your friends in this room.';
}

function describeFields() {
  const room = roomName(roomInField());
  const fault = faultOfRoom(room);
  lobby.nameNote.textContent = noteOnName(lobby.name.value);
  lobby.roomNote.textContent = fault || noteOnRoom(room);
  lobby.play.disabled = Boolean(fault);
  lobby.watch.disabled = Boolean(fault);

  // Enter presses a form's first submit button, which is the one that stands out.
  const quickIsFirst = Boolean(pool) && !roomInField();
  lobby.quick.type = quickIsFirst ? 'submit' : 'button';
  lobby.quick.classList.toggle('first', quickIsFirst);
  lobby.play.classList.toggle('first', !quickIsFirst);

  // The link leads to where that button does.
  if (quickIsFirst) offerLink(makeRoomForFriends);
  else showLink(fault ? null : room);
}
