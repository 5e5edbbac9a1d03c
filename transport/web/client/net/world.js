// What is known of a room: its level, its roster, and where everyone is. It knows no socket.

import { aim } from './aim.js';
import { onDemand } from './demand.js';
import { Entities } from './interp/entities.js';
import { Timeline } from './interp/timeline.js';
import { eyeOf, facing } from './physics/step.js';
import { Predictor } from './predict/predict.js';
import { diff, TICK_RATE } from './proto/proto.js';
import { NO_SEAT } from './proto/text.js';

/** @import {Actor, Aim, Button, Drawn, Frame, Member, Other, RulesEvent} from '../api.js' */
/** @import {Level} from './level/level.js' */
/** @import {Snapshot} from './proto/snapshot.js' */
/** @import {Shots} from './rules/shots.js' */
/** @import {Notice} from './rules/wire.js' */

/** A longer leap of the tick, just after a roster, is another host's count. */
const SAME_HOST_TICKS = 10 * TICK_RATE;

/** @typedef {typeof import('./actors/actors.js') & typeof import('./actors/wire.js')} ActorCode */

/** @type {() => ActorCode | undefined} */
const loadActorCode = onDemand(
  new URL('./actors/actors.js', import.meta.url),
  new URL('./actors/wire.js', import.meta.url),
);

/** @typedef {typeof import('./interp/events.js') & typeof import('./rules/ledger.js') & typeof import('./rules/play.js') & typeof import('./rules/wire.js')} RulesCode */

/** @type {() => RulesCode | undefined} */
const loadRulesCode = onDemand(
  new URL('./interp/events.js', import.meta.url),
  new URL('./rules/ledger.js', import.meta.url),
  new URL('./rules/play.js', import.meta.url),
  new URL('./rules/wire.js', import.meta.url),
);
const loadShotCode = onDemand(new URL('./rules/shots.js', import.meta.url));

export class World {
  /** Our own id. */
  id = NO_SEAT;
  /** @type {Member[]} */
  members = [];
  /** Where the others are. */
  timeline = new Timeline();
  /** The game's things. */
  entities = new Entities();
  /**
   * Where we are. It comes with the first roster, as the level does.
   * @type {Predictor | null}
   */
  predictor = null;
  /** @type {Level | null} */
  level = null;
  /** @type {Notice | null} What the host has said of its rules, if it has any. */
  rules = null;
  /** @type {import('./actors/wire.js').Kind[] | null} Those of its actors, if it has any. */
  kinds = null;

  /** @type {import('./actors/actors.js').Actors | undefined} */
  #actors;
  #code;
  /** @type {Shots | undefined} Our own projectiles, in a room with rules. */
  #shots;
  #tick = 0;
  #rosterIsNew = false;

  /** @param {ActorCode & RulesCode} [code] Without it, each is loaded once the room needs it. */
  constructor(code) {
    this.#code = code;
  }

  /** Undefined in a room without rules, and until it has loaded. */
  get #rulesCode() {
    return this.rules ? (this.#code ?? loadRulesCode()) : undefined;
  }

  /** The predictor's part for the rules, once their code has loaded. */
  get play() {
    const code = this.#rulesCode;
    if (code && this.predictor) this.predictor.play ??= new code.Play(code);
    return this.predictor?.play;
  }

  /** @returns {Button[]} Those of the rules. */
  buttons() {
    const declared = Object.entries(this.rules?.buttons ?? {});
    return declared.map(([bit, button]) => ({ ...button, bit: Number(bit) }));
  }

  /**
   * @param {number} id
   * @param {Member[]} members
   * @param {Level} level
   */
  takeRoster(id, members, level) {
    if (level !== this.level) {
      this.level = level;
      this.predictor = new Predictor(level);
    }
    if (id !== this.id) this.predictor?.reset();
    for (const member of members) {
      // A newcomer's id may be that of someone who just left.
      if (!this.members.some((old) => isSame(old, member))) this.timeline.respawn(member.id);
    }
    this.id = id;
    this.members = members;
    this.#rosterIsNew = true;
  }

  /**
   * @param {Snapshot} snapshot
   * @param {number} arrival
   */
  takeSnapshot(snapshot, arrival) {
    // A socket that changed hosts under us shows it only by a roster, then another count of ticks.
    const ticks = diff(snapshot.tick, this.#tick);
    if (this.#rosterIsNew && (ticks <= 0 || ticks > SAME_HOST_TICKS)) this.forgetPlaces();
    this.#rosterIsNew = false;
    this.#tick = snapshot.tick;

    if (this.#rulesCode) this.timeline.keepEvents(this.#rulesCode);
    this.timeline.push(snapshot, arrival);
    const code = this.kinds && (this.#code ?? loadActorCode());
    if (code) this.#actors ??= new code.Actors(code.decodeActors);
    const solidActors = this.#actors?.push(snapshot, this.kinds ?? []);
    this.predictor?.take(snapshot, this.id, solidActors, this.#actors?.waiting());
  }

  /**
   * A shot along the camera, at players and actors as they were drawn; null unless playing.
   * @type {(others?: Drawn[], actors?: Actor[]) => Aim | null}
   */
  aim(others = [], actors = []) {
    const self = this.predictor?.view();
    return self ? aim(self, others, this.#actors?.aimAt(self, actors)) : null;
  }

  /**
   * @param {number} id
   * @param {number} yaw
   */
  takeRespawn(id, yaw) {
    this.timeline.respawn(id);
    if (id === this.id) this.predictor?.respawn(yaw);
  }

  /** The level that comes with the next roster starts afresh, even if it is the same. */
  forgetLevel() {
    this.level = null;
    this.timeline = new Timeline();
    this.#actors = undefined;
  }

  /** The next snapshot places everyone afresh. */
  forgetPlaces() {
    this.timeline = new Timeline();
    this.#actors = undefined;
    this.#shots = undefined; // A host that has lost them may give their ids to others.
    this.predictor?.reset();
  }

  /**
   * All that there is to draw. The entities are in step with the players.
   * @type {(now: number) => Omit<Frame, 'steps'>}
   */
  frame(now) {
    const self = this.predictor?.view() ?? null;
    const tick = this.timeline.tick(now);
    const others = this.#others(now);
    const actors = this.#actors?.at(tick) ?? [];
    this.#setScene(others, actors);
    /** @param {number} id */
    const bodyOf = (id) => (id === this.id ? self : others.find((other) => other.id === id));
    const entities = this.#entitiesAt(now, tick, bodyOf);
    const motion = this.predictor?.motion ?? null;
    const gear = self && this.gear();
    return { level: this.level, tick, self, motion, gear, others, actors, entities };
  }

  /**
   * Sets the level's doors and lifts where to draw them, and stands everyone on those.
   * @type {(others: Other[], actors: Actor[]) => void}
   */
  #setScene(others, actors) {
    const { predictor, level } = this;
    if (predictor && level && this.#actors) this.#actors.scene(predictor, level, others, actors);
    else predictor?.scene(others);
  }

  /** @type {(now: number, tick: number, bodyOf: Parameters<Entities['at']>[1]) => Frame['entities']} */
  #entitiesAt(now, tick, bodyOf) {
    const { entities, level, play } = this;
    const drawHosts = () => entities.at(tick, bodyOf, level);
    const code = this.rules && this.id !== NO_SEAT && loadShotCode();
    if (code) this.#shots ??= new code.Shots();
    if (!this.#shots || !level || !play) return drawHosts();
    const { ledger } = play;
    return this.#shots.at({ now, tick, level, ledger, slots: entities.slots }, drawHosts);
  }

  /** Our own, as predicted; null without rules. */
  gear() {
    const gear = this.play?.gear;
    return gear ? this.#readGear(gear, true) : null;
  }

  /** @type {(gear: ArrayLike<number> | undefined, own: boolean) => any} */
  #readGear(gear, own) {
    return (this.rules && this.#rulesCode?.readGear(this.rules, gear, own)) ?? null;
  }

  /**
   * The events of the rules that are due, each once: first our own.
   * @type {(now: number) => RulesEvent[]}
   */
  events(now) {
    const own = this.play?.ledger.due.splice(0) ?? [];
    const others = this.timeline.events(now).filter(({ id }) => id !== this.id);
    return [
      ...own.map((event) => ({ ...event, id: this.id })),
      ...others.map(({ id, name, value, yaw, pitch, body }) => {
        return { id, name, value, from: eyeOf(body), yaw, pitch };
      }),
    ].map((event) => ({ ...event, dir: facing(event) }));
  }

  /**
   * Everyone else, where they should be drawn. The roster has the last word on who is here, since
   * a room whose last player has left sends no snapshot to say so.
   * @param {number} now
   * @returns {Other[]}
   */
  #others(now) {
    const members = new Map(this.members.map((member) => [member.id, member]));
    const others = [];
    for (const drawn of this.timeline.at(now)) {
      const member = members.get(drawn.id);
      if (!member || member.id === this.id) continue;
      const gear = this.#readGear(drawn.gear, false);
      const other = { ...drawn, name: member.name, color: member.color };
      others.push(this.rules ? { ...other, gear } : other);
    }
    return others;
  }
}

/** @type {(a: Member, b: Member) => boolean} */
function isSame(a, b) {
  return a.id === b.id && a.name === b.name;
}
