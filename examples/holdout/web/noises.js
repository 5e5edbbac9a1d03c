// When each sound is played, and where.

import { onMessages } from '../kit/messages.js';
import { addSounds } from '../kit/sound.js';
import { ACTS, GUNS } from './figures.js';
import { SOUNDS } from './sounds.js';

/** @param {import('tinyfps').Client} client */
export function addNoises(client) {
  const play = addSounds(client, SOUNDS);
  let wasResting = true;
  /** @type {Map<number, number>} Each monster's look in the last frame. */
  let looks = new Map();

  client.on('event', ({ id, name, value }) => {
    const sound = name === 'fire' ? GUNS[value] : name;
    if (sound in SOUNDS) play(sound, { player: id });
  });
  onMessages(client, {
    hit: ({ id, how }) => id === client.view().id && play(how),
    hurt: ({ id }) => play('hurt', { player: id }),
    took: ({ id }) => play('took', { player: id }),
    blast: ({ at }) => play('blast', { at }),
    wave({ resting }) {
      if (resting !== wasResting) play(resting ? 'rest' : 'horn');
      wasResting = resting;
    },
  });
  // Each wind-up has a sound, so that it warns of a monster behind you too.
  client.on('draw', ({ actors }) => {
    for (const { id, kind, look } of actors) {
      const sound = `${kind} ${ACTS[look]}`;
      if (look !== (looks.get(id) ?? look) && sound in SOUNDS) play(sound, { actor: id });
    }
    looks = new Map(actors.map(({ id, look }) => [id, look]));
  });
}
