// The page. It shows what the tab's entry in the history is for: the lobby, or a game.

import {
  amendGame,
  linkIsComplete,
  linkIsForReplays,
  linkIsForWatching,
  recordGame,
  recordLobby,
  roomName,
  wishInAddress,
  wishInHistory,
} from './address.js';
import { clearAlert, showAlert } from './alert.js';
import { bar } from './elements.js';
import { hostAnswers } from './host.js';
import { lostModules, showLobby } from './lobby.js';
import { faultOfRoom } from './notes.js';
import { gameHasRun, play } from './play.js';
import { enableCopyButtons } from './share.js';

/** @import {Wish} from './address.js' */

const HOST_IS_DOWN = 'The server cannot be reached. Check your connection, and try again.';

/** Ends what is on show. */
let view = new AbortController();
let hasFailed = false;

function nextView() {
  view.abort();
  view = new AbortController();
  return view.signal;
}

function follow() {
  const wish = wishInHistory();
  if (wish) enter(wish);
  else returnToLobby();
}

async function returnToLobby() {
  const signal = nextView();
  showLobby(choose, signal);
  // Only a new page is rid of all that a game has started, such as its music.
  if (gameHasRun && !hasFailed && (await hostAnswers()) && !signal.aborted) location.reload();
}

/** @param {Wish} wish */
function choose(wish) {
  if (wishInHistory()) amendGame(wish);
  else recordGame(wish);
  enter(wish);
}

/** @param {Wish} wish */
async function enter(wish) {
  const signal = nextView();
  clearAlert();
  // A page keeps a module that failed, even after its file is mended, and a game runs once in it.
  if (hasFailed || lostModules || gameHasRun) {
    const answers = await hostAnswers();
    if (signal.aborted) return;
    if (answers) location.reload();
    else giveUp(() => showAlert(HOST_IS_DOWN));
    return;
  }
  try {
    await play(wish, signal);
  } catch (error) {
    hasFailed = true;
    const hostIsDown = error instanceof TypeError && !gameHasRun && !(await hostAnswers());
    if (!signal.aborted) giveUp(() => (hostIsDown ? showAlert(HOST_IS_DOWN) : showFailure(error)));
  }
}

/** @param {unknown} error */
function showFailure(error) {
  import('./faults.js').then(
    (faults) => faults.showFailure(error),
    () => showAlert(HOST_IS_DOWN),
  );
}

/**
 * Shows the lobby but stays in the game's entry, so that a reload tries again.
 * @param {() => void} explain
 */
function giveUp(explain) {
  hasFailed = true;
  showLobby(choose, nextView());
  explain();
}

enableCopyButtons();
if (!linkIsForReplays()) addEventListener('popstate', follow);
bar.leave.onclick = () => {
  view.abort(); // at once, so that a second click cannot go further back
  history.back();
};

const linked = wishInAddress();
if (linkIsForReplays()) {
  import('./replays.js').then(
    ({ showReplays }) => showReplays(),
    () => showAlert(HOST_IS_DOWN),
  );
} else if (linkIsComplete() && !faultOfRoom(roomName(linked.room))) {
  const wish = { name: linked.name, room: roomName(linked.room), watch: linkIsForWatching() };
  recordLobby(linked);
  choose(wish);
} else {
  follow();
}
