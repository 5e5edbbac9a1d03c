// What Holdout adds to the page. Movement and firing are in the rules, so all of this only shows.

import { addMatch } from '../kit/match.js';
import { addEffects } from './effects.js';
import { addFigures } from './figures.js';
import { addHud } from './hud.js';
import { addNoises } from './noises.js';

/** @param {import('tinyfps').Client} client */
export default function (client) {
  const match = addMatch(client, {
    hideDead: false, // They are only down.
    caption: () => '',
    phrases: ['Help!', 'Behind you!', 'To the bridge!', 'Thanks'],
  });
  addFigures(client);
  addEffects(client);
  addHud(client, match);
  addNoises(client);
}
