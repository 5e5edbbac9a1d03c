// What the game adds to the kit's HUD: where the flags are, and what to do about it.

import { addSheet, element, nameOf } from '../kit/hud.js';
import { onMessages } from '../kit/messages.js';
import { distance, placeOf, raised } from '../kit/space.js';
import { TEAMS } from './props.js';

/** @import {Client, Point, Scene} from 'tinyfps' */
/** @import {Match, Row} from '../kit/match.js' */

/** @typedef {{status: string[], carriers: number[]}} Flags By team, as game.go has it. */

/** A flag's marker floats this far above its foot, and is not needed from nearer than the next. */
const MARKER_HEIGHT = 3;
const MARKER_METRES = 7;

/** @type {(client: Client, match: Match) => void} */
export function addHud(client, match) {
  /** @type {Flags} */
  let flags = { status: ['home', 'home'], carriers: [-1, -1] };
  const markers = TEAMS.map(({ name }) => element('div', `marker ${name}`));
  const orders = element('div', 'orders');
  addSheet(client, new URL('hud.css', import.meta.url));
  client.hud.prepend(...markers);
  match.middle.append(orders);

  function show() {
    const viewed = match.viewed();
    const isOwn = viewed?.id === client.id();
    orders.textContent = viewed && !match.state.result ? ordersFor(viewed, isOwn, flags) : '';
    TEAMS.forEach(({ name }, team) => (client.hud.dataset[name] = flags.status[team]));
  }
  match.onChange(show);
  onMessages(client, {
    flags(next) {
      flags = next;
      show();
    },
    deed({ deed, team, by }) {
      const hero = match.row(by);
      const flag = nameOf({ ...TEAMS[team], name: `${TEAMS[team].name} flag` });
      if (hero && deed === 'capture') match.announce(nameOf(hero), ' captured the ', flag);
      if (hero && deed === 'take') match.announce(nameOf(hero), ' took the ', flag);
    },
  });

  client.on('draw', (scene) => {
    markers.forEach((marker, team) => {
      const flag = scene.entities.find(({ kind, state }) => kind === 'flag' && state.team === team);
      const at = flag && raised(placeOf(flag), MARKER_HEIGHT);
      // An enemy who is only just out of sight is in the frame too, and must not be marked.
      const secret = Boolean(flag && flag.follows >= 0 && match.viewed()?.team === team);
      marker.hidden = !at || !placeMarker(marker, scene, at, client.view().eye, secret);
    });
  });
}

/**
 * Says what a player should do next, or to a spectator what it is doing.
 * @type {(row: Row, isOwn: boolean, flags: Flags) => string}
 */
function ordersFor({ id, team, score, stats, dead, shielded }, isOwn, { status, carriers }) {
  const [own, enemy] = [TEAMS[team].name, TEAMS[1 - team].name];
  const carries = carriers.includes(id);
  if (dead) return 'Back in a moment';
  if (!isOwn) return carries ? `Carrying the ${enemy} flag` : '';
  if (carries && status[team] === 'home') return 'You have the flag: run home!';
  if (carries) return 'You have the flag, but yours must be home to score';
  const isNew = [score, ...stats].every((count) => count === 0);
  return shielded || isNew ? `You are ${own}: bring the ${enemy} flag to yours` : '';
}

/**
 * Puts a marker over a point, and returns whether it should show.
 * @type {(marker: HTMLElement, scene: Scene, at: Point, eye: Point, secret: boolean) => boolean}
 */
function placeMarker(marker, scene, at, eye, secret) {
  const { x, y, depth, visible } = scene.project(at);
  const metres = distance(at, eye);
  if (depth <= 0 || metres < MARKER_METRES || (secret && !visible)) return false;
  marker.style.transform = `translate(${x}px, ${y}px) translate(-50%, -100%)`;
  const text = `${Math.round(metres)} m`;
  if (marker.textContent !== text) marker.textContent = text;
  return true;
}
