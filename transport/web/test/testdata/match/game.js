// A game that is all kit. The tests play the part of its host, through "tell".

import { addMatch } from '../kit/match.js';
import { addSounds } from '../kit/sound.js';

/** @param {import('tinyfps').Client} client */
export default function (client) {
  const match = addMatch(client);
  match.gauge('health', 30)(100);
  match.gauge('rockets')(10);
  const play = addSounds(client, { hum: new URL('hum.wav', import.meta.url) });
  client.on('fire', () => {});
  Object.assign(window, { match, play });
}
