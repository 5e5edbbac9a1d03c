// Draws rockets, their smoke and their blasts.
//
// The host's rocket shows a round trip after the player fires, so a stand-in leaves the launcher at
// once. When the host's appears, the stand-in slows until that has caught up, and both burst as one.

import { MUZZLE, sprite } from './props.js';
import { along, beside, distance, facing, placeOf, raised } from './space.js';
import { TEAMS } from './teams.js';

/** @import {Entity, Point, Scene} from 'tinyfps' */
/** @import {Pose} from './space.js' */

/** @typedef {{by: number, team: number, shot?: number, hit?: boolean}} Label */
/** @typedef {(at: Point, label: Label) => void} Listener */

/**
 * @typedef {object} StandIn
 * @property {Pose} from
 * @property {number} speed
 * @property {Label} label
 * @property {number} flown Metres.
 * @property {number} [seenAt] When the host's was last drawn, or else when it was fired.
 */

const FIRE = [0, 1, 2, 3].map((frame) => sprite(`fire-${frame}`));
const SMOKE = sprite('smoke');

const BLAST_MS = 420;
const SMOKE_MS = 600;
const PUFF_GAP_MS = 30;
/** With no word from the host for this long, it has refused the shot. */
const PATIENCE_MS = 1000;
/** A stand-in's share of its speed while it waits to be caught up with. */
const SLOWED = 0.65;
/** Over this distance it comes in from the launcher to the line of aim. */
const CONVERGE_METRES = 5;
/** A rocket starts at its owner's eye, where it would fill a spectator's picture. */
const NEAREST_METRES = 0.8;

export class Rockets {
  #listeners;
  #shots = 0;
  /** @type {StandIn[]} */
  #standIns = [];
  /** @type {Map<number, number>} When each entity of the last frame was first drawn. */
  #born = new Map();
  /** @type {{at: Point, born: number}[]} */
  #puffs = [];
  #now = 0;
  #puffing = false;

  /** @param {{launched: Listener, burst: Listener}} listeners launched is for others' rockets. */
  constructor(listeners) {
    this.#listeners = listeners;
  }

  /** A number from 1 to 255, which the host gives back in the rocket's label. */
  nextShot() {
    return (this.#shots++ % 255) + 1;
  }

  /** @type {(from: Pose, speed: number, label: Label) => void} */
  fire(from, speed, label) {
    this.#standIns.push({ from, speed, label, flown: MUZZLE[2] });
  }

  clearSmoke() {
    this.#puffs = [];
  }

  /** @type {(scene: Scene, eye: Point) => void} */
  draw(scene, eye) {
    const { now } = scene;
    const seconds = Math.max(now - this.#now, 0) / 1000;
    this.#puffing = Math.floor(now / PUFF_GAP_MS) !== Math.floor(this.#now / PUFF_GAP_MS);
    this.#now = now;

    const shots = scene.entities.filter(({ kind }) => kind === 'rocket' || kind === 'blast');
    for (const entity of shots) this.#drawEntity(scene, entity, eye);
    this.#born = new Map(shots.map(({ id }) => [id, this.#born.get(id) ?? now]));
    this.#standIns = this.#standIns.filter((standIn) => {
      const real = shots.find(({ state }) => isSame(state, standIn.label));
      return this.#drawStandIn(scene, standIn, real, seconds);
    });
    this.#drawSmoke(scene);
  }

  /** @type {(scene: Scene, entity: Entity, eye: Point) => void} */
  #drawEntity(scene, entity, eye) {
    const { id, kind, vx, vy, vz, state } = entity;
    const at = placeOf(entity);
    const born = this.#born.get(id);
    if (kind === 'blast') {
      if (born === undefined) this.#listeners.burst(at, state);
      drawBlast(scene, at, eye, (scene.now - (born ?? scene.now)) / BLAST_MS);
    } else if (!this.#standIns.some(({ label }) => isSame(label, state))) {
      if (born === undefined) this.#listeners.launched(at, state);
      const yaw = Math.atan2(-vx, -vz);
      const pitch = Math.atan2(vy, Math.hypot(vx, vz));
      if (distance(at, eye) > NEAREST_METRES)
        this.#drawRocket(scene, { eye: at, yaw, pitch }, state, 1);
    }
  }

  /**
   * Returns whether it is still needed.
   * @type {(scene: Scene, standIn: StandIn, real: Entity | undefined, seconds: number) => boolean}
   */
  #drawStandIn(scene, standIn, real, seconds) {
    const { from, speed, label } = standIn;
    if (real?.kind === 'blast') return false;
    if (standIn.seenAt !== undefined) standIn.flown += speed * seconds * (real ? SLOWED : 1);
    if (real) standIn.flown = Math.max(standIn.flown, distance(from.eye, placeOf(real)));
    if (real || standIn.seenAt === undefined) standIn.seenAt = scene.now;

    const { flown } = standIn;
    if (flown < scene.cast(from.eye, facing(from.yaw, from.pitch))) {
      const aside = Math.max(1 - flown / CONVERGE_METRES, 0);
      const eye = beside(from, [MUZZLE[0] * aside, MUZZLE[1] * aside, flown]);
      this.#drawRocket(scene, { ...from, eye }, label, Math.min(0.15 + flown / 3, 1));
    }
    return scene.now - standIn.seenAt < PATIENCE_MS;
  }

  /** @type {(scene: Scene, pose: Pose, label: Label, size: number) => void} */
  #drawRocket(scene, pose, { team }, size) {
    const tail = beside(pose, [0, 0, -0.3 * size]);
    const { color } = TEAMS[team];
    scene.box(pose.eye, [0.14 * size, 0.14 * size, 0.5 * size], color, { ...pose, glow: true });
    scene.beam(tail, beside(pose, [0, 0, -1.3 * size]), color, { width: 0.3 * size });
    scene.sprite(raised(tail, -0.2 * size), FIRE[0], { height: 0.4 * size, glow: true });
    if (this.#puffing && size === 1) this.#puffs.push({ at: tail, born: scene.now });
  }

  /** @param {Scene} scene */
  #drawSmoke(scene) {
    this.#puffs = this.#puffs.filter(
      ({ born }) => born <= scene.now && scene.now - born < SMOKE_MS,
    );
    for (const { at, born } of this.#puffs) {
      const age = (scene.now - born) / SMOKE_MS;
      const height = 0.5 * Math.sin(Math.PI * Math.sqrt(age));
      scene.sprite(raised(at, 0.3 * age - height / 2), SMOKE, { height });
    }
  }
}

/** @type {(a: Label, b: Label) => boolean} */
const isSame = (a, b) => a.by === b.by && a.shot === b.shot;

/**
 * age runs from 0 to 1.
 * @type {(scene: Scene, at: Point, eye: Point, age: number) => void}
 */
function drawBlast(scene, at, eye, age) {
  if (age < 0 || age >= 1) return;
  // It is brought forward, or the wall that it hit would cut it in half.
  const centre = along(at, along(eye, at, -1), Math.min(0.7 / distance(at, eye), 0.3));
  // One that is close by is kept from filling the picture.
  const height = Math.min(1.4 + 1.8 * Math.sqrt(age), 0.8 * distance(centre, eye));
  const image = FIRE[Math.floor(age * FIRE.length)];
  scene.sprite(raised(centre, -0.3 * height), image, { height, glow: true });
}
