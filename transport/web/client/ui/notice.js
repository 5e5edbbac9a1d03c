// The notice that covers the picture while there is no play.

import { DROPPED, GOING_AWAY, NO_CODE } from '../net/proto/reason.js';
import { append, write } from './dom.js';

/** @import {Closure, Core} from '../api.js' */

/** @typedef {{title: string, detail?: string, offer?: {label: string, accept(): void}}} Words */

/** @type {Words} */
export const UNSUPPORTED = {
  title: 'WebGL2 is missing',
  detail: 'This game needs WebGL2. Turn on hardware acceleration, or try another browser.',
};

/**
 * For the codes that come with no reason.
 * @type {Record<number, string>}
 */
const REASONS = {
  [GOING_AWAY]: 'The server shut down.',
  [NO_CODE]: 'The server closed the connection.',
  [DROPPED]: 'The server cannot be reached, or refused the connection.',
};

/** @type {(core: Core, graphicsLost: boolean) => Words | null} */
export function noticeFor(core, graphicsLost) {
  const { state, closure, watch, place, delay, buffering, stalled, resuming, loading, canRejoin } =
    core.status();
  switch (state) {
    case 'connecting':
      return { title: 'Connecting…', detail: stalled ? 'Waiting for the room and its map.' : '' };
    case 'reconnecting':
      if (closure?.status) return { title: 'Waiting to join…', detail: explain(closure) };
      return { title: 'Reconnecting…', detail: explain(closure) };
    case 'full': {
      const offer = watch ? undefined : { label: 'Watch', accept: core.watch };
      const detail = place ? `${inLine(place)}.` : 'Waiting for a free seat.';
      return { title: 'The room is full', detail, offer };
    }
    case 'closed': {
      if (closure?.status) return { title: 'You cannot join', detail: explain(closure) };
      const offer = canRejoin ? { label: 'Join again', accept: core.join } : undefined;
      return { title: 'Connection closed', detail: explain(closure), offer };
    }
  }
  if (buffering) {
    const why = `Spectators see this room ${delay} s late, so that they cannot help the players.`;
    const detail = place ? `${why} ${inLine(place)}.` : why;
    const offer = place ? undefined : { label: 'Take a seat', accept: core.join };
    return { title: `Spectating starts within ${delay} s`, detail, offer };
  }
  if (loading) return { title: 'Loading the next map…' };
  if (resuming) return { title: 'Reconnecting…', detail: 'Waiting for the game to resume.' };
  if (!graphicsLost) return null;
  return { title: 'Graphics were reset', detail: 'Waiting for the browser to restore them.' };
}

/** @param {number} place */
export function inLine(place) {
  return place === 1 ? 'You get the next free seat' : `You are number ${place} in the queue`;
}

/** @param {Closure | null} closure */
function explain(closure) {
  if (!closure) return '';
  const { code, reason } = closure;
  if (reason) return reason.replace(/^./, (first) => first.toUpperCase());
  return REASONS[code] ?? `Close code ${code}.`;
}

export class Notice {
  /** @type {Words | null} */
  #words = null;
  #panel;
  #title;
  #detail;
  #button;

  /** @param {ShadowRoot} root */
  constructor(root) {
    this.#panel = append(root, 'div', { className: 'fps-panel', role: 'status' });
    this.#title = append(this.#panel, 'h2');
    this.#detail = append(this.#panel, 'p', { dir: 'auto' });
    this.#button = append(this.#panel, 'button', {
      className: 'fps-button',
      onclick: () => this.accept(),
    });
  }

  /** @param {Words | null} words */
  show(words) {
    this.#words = words;
    this.#panel.hidden = !words;
    this.#button.hidden = !words?.offer;
    write(this.#title, words?.title ?? '');
    write(this.#detail, words?.detail ?? '');
    write(this.#button, words?.offer?.label ?? '');
  }

  /** Takes up what the notice offers, if anything. */
  accept() {
    this.#words?.offer?.accept();
  }
}
