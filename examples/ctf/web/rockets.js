// Draws rockets, their smoke and their blasts.

import { MUZZLE, sprite } from './props.js';
import { along, beside, distance, placeOf, raised } from './space.js';
import { TEAMS } from './teams.js';

/** @import {Entity, Point, Scene, View} from 'tinyfps' */
/** @import {Pose} from './space.js' */

/** @typedef {{by: number, team: number, hit?: boolean}} Label */

const FIRE = [0, 1, 2, 3].map((frame) => sprite(`fire-${frame}`));
const SMOKE = sprite('smoke');

const BLAST_MS = 420;
const SMOKE_MS = 600;
const PUFF_GAP_MS = 30;
/** Over this distance the viewer's own comes in from the launcher to the line of aim. */
const CONVERGE_METRES = 5;

export class Rockets {
  #appeared;
  /** @type {Map<number, number>} When each entity of the last frame was first drawn. */
  #born = new Map();
  /** @type {{at: Point, born: number}[]} */
  #puffs = [];
  #now = 0;
  #puffing = false;

  /** @param {(kind: string, at: Point, label: Label) => void} appeared */
  constructor(appeared) {
    this.#appeared = appeared;
  }

  clearSmoke() {
    this.#puffs = [];
  }

  /**
   * own labels a rocket that is only predicted, and so has no state yet.
   * @type {(scene: Scene, view: View, own: Label) => void}
   */
  draw(scene, view, own) {
    const { now } = scene;
    this.#puffing = Math.floor(now / PUFF_GAP_MS) !== Math.floor(this.#now / PUFF_GAP_MS);
    this.#now = now;

    const shots = scene.entities.filter(({ kind }) => kind === 'rocket' || kind === 'blast');
    for (const entity of shots) this.#drawEntity(scene, entity, view, entity.state ?? own);
    this.#born = new Map(shots.map(({ id }) => [id, this.#born.get(id) ?? now]));
    this.#drawSmoke(scene);
  }

  /** @type {(scene: Scene, entity: Entity, view: View, label: Label) => void} */
  #drawEntity(scene, entity, view, label) {
    const { id, kind, vx, vy, vz } = entity;
    const at = placeOf(entity);
    const born = this.#born.get(id);
    if (born === undefined) this.#appeared(kind, at, label);
    if (kind === 'blast') {
      drawBlast(scene, at, view.eye, (scene.now - (born ?? scene.now)) / BLAST_MS);
      return;
    }
    const pose = { eye: at, yaw: Math.atan2(-vx, -vz), pitch: Math.atan2(vy, Math.hypot(vx, vz)) };
    // A rocket starts at its owner's eye, where it would fill the picture.
    const flown = label.by === view.id ? distance(at, view.eye) : Infinity;
    const aside = Math.max(1 - flown / CONVERGE_METRES, 0);
    const eye = beside(pose, along([0, 0, 0], MUZZLE, aside));
    this.#drawRocket(scene, { ...pose, eye }, label, Math.min(0.15 + flown / 3, 1));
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
