// The arena in the browser: turns the rules' events and the host's messages into pictures and sounds.

import { Effects } from './effects.js';
import { Hud } from './hud.js';
import { drawOthersGun, drawOwnGun, drawShield } from './props.js';
import { createSounds } from './sounds.js';
import { beside, distance } from './space.js';

/** @import {Client, Level, Point} from 'tinyfps' */
/**
 * messages.go and result.go describe these.
 * @typedef {{name: string, color: string}} Person
 * @typedef {{id: number, kills: number, deaths: number, bot?: boolean}} Tally
 * @typedef {Tally & {dead?: boolean, killer?: Person, shielded?: boolean, away?: boolean}} Score
 * @typedef {{draw?: boolean, places: (Tally & Person)[]}} Result
 * @typedef {{by: number, victim: number, at: Point, streak: number, headshot?: boolean}} Kill
 * @typedef {{round: number, goal: number, reload: number, players: Score[], result?: Result}} State
 */

const STEPS_A_SECOND = 60;

/** @param {Client} client */
export default function (client) {
  const hud = new Hud(client);
  const effects = new Effects();
  const play = createSounds();
  /** @type {State} */
  let state = { round: 0, goal: 0, reload: 1, players: [] };
  /** @type {Level} */
  let level;
  /** When the gun in view last fired. A spectator has no gear, and animates it by this. */
  let firedAt = -Infinity;

  /** @param {number} id */
  const score = (id) => state.players.find((player) => player.id === id);
  /** @param {number} id */
  const color = (id) => client.players().find((player) => player.id === id)?.color ?? '#fff';

  // A roster comes ahead of the state that goes with it.
  function refresh() {
    for (const { id } of client.players()) {
      client.hide(id, Boolean(score(id)?.dead || score(id)?.away));
    }
    hud.show(state);
  }
  client.on('roster', refresh);
  client.on('level', (next) => (level = next));
  client.on('open', () => {
    hud.forgetNews();
    effects.clear();
    firedAt = -Infinity;
  });

  /** @type {(by: number, from: Point, to: Point) => void} */
  function showShot(by, from, to) {
    const view = client.view();
    if (by === view.id) firedAt = performance.now();
    effects.shot(from, to, color(by), by === view.id ? view : undefined);
    play('shot', 8 / (8 + distance(view.eye, from)));
  }
  client.on('event', ({ id, name, from, dir, yaw, pitch }) => {
    if (name === 'fire') {
      showShot(id, from, beside({ eye: from, yaw, pitch }, 0, 0, level.cast(from, dir)));
    } else {
      effects.puff([from[0], from[1] - 1.4, from[2]], color(id)); // of a dash or an air jump
      play('whoosh', 4 / (4 + distance(client.view().eye, from)));
    }
  });

  /** @type {Record<string, (message: any) => void>} */
  const handlers = {
    /** @param {State} next */
    state(next) {
      if (next.round !== state.round || !next.result !== !state.result) play('round');
      state = next;
      refresh();
    },
    clock: ({ left }) => hud.setClock(left),
    // Replays that were recorded without rules have this in place of the event.
    shot({ by, from, to, hit }) {
      showShot(by, from, to);
      if (score(hit)?.shielded) handlers.blocked({ by });
    },
    blocked: ({ by }) => by === client.view().id && hud.mark(true),
    /** @param {Kill} kill */
    kill(kill) {
      const { by, victim, at } = kill;
      const viewedId = client.view().id;
      client.hide(victim);
      if (victim !== viewedId) effects.shatter(at, color(victim));
      hud.kill(kill);
      if (victim === viewedId) play('death');
      else if (by === viewedId) play(kill.headshot ? 'headshot' : 'kill');
    },
    burning: () => hud.burn(),
  };
  client.on('message', (message) => {
    if (Object.hasOwn(handlers, message.t)) handlers[message.t](message);
  });

  client.on('draw', (scene) => {
    for (const player of scene.players) {
      drawOthersGun(scene, player);
      if (score(player.id)?.shielded) drawShield(scene, player);
    }
    const view = client.view();
    const viewed = score(view.id);
    const { gear, now } = scene;
    const since = gear ? state.reload - gear.Reload / STEPS_A_SECOND : (now - firedAt) / 1000;
    const charge = Math.min(Math.max(since / state.reload, 0), 1);
    if (viewed && !viewed.dead && !viewed.away) drawOwnGun(scene, view, color(view.id), charge);
    effects.draw(scene);
    hud.frame(view.id, charge, gear?.Dash === 0);
  });
}
