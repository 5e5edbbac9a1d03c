// What is drawn over the picture: the gun in hand, the gauges, and marks for hits, hurts and partners.

import { addFlashes, addSheet, element, flash } from '../kit/hud.js';
import { onMessages } from '../kit/messages.js';
import { lookingAt, placeOf, raised } from '../kit/space.js';
import { art, GUNS } from './figures.js';

/** @import {Client} from 'tinyfps' */
/** @import {Match} from '../kit/match.js' */

/** @type {Record<string, string>} */
const HIT_COLORS = { head: '#ffc860', body: '#fff', armour: '#6878a0' };
const ADVICE = [
  'Ghouls pounce. Keep moving, and aim for the head.',
  'Gazers spit fire, even as they die. Sidestep, or duck.',
  'Brutes charge. Dash aside, and shoot while they are winded.',
];
/** For each gun, how few rounds are low. */
const LOW = [6, 2, 1];

/** @type {(className: string, name: string) => HTMLElement} */
const picture = (className, name) =>
  Object.assign(element('img', className), { src: art(name), alt: '' });

/** @type {(client: Client, match: Match) => void} */
export function addHud(client, match) {
  addSheet(client, new URL('hud.css', import.meta.url));
  addHits(client);
  addGun(client);
  addGauges(client, match);
  addFallen(client, match);

  const [title, advice] = [element('b', ''), element('span', '')];
  match.middle.prepend(element('p', 'wave', title, ' ', advice));
  onMessages(client, {
    wave({ number, left, resting }) {
      title.textContent = `Wave ${number}`;
      advice.textContent = resting
        ? (ADVICE[number - 1] ?? 'Guns and medikits lie in the beams of light.')
        : `${left} left`;
      title.parentElement?.classList.toggle('resting', resting);
    },
  });
}

/** @param {Client} client */
function addHits(client) {
  const flashes = addFlashes(client);
  const bearing = client.hud.appendChild(element('div', 'bearing'));
  const cause = client.hud.appendChild(element('p', 'cause'));
  onMessages(client, {
    hit: ({ id, how, kill }) =>
      id === client.view().id && flashes.hit(kill ? '#ff4838' : HIT_COLORS[how]),
    took: ({ id }) => id === client.view().id && flashes.tint('#60e8ff80'),
    hurt({ id, by, from }) {
      const view = client.view();
      if (id !== view.id) return;
      bearing.style.rotate = `${view.yaw - lookingAt(view.eye, from).yaw}rad`;
      cause.textContent = `Hurt by ${by}`;
      if (by !== 'lava') flash(bearing, 900);
      flash(cause, 1500);
      flashes.tint();
    },
  });
}

/** @param {Client} client */
function addGun(client) {
  const [muzzle, guns] = [picture('muzzle', 'flash'), GUNS.map((gun) => picture('gun', gun))];
  const hand = element('div', 'hand', muzzle, ...guns);
  client.hud.prepend(hand);

  client.on('event', ({ id, name, value }) => {
    if (id !== client.view().id) return;
    if (name === 'switch') hand.animate({ translate: ['0 70%', '0 0'] }, 250);
    if (name !== 'fire') return;
    const light = GUNS[value] === 'rifle';
    hand.animate({ translate: [light ? '1.5% 3%' : '5% 12%', '0 0'] }, light ? 110 : 350);
    flash(muzzle, 80);
  });
  client.on('draw', ({ gear, followed }) => {
    const arms = (gear ?? followed?.gear)?.Arms;
    guns.forEach((gun, i) => (gun.hidden = i !== arms?.Held));
    hand.classList.toggle('reloading', arms?.Reloading > 0);
    const [x, , z] = client.view().eye; // It sways with the ground covered.
    hand.style.translate = `${Math.sin(x + z)}% ${1 + Math.sin(1.7 * x - 1.3 * z)}%`;
  });
}

/** @type {(client: Client, match: Match) => void} */
function addGauges(client, match) {
  const [health, ammo] = [match.gauge('Health', 30), match.gauge('Ammo')];
  const dash = client.hud.appendChild(element('i', 'dash'));
  const warning = client.hud.appendChild(element('p', 'ammo'));
  const down = match.middle.appendChild(
    element('p', 'down', 'You are down. Crawl to a partner, and keep firing.'),
  );
  down.hidden = true;
  client.on('draw', ({ gear, followed }) => {
    const { Health, Revival } = gear ?? followed?.gear ?? {};
    const { Held, Loaded, Spare } = gear?.Arms ?? {}; // A spectator is not told these.
    health(Health && Math.ceil(Health));
    ammo(Loaded && `${Loaded[Held]}/${GUNS[Held] === 'rifle' ? '∞' : Spare[Held]}`, LOW[Held]);
    warning.textContent = gear ? warningOf(gear.Arms) : '';
    dash.style.width = `${(gear?.Dash ?? 0) / 2}px`;
    down.hidden = Health !== 0;
    down.style.setProperty('--done', `${Revival}%`);
  });
}

/** @type {(arms: {Held: number, Loaded: number[], Spare: number[], Reloading: number}) => string} */
function warningOf({ Held, Loaded, Spare, Reloading }) {
  if (Reloading > 0) return 'Reloading';
  return GUNS[Held] !== 'rifle' && Spare[Held] === 0 ? `Last ${Loaded[Held]}` : '';
}

/**
 * Points to the partners who are down. One who is away cannot be revived.
 * @type {(client: Client, match: Match) => void}
 */
function addFallen(client, match) {
  const marks = [1, 2, 3, 4].map(() => client.hud.appendChild(element('p', 'fallen')));
  client.on('draw', ({ players, project }) => {
    const fallen = players.filter(({ id, gear }) => gear?.Health === 0 && !match.row(id)?.away);
    marks.forEach((mark, i) => {
      mark.hidden = !fallen[i];
      if (mark.hidden) return;
      const { x, y, depth } = project(raised(placeOf(fallen[i]), 0.5));
      mark.textContent = fallen[i].gear.Revival > 0 ? 'Reviving…' : 'Stand here to revive';
      mark.style.cssText = `--x: ${x}px; --y: ${depth > 0 ? `${y}px` : '100%'}; --done: ${fallen[i].gear.Revival}%`;
    });
  });
}
