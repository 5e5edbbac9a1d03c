// Draws what players carry: their guns.

import { beside } from '../kit/space.js';

/** @import {Point, Scene} from 'tinyfps' */
/** @import {Pose} from '../kit/space.js' */

export const DARK = '#191c26';
const STEEL = '#3b4660';

/**
 * Where a beam seems to leave the gun that the camera holds.
 * @param {Pose} view
 */
export const muzzleOf = (view) => beside(view, [0.39, -0.31, 1]);

/**
 * The camera's own gun. It is small and close, so that it never pokes into a wall.
 * @type {(scene: Scene, view: Pose, color: string, charge: number) => void}
 */
export function drawOwnGun(scene, view, color, charge) {
  const kick = Math.exp(-7 * charge) - Math.exp(-7);
  const eye = beside(view, [0.135, -0.115, 0.22 - 0.04 * kick]);
  drawGun(scene, { eye, yaw: view.yaw, pitch: view.pitch + 0.16 * kick }, 0.23, color, charge);
}

/** @type {(scene: Scene, player: Scene['players'][0]) => void} */
export function drawOthersGun(scene, { x, y, z, yaw, pitch, color, shape }) {
  const eye = beside({ eye: [x, y + shape.eye - 0.42, z], yaw, pitch }, [0.3, 0, 0.25]);
  drawGun(scene, { eye, yaw, pitch }, 0.85, color, 1);
}

/**
 * Its coils light up as the charge goes from 0 to 1.
 * @type {(scene: Scene, pose: Pose, size: number, color: string, charge: number) => void}
 */
function drawGun({ box, beam }, pose, size, color, charge) {
  const { yaw, pitch } = pose;
  /** @type {(up: number, ahead: number, sides: Point, paint: string, glow?: boolean) => void} */
  function part(up, ahead, [width, height, length], paint, glow = false) {
    const centre = beside(pose, [0, up * size, ahead * size]);
    box(centre, [width * size, height * size, length * size], paint, { yaw, pitch, glow });
  }
  part(-0.01, -0.06, [0.12, 0.13, 0.34], STEEL);
  part(0.06, -0.06, [0.05, 0.03, 0.28], DARK);
  part(-0.12, -0.1, [0.07, 0.16, 0.09], DARK);
  part(0, 0.3, [0.05, 0.05, 0.46], DARK);
  part(-0.06, 0.28, [0.07, 0.03, 0.4], STEEL);
  part(0, 0.53, [0.075, 0.075, 0.09], STEEL);
  part(-0.035, -0.06, [0.135, 0.05, 0.26], DARK);
  part(0.02, -0.04, [0.125, 0.012, 0.22], color, true);
  for (let coil = 1; coil <= 4; coil++) {
    const lit = charge >= coil / 4;
    part(0, 0.1 + coil * 0.08, [0.07, 0.07, 0.012], lit ? color : STEEL, lit);
    part(0.07, 0.1 - coil * 0.05, [0.06, 0.02, 0.02], STEEL);
  }
  /** @param {number} ahead */
  const onRail = (ahead) => beside(pose, [-0.04 * size, 0.04 * size, ahead * size]);
  beam(onRail(0.12), onRail(0.12 + 0.36 * charge), color, { width: 0.022 * size });
}
