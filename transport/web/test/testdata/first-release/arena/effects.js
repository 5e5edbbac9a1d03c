// What the arena adds to the picture: guns, beams, sparks, shards and shields.

/** @import {Point, Scene, View} from 'tinyfps' */
/** @typedef {{eye: Point, yaw: number, pitch: number}} Pose */

const BEAM_MS = 900;
const STEEL = '#3b4660', DARK = '#191c26';

/** @param {Point} a @param {Point} b @param {number} f @returns {Point} */
const mix = (a, b, f) => [a[0] + (b[0] - a[0]) * f, a[1] + (b[1] - a[1]) * f, a[2] + (b[2] - a[2]) * f];

/** @param {Point} a @param {Point} b */
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);

/**
 * A point given in metres to the right of, above and ahead of a pose.
 * @param {Pose} pose @param {number} right @param {number} up @param {number} ahead @returns {Point}
 */
function local({ eye, yaw, pitch }, right, up, ahead) {
  const flat = ahead * Math.cos(pitch) - up * Math.sin(pitch);
  return [
    eye[0] + right * Math.cos(yaw) - flat * Math.sin(yaw),
    eye[1] + ahead * Math.sin(pitch) + up * Math.cos(pitch),
    eye[2] - right * Math.sin(yaw) - flat * Math.cos(yaw),
  ];
}

/** @param {Point} from @param {Point} to @returns {Pose} */
function facing(from, to) {
  const [x, y, z] = to.map((v, i) => v - from[i]);
  return { eye: from, yaw: Math.atan2(-x, -z), pitch: Math.atan2(y, Math.hypot(x, z)) };
}

/** Where a beam seems to leave the gun that a camera holds. @param {Pose} view */
const muzzle = (view) => local(view, 0.39, -0.31, 1);

/** Draws a gun, whose coils light up as it charges. @param {Scene} scene @param {Pose} pose @param {number} size @param {string} color */
function gun({ box, beam }, pose, size, color, charge = 1) {
  /** @param {number} right @param {number} up @param {number} ahead @param {Point} sides @param {string} paint */
  const part = (right, up, ahead, [w, h, l], paint, glow = false) =>
    box(local(pose, right * size, up * size, ahead * size), [w * size, h * size, l * size], paint, { yaw: pose.yaw, pitch: pose.pitch, glow });
  part(0, -0.01, -0.06, [0.12, 0.13, 0.34], STEEL);
  part(0, 0.06, -0.06, [0.05, 0.03, 0.28], DARK);
  part(0, -0.12, -0.1, [0.07, 0.16, 0.09], DARK);
  part(0, 0, 0.3, [0.05, 0.05, 0.46], DARK);
  part(0, -0.06, 0.28, [0.07, 0.03, 0.4], STEEL);
  part(0, 0, 0.53, [0.075, 0.075, 0.09], STEEL);
  part(0, -0.035, -0.06, [0.135, 0.05, 0.26], DARK);
  part(0, 0.02, -0.04, [0.125, 0.012, 0.22], color, true);
  for (let i = 1; i <= 4; i++) {
    const ahead = 0.1 + i * 0.08, lit = charge >= i / 4;
    part(0, 0, ahead, [0.07, 0.07, 0.012], lit ? color : STEEL, lit);
    part(0, 0.07, 0.1 - i * 0.05, [0.06, 0.02, 0.02], STEEL);
  }
  const rail = (/** @type {number} */ ahead) => local(pose, -0.04 * size, 0.04 * size, ahead * size);
  beam(rail(0.12), rail(0.12 + 0.36 * charge), color, { width: 0.022 * size });
}

export class Effects {
  /** @type {{from: Point, to: Point, color: string, at: number}[]} */
  #beams = [];
  /** @type {{from: Point, speed: Point, size: number, color: string, at: number, life: number}[]} Sparks have no size. */
  #debris = [];
  /** @type {{to: Point} | undefined} */
  #unanswered;
  /** @type {View | undefined} A shot that waits for a frame, to be measured against the level. */
  #uncast;

  /** Your own shot. It ends at a wall until the host says otherwise. @param {View} view @param {string} color */
  fire(view, color) {
    this.#unanswered = this.shot(view.eye, local(view, 0, 0, 100), color, view);
    this.#uncast = view;
  }

  /** @param {Point} to */
  land(to) {
    if (this.#unanswered) this.#unanswered.to = to;
    this.#unanswered = undefined;
  }

  /** @param {Point} eye @param {Point} to @param {string} color @param {View} [view] if the camera is the shooter's */
  shot(eye, to, color, view) {
    const beam = { from: view ? muzzle(view) : local(facing(eye, to), 0.3, -0.42, 0.7), to, color, at: performance.now() };
    this.#beams = [...this.#beams.slice(-31), beam]; // a hidden tab draws no frame to clear them
    return beam;
  }

  /** @param {Point} at @param {string} color */
  sparks(at, color) {
    this.#scatter(at, 16, 6, 0, color, 500);
  }

  /** @param {Point} at @param {string} color */
  shatter(at, color) {
    this.#scatter(at, 22, 4.5, 0.24, color, 1100);
    this.#scatter(at, 10, 3.5, 0.22, DARK, 1100);
    this.#scatter(at, 24, 9, 0, '#ffd9a0', 600);
  }

  /** @param {Point} from @param {number} count @param {number} force @param {number} size @param {string} color @param {number} life */
  #scatter(from, count, force, size, color, life) {
    this.#debris = this.#debris.slice(-400);
    for (let i = 0; i < count; i++) {
      const way = { eye: /** @type {Point} */ ([0, 1.5, 0]), yaw: Math.random() * 2 * Math.PI, pitch: Math.asin(Math.random() * 1.6 - 0.6) };
      const speed = local(way, 0, 0, force * (0.3 + 0.7 * Math.random()));
      this.#debris.push({ from, speed, size: size * (0.4 + Math.random()), color, at: performance.now(), life: life * (0.6 + 0.4 * Math.random()) });
    }
  }

  /**
   * The camera's own gun. It is small and close, so that it never pokes into a wall.
   * @param {Scene} scene @param {View} view @param {string} color @param {number} charge
   */
  hold(scene, view, color, charge) {
    const kick = Math.exp(-7 * charge) - Math.exp(-7);
    gun(scene, { eye: local(view, 0.135, -0.115, 0.22 - 0.04 * kick), yaw: view.yaw, pitch: view.pitch + 0.16 * kick }, 0.23, color, charge);
  }

  /** Another player's gun and shield. @param {Scene} scene @param {Scene['players'][number]} p @param {string} color @param {boolean} shielded */
  dress(scene, { x, y, z, yaw, pitch }, color, shielded) {
    gun(scene, { eye: local({ eye: [x, y + 1.18, z], yaw, pitch }, 0.3, 0, 0.25), yaw, pitch }, 0.85, color);
    if (!shielded) return;
    for (let ring = 0; ring < 3; ring++) {
      const rise = (scene.now / 1200 + ring / 3) % 1;
      const corner = (/** @type {number} */ i) => local({ eye: [x, y + 2 * rise, z], yaw: i * Math.PI / 6, pitch: 0 }, 0, 0, 0.65);
      for (let i = 0; i < 12; i++) scene.beam(corner(i), corner(i + 1), '#7fe0ff', { width: 0.06, alpha: Math.sin(rise * Math.PI) });
    }
  }

  /** @param {Scene} scene */
  draw({ now, beam, box, cast }) {
    const view = this.#uncast;
    if (view && this.#unanswered) this.#unanswered.to = local(view, 0, 0, cast(view.eye, local({ ...view, eye: [0, 0, 0] }, 0, 0, 1)));
    this.#uncast = undefined;

    this.#beams = this.#beams.filter((b) => now - b.at < BEAM_MS);
    for (const { from, to, color, at } of this.#beams) {
      const age = Math.max(now - at, 0) / BEAM_MS, alpha = 1 - age, pose = facing(from, to), length = distance(from, to);
      beam(from, to, color, { width: 0.03 + 0.07 * alpha, alpha: 1.3 * alpha });
      // A coil round the beam, which spreads as it fades.
      const coil = (/** @type {number} */ d) => {
        const radius = (0.07 + 0.2 * age) * Math.min(d / 2, 1), turn = 7 * d - 4 * age;
        return local(pose, radius * Math.cos(turn), radius * Math.sin(turn), d);
      };
      for (let d = 0, last = from; d < Math.min(length, 30); d += 0.1) beam(last, last = coil(d), color, { width: 0.03, alpha: 0.8 * alpha });
    }

    this.#debris = this.#debris.filter((d) => now - d.at < d.life);
    for (const { from, speed, size, color, at, life } of this.#debris) {
      const t = Math.max(now - at, 0) / 1000, left = 1 - t * 1000 / life;
      /** @type {Point} */
      const here = [from[0] + speed[0] * t, from[1] + speed[1] * t - 5 * t * t, from[2] + speed[2] * t];
      const side = size * Math.sqrt(left);
      if (size) box(here, [side, side, side * 0.6], color, { yaw: speed[0] * 3 * t, pitch: speed[2] * 3 * t });
      else beam(mix(from, here, 0.7), here, color, { width: 0.04, alpha: 1.5 * left });
    }
  }
}
