// A replay as the picture and the game see it: a spectator's connection that offers no seat.

import { NO_SEAT } from '../net/proto/text.js';

/** @import {Core} from '../api.js' */
/** @import {Emitter} from '../net/events.js' */
/** @import {Playback} from './playback.js' */

/** @type {(playback: Playback, events: Emitter) => Core} */
export function coreOf(playback, events) {
  return {
    update(_keys, now = performance.now()) {
      playback.advance(now);
      const { world, time } = playback;
      const frame = { ...world.frame(time), steps: 0 };
      for (const event of world.events(time)) events.emit('event', event);
      return frame;
    },
    on: (name, listener) => events.on(name, listener),
    players: () => playback.world.members.map((member) => ({ ...member })),
    status: () => ({
      state: 'watching',
      closure: null,
      watch: true,
      place: 0,
      idle: false,
      delay: 0,
      buffering: false,
      stalled: false,
      resuming: false,
      loading: false,
      rules: 'none',
      canRejoin: false,
    }),
    stats() {
      const { delay, jitter } = playback.world.timeline;
      return { ...playback.received, delay, jitter, corrections: 0, transport: '' };
    },
    destroy: () => playback.pause(true),

    // There is no host to ask for anything.
    id: () => NO_SEAT,
    room: () => '',
    aim: () => null,
    gear: () => null,
    buttons: () => [],
    send: () => false,
    stick() {},
    turn() {},
    join() {},
    watch() {},
  };
}
