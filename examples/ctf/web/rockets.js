// Draws rockets, their smoke and their blasts.

import { Effects } from '../kit/effects.js';
import { along, beside, distance, lookingAt, mix, placeOf, raised } from '../kit/space.js';
import { MUZZLE, sprite, TEAMS } from './props.js';

/** @import {Client, Entity, Point, Scene, View} from 'tinyfps' */

/** @typedef {{by: number, team: number, hit?: boolean}} Label */

const FIRE = [0, 1, 2, 3].map((frame) => sprite(`fire-${frame}`));
const SMOKE = sprite('smoke');

const BLAST_MS = 420;
const SMOKE_MS = 600;
const PUFF_GAP_MS = 30;
/** Over this distance the viewer's own comes in from the launcher to the line of aim. */
const CONVERGE_METRES = 5;

export class Rockets {
  #effects;
  #appeared;
  /** @type {Set<number>} The entities of the last frame. */
  #known = new Set();
  #puffedAt = 0;

  /**
   * @param {Client} client
   * @param {(kind: string, at: Point, label: Label) => void} appeared
   */
  constructor(client, appeared) {
    this.#effects = new Effects(client);
    this.#appeared = appeared;
  }

  /**
   * own labels a rocket that is only predicted, and so has no state yet.
   * @type {(scene: Scene, view: View, own: Label) => void}
   */
  draw(scene, view, own) {
    const puffs = scene.time - this.#puffedAt >= PUFF_GAP_MS;
    if (puffs) this.#puffedAt = scene.time;
    for (const entity of scene.entities) {
      const { id, kind, state } = entity;
      if (kind !== 'rocket' && kind !== 'blast') continue;
      const isNew = !this.#known.has(id);
      if (isNew) this.#appeared(kind, placeOf(entity), state ?? own);
      if (isNew && kind === 'blast') this.#addBlast(placeOf(entity), view.eye);
      if (kind === 'rocket') this.#drawRocket(scene, entity, view, state ?? own, puffs);
    }
    this.#known = new Set(scene.entities.map(({ id }) => id));
  }

  /** @type {(scene: Scene, rocket: Entity, view: View, label: Label, puffs: boolean) => void} */
  #drawRocket(scene, rocket, view, { by, team }, puffs) {
    const at = placeOf(rocket);
    const course = lookingAt(at, along(at, [rocket.vx, rocket.vy, rocket.vz], 1));
    // A rocket starts at its owner's eye, where it would fill the picture.
    const flown = by === view.id ? distance(at, view.eye) : Infinity;
    const aside = Math.max(1 - flown / CONVERGE_METRES, 0);
    const size = Math.min(0.15 + flown / 3, 1);
    const pose = { ...course, eye: beside(course, along([0, 0, 0], MUZZLE, aside)) };
    const tail = beside(pose, [0, 0, -0.3 * size]);
    const { color } = TEAMS[team];
    scene.box(pose.eye, [0.14 * size, 0.14 * size, 0.5 * size], color, { ...pose, glow: true });
    scene.beam(tail, beside(pose, [0, 0, -1.3 * size]), color, { width: 0.3 * size });
    scene.sprite(raised(tail, -0.2 * size), FIRE[0], { height: 0.4 * size, glow: true });
    if (puffs && size === 1) this.#addPuff(tail);
  }

  /** @param {Point} at */
  #addPuff(at) {
    this.#effects.add(SMOKE_MS, ({ sprite }, age) => {
      const height = 0.5 * Math.sin(Math.PI * Math.sqrt(age));
      if (height > 0) sprite(raised(at, 0.3 * age - height / 2), SMOKE, { height });
    });
  }

  /** @type {(at: Point, eye: Point) => void} */
  #addBlast(at, eye) {
    // It is brought forward, or the wall that it hit would cut it in half.
    const centre = mix(at, eye, Math.min(0.7 / distance(at, eye), 0.3));
    this.#effects.add(BLAST_MS, ({ sprite }, age) => {
      // One that is close by is kept from filling the picture.
      const height = Math.min(1.4 + 1.8 * Math.sqrt(age), 0.8 * distance(centre, eye));
      const image = FIRE[Math.floor(age * FIRE.length)];
      sprite(raised(centre, -0.3 * height), image, { height, glow: true });
    });
  }
}
