// The page: the lobby, then the game.

import { addressIsComplete, reloadWith, showRoomInAddress, wishInAddress } from './address.js';
import { bar, lobby, stage } from './elements.js';
import { showFailure, watchForFaults } from './faults.js';
import { canWatch, play } from './play.js';
import { enableCopyButtons, showLink } from './share.js';

/** @import {Wish} from './address.js' */

const backdrop = new AbortController();
let hasFailed = false;

function showLobby() {
  lobby.form.hidden = false;
  lobby.name.focus();
  import('./backdrop.js').then(
    ({ showBackdrop }) => showBackdrop(stage, backdrop.signal),
    () => {}, // only a picture; leaving the page cuts it off
  );
}

/** @param {Wish} wish */
async function enter(wish) {
  lobby.form.hidden = true;
  try {
    await play(wish, () => {
      backdrop.abort();
      bar.nav.hidden = false;
    });
  } catch (error) {
    hasFailed = true;
    bar.nav.hidden = true;
    lobby.form.hidden = false;
    await showFailure(error);
  }
}

/** @param {SubmitEvent} event */
function submit(event) {
  event.preventDefault();
  const wish = {
    name: lobby.name.value,
    room: lobby.room.value,
    watch: event.submitter === lobby.watch,
  };
  if (hasFailed) {
    reloadWith(wish); // a page keeps a module that failed, even after its file is mended
    return;
  }
  showRoomInAddress(wish.room);
  enter(wish);
}

watchForFaults();
enableCopyButtons();
lobby.name.value = wishInAddress.name;
lobby.room.value = wishInAddress.room;
lobby.watch.hidden = !canWatch;
lobby.room.oninput = () => showLink(lobby.room.value);
lobby.form.onsubmit = submit;
showLink(wishInAddress.room);

const watch = canWatch && wishInAddress.watch;
if (watch || addressIsComplete) enter({ ...wishInAddress, watch });
else showLobby();
