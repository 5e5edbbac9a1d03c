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
  'Gazers spit fire. Sidestep, or crouch.',
  'Brutes charge. Dash aside, and shoot while they are winded.',
];

/** @type {(className: string, name: string) => HTMLElement} */
const picture = (className, name) =>
  Object.assign(element('img', className), { src: art(name), alt: '' });

/** @type {(client: Client, match: Match) => void} */
export function addHud(client, match) {
  addSheet(client, new URL('hud.css', import.meta.url));
  addHits(client);
  addGun(client);
  addGauges(client, match);
  addFallen(client);

  const [title, advice] = [element('b', ''), element('span', '')];
  match.middle.prepend(element('p', 'wave', title, ' ', advice));
  onMessages(client, {
    wave({ number, left, resting }) {
      title.textContent = `Wave ${number}`;
      advice.textContent = resting ? (ADVICE[number - 1] ?? 'Stock up.') : `${left} left`;
      title.parentElement?.classList.toggle('resting', resting);
    },
  });
}

/** @param {Client} client */
function addHits(client) {
  const flashes = addFlashes(client);
  const bearing = client.hud.appendChild(element('div', 'bearing'));
  onMessages(client, {
    hit: ({ id, how, kill }) =>
      id === client.view().id && flashes.hit(kill ? '#ff4838' : HIT_COLORS[how]),
    took: ({ id }) => id === client.view().id && flashes.tint('#60e8ff80'),
    hurt({ id, from }) {
      const view = client.view();
      if (id !== view.id) return;
      bearing.style.rotate = `${view.yaw - lookingAt(view.eye, from).yaw}rad`;
      flash(bearing, 900);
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
  const down = match.middle.appendChild(
    element('p', 'down', 'You are down. A partner can revive you.'),
  );
  client.on('draw', ({ gear, followed }) => {
    const { Health, Revival } = gear ?? followed?.gear ?? {};
    const { Held, Loaded, Spare } = gear?.Arms ?? {}; // A spectator is not told these.
    health(Health && Math.ceil(Health));
    ammo(Loaded && `${Loaded[Held]}/${GUNS[Held] === 'rifle' ? '∞' : Spare[Held]}`);
    dash.style.width = `${(gear?.Dash ?? 0) / 2}px`;
    down.hidden = Health !== 0;
    down.style.setProperty('--done', `${Revival}%`);
  });
}

/**
 * Points to the partners who are down.
 * @param {Client} client
 */
function addFallen(client) {
  const marks = [1, 2, 3, 4].map(() => client.hud.appendChild(element('p', 'fallen', 'Revive')));
  client.on('draw', ({ players, project }) => {
    const fallen = players.filter(({ gear }) => gear?.Health === 0);
    marks.forEach((mark, i) => {
      mark.hidden = !fallen[i];
      if (mark.hidden) return;
      const { x, y, depth } = project(raised(placeOf(fallen[i]), 0.5));
      mark.style.cssText = `--x: ${x}px; --y: ${depth > 0 ? `${y}px` : '100%'}; --done: ${fallen[i].gear.Revival}%`;
    });
  });
}
