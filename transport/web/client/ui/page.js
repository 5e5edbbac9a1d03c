// The page: the lobby, then the client. It needs only the stock API of that client.

/** @param {string} selector */
const find = (selector) =>
  /** @type {HTMLInputElement & HTMLAnchorElement} */ (document.querySelector(selector));
const { rooms = '/', client: clientPath = '', game: gamePath } = document.body.dataset;
const query = new URLSearchParams(location.search),
  ticket = query.get('ticket');
const name = find('[name=name]'),
  room = find('[name=room]'),
  lobby = find('#lobby'),
  stage = find('#stage');
const backdrop = new AbortController();

/** @param {unknown} error */
function fail(error) {
  lobby.hidden = false;
  find('#error').textContent =
    `The game could not start: ${error instanceof Error ? error.message : error}`;
}

function share() {
  const link = new URL(location.pathname.replace(/^\/+/, '/'), location.href);
  link.searchParams.set('room', (find('#share').textContent = room.value.trim() || 'default'));
  return (find('#link').value = find('#share').href = find('#leave').href = link.href);
}

/** @param {boolean} watch */
async function join(watch) {
  lobby.hidden = true;
  const url = new URL(rooms, location.href),
    place = room.value.trim() || 'default';
  if (/^\.\.?$/.test(place)) throw new Error(`"${place}" cannot name a room`);
  url.pathname += encodeURIComponent(place);
  if (ticket) url.searchParams.set('ticket', ticket);
  const [{ tinyFps }, game] = await Promise.all([
    import(new URL(clientPath, location.href).href),
    gamePath ? import(new URL(gamePath, location.href).href) : null,
  ]);
  if (game && typeof game.default !== 'function')
    throw new Error('game.js must export a default function');
  backdrop.abort();
  const client = tinyFps(stage, {
    name: name.value,
    url: url.href.replace(/^http/, 'ws'),
    watch,
    net: query.get('net') ?? undefined,
  });
  Object.assign(window, { client }); // for the console
  // The browser may keep a page that was left, and its socket with it.
  addEventListener('pagehide', () => {
    client.destroy();
    addEventListener('pageshow', () => location.reload());
  });
  /** @type {HTMLElement | null} */ (stage.firstElementChild)?.focus();
  find('#bar').hidden = false;
  try {
    await game?.default(client);
  } catch (error) {
    client.destroy();
    throw error;
  }
}

name.value = query.get('name') ?? '';
room.value = query.get('room') ?? '';
room.oninput = share;
lobby.onsubmit = (/** @type {SubmitEvent} */ event) => {
  event.preventDefault();
  history.replaceState(
    null,
    '',
    `?${new URLSearchParams({ ...Object.fromEntries(query), room: room.value })}`,
  );
  join(event.submitter?.id === 'watch').catch(fail);
};
for (const button of document.querySelectorAll('.copy')) {
  const label = button.textContent;
  button.addEventListener('mousedown', (event) => event.preventDefault()); // the game keeps the keys
  button.addEventListener('click', async () => {
    try {
      await navigator.clipboard.writeText(share());
      button.textContent = 'Copied';
      setTimeout(() => (button.textContent = label), 1500);
    } catch {
      prompt('The link to share', share()); // there is no clipboard over plain http
    }
  });
}

const ours = clientPath === './index.js';
find('#watch').hidden = !ours;
const watch = ours && query.has('watch');
if (watch || (name.value && (query.has('room') || ticket))) {
  join(watch).catch(fail);
} else {
  lobby.hidden = false;
  name.focus();
  import('./backdrop.js').then(
    (m) => m.backdrop(stage, backdrop.signal),
    () => {},
  ); // only a picture; leaving the page cuts it off
}
share();

export {};
