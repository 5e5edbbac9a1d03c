// The players and the monsters. paint/figures.go draws their sheets.

import { addSprites } from '../kit/sprites.js';

/** @import {Actor, Client} from 'tinyfps' */
/** @import {Sheet} from '../kit/sprites.js' */

/** What a monster is doing, by its look: see act in state.go. */
export const ACTS = ['walk', 'windUp', 'strike', 'recover', 'die'];
/** In the order of rules/rules.go. */
export const GUNS = ['rifle', 'shotgun', 'launcher'];

/** @param {string} name */
export const art = (name) => new URL(`art/${name}.png`, import.meta.url);

/** @type {(kind: string, pixels: number, scale: number, pace: object) => Sheet<Actor>} */
const monster = (kind, pixels, scale, pace) => ({
  image: art(kind),
  cell: [pixels, pixels],
  directions: 5,
  scale,
  glow: true, // Its light is painted on, and a monster must be plain to see.
  animations: {
    walk: { frames: 6, ...pace },
    windUp: { frames: 2, fps: 6, once: true },
    strike: 2,
    recover: 1,
    die: { frames: 3, once: true },
  },
  choose: ({ look }) => ACTS[look],
});

/** @param {Client} client */
export function addFigures(client) {
  const { actors } = addSprites(client, {
    players: {
      image: art('survivor'),
      cell: [144, 144],
      directions: 5,
      scale: 2.2 / 1.8,
      animations: { walk: 6, idle: 1, crouch: 1, fallen: 1 },
      choose: ({ gear }) => gear?.Health === 0 && 'fallen',
    },
    actors: {
      ghoul: monster('ghoul', 144, 2.3 / 1.7, { metres: 2.8 }),
      gazer: monster('gazer', 128, 2.4 / 1.35, { fps: 12 }),
      brute: monster('brute', 208, 4.2 / 2.9, { metres: 3.2 }),
    },
  });
  client.on('message', (m) => m.t === 'hit' && m.how !== 'armour' && actors.flash(m.monster));
}
