// Draws flags, pickups, launchers and shields.

import { drawShield } from '../kit/effects.js';
import { beside, placeOf, raised } from '../kit/space.js';

/** @import {Entity, Point, Scene} from 'tinyfps' */
/** @import {Match} from '../kit/match.js' */
/** @import {Pose} from '../kit/space.js' */

/** As team.go has them. */
export const TEAMS = [
  { name: 'red', color: '#ff5a45' },
  { name: 'blue', color: '#3d9bff' },
];

/** @param {string} name */
export const sprite = (name) => new URL(`sprites/${name}.png`, import.meta.url).href;

const BANNERS = TEAMS.map(({ name }) => sprite(`${name}-flag`));
const PICKUPS = new Map([
  ['medikit', sprite('medikit')],
  ['rocket box', sprite('rockets')],
]);
const KICK_MS = 130;
const BRASS = '#d9a441';
const IRON = '#3c3a46';

/** @type {Point} Where the viewer's launcher ends, as an offset from the eye. */
export const MUZZLE = [0.13, -0.11, 0.36];

/** @type {(scene: Scene, match: Match, viewedId: number) => void} */
export function drawProps(scene, match, viewedId) {
  for (const entity of scene.entities) {
    const image = PICKUPS.get(entity.kind);
    const bob = 0.08 * Math.sin(scene.time / 300 + entity.id);
    if (image) scene.sprite(raised(placeOf(entity), 0.4 + bob), image, { height: 0.7, glow: true });
    const inTheWay = entity.follows >= 0 && entity.follows === viewedId;
    if (entity.kind === 'flag' && !inTheWay) drawFlag(scene, entity);
  }
  for (const player of scene.players) {
    const row = match.row(player.id);
    if (!row) continue;
    const shoulder = { ...player, eye: raised(placeOf(player), player.shape.eye - 0.3) };
    drawTube(scene, { ...shoulder, eye: beside(shoulder, [0.42, 0, 0.65]) }, 1, row.team);
    if (row.shielded) drawShield(scene, placeOf(player), row.color);
  }
}

/** @type {(scene: Scene, flag: Entity) => void} */
function drawFlag(scene, flag) {
  const foot = placeOf(flag);
  const width = 1.05 + 0.05 * Math.sin(scene.time / 220); // as it stirs in the wind
  const { team } = flag.state;
  scene.box(raised(foot, 0.65), [0.06, 1.3, 0.06], BRASS);
  scene.sprite(raised(foot, 0.9), BANNERS[team], { width, height: 1.6, glow: true });
  scene.box(raised(foot, 2.56), [0.13, 0.13, 0.13], BRASS, { yaw: scene.time / 600, glow: true });
}

/**
 * The viewer's own launcher, which kicks as it fires. Its lamp is lit while it is loaded.
 * @type {(scene: Scene, view: Pose, team: number, firedAt: number) => void}
 */
export function drawLauncher(scene, view, team, firedAt) {
  const kick = Math.exp((firedAt - scene.time) / KICK_MS);
  // A narrow picture would lose it off the side, or be filled by it.
  const { x, y } = scene.project(beside(view, [0, 0, 1]));
  const narrowing = Math.min(x / y, 1);
  const drop = MUZZLE[1] / Math.sqrt(narrowing);
  const eye = beside(view, [MUZZLE[0] * narrowing, drop, MUZZLE[2] - 0.05 * kick]);
  const muzzle = { eye, yaw: view.yaw, pitch: view.pitch - 0.12 * kick };
  drawTube(scene, muzzle, 0.26, team);
  const lamp = beside(muzzle, [0, 0.034, -0.1]);
  const arms = scene.gear?.Arms;
  const color = arms && (arms.Wait > 0 || arms.Loaded[0] === 0) ? '#5a2a20' : '#ffd76b';
  scene.box(lamp, [0.012, 0.01, 0.03], color, { ...muzzle, glow: true });
}

/**
 * A launcher, back from its muzzle.
 * @type {(scene: Scene, muzzle: Pose, length: number, team: number) => void}
 */
function drawTube(scene, muzzle, length, team) {
  /** @type {(from: number, to: number, girth: number, color: string) => void} */
  function section(from, to, girth, color) {
    const centre = beside(muzzle, [0, 0, (-length * (from + to)) / 2]);
    scene.box(centre, [length * girth, length * girth, length * (to - from)], color, muzzle);
  }
  section(0, 0.1, 0.26, BRASS);
  section(0.1, 1, 0.18, IRON);
  section(0.28, 0.58, 0.23, TEAMS[team].color);
  section(0.66, 0.71, 0.22, BRASS);
}
