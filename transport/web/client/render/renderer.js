// Draws a frame: the level, its lamps, the players, and what a game adds.

import { setUp } from './gl.js';
import { GLOW, layOut, Lighting, SCONCE, triangulate } from './scenery.js';
import { hash } from './textures.js';
import { add, axes, cross, dot, scale, unit } from './vec.js';

/** @import {Point, Scene, View} from '../api.js' */
/** @import {Level} from '../net/level/level.js' */
/** @import {Body, Figure, Gait} from '../types.js' */

const ZOOM = 1 / Math.tan((35 * Math.PI) / 180); // 70° from top to bottom
/** @type {Point} */
const DARK = [0.17, 0.18, 0.22];

/** @param {string} color @returns {Point} */
function rgb(color) {
  const n = parseInt(
    color.length === 4 ? color.replace(/\w/g, '$&$&').slice(1) : color.slice(1, 7),
    16,
  );
  return Number.isNaN(n) ? [0.7, 0.7, 0.7] : scale([n >> 16, (n >> 8) & 255, n & 255], 1 / 255);
}

/** A frame's boxes and sprites. */
class Shapes {
  /** @type {number[]} */
  boxes = [];
  /** @type {number[]} */
  sprites = [];

  /** @param {Lighting} lighting @param {View} view @param {number} now */
  constructor(lighting, view, now) {
    this.lighting = lighting;
    this.eye = view.eye;
    this.camera = axes(view.yaw, view.pitch);
    this.now = now;
  }

  /** @param {Point} at @param {Point[]} turn @param {Point} size @param {Point} color @param {Point} [light] none to glow */
  #box(at, turn, size, color, light, round = 0.1) {
    turn.forEach((axis, i) => this.boxes.push(...scale(axis, size[i] / 2), light?.[i] ?? 0));
    this.boxes.push(...at, round, ...color, light ? 0 : 1);
  }

  /** @param {Point} at @param {Point} a @param {Point} b @param {Point} color */
  #sprite(at, a, b, color, alpha = 0, round = 1) {
    this.sprites.push(...a, round, ...b, 0, 0, 0, 0, 0, ...at, 0, ...color, alpha);
  }

  /** @param {Point} at @param {number} radius @param {Point} color */
  #halo(at, radius, color) {
    this.#sprite(at, scale(this.camera[0], radius), scale(this.camera[1], radius), color);
  }

  /** @type {Scene['box']} */
  box = (at, size, color, { yaw = 0, pitch = 0, glow = false } = {}) =>
    this.#box(at, axes(yaw, pitch), size, rgb(color), glow ? undefined : this.lighting.at(at));

  /** @type {Scene['beam']} */
  beam = (from, to, color, { width = 0.1, alpha = 1 } = {}) => {
    const half = scale(add(to, from, -1), 0.5),
      side = unit(cross(half, add(from, this.eye, -1)));
    const strength = Math.max(0, Math.min(alpha, 1));
    this.#sprite(
      add(from, half),
      half,
      scale(side, width),
      scale(rgb(color), strength),
      strength / 3,
      0,
    );
    this.#sprite(
      add(from, half),
      half,
      scale(side, width / 3),
      scale([1, 1, 1], strength * strength),
      0,
      0,
    );
  };

  lamps() {
    for (const { kind, face, on, at, light } of this.lighting.lamps) {
      const to = add(at, this.eye, -1),
        d2 = dot(to, to),
        turn = [face.u, face.v, cross(face.u, face.v)];
      if (d2 > (kind === GLOW ? 600 : 3600) || dot(to, this.camera[2]) > 2) continue;
      const bulb = scale(add(kind.color, [0.4, 0.4, 0.4]), 0.15 + 0.85 * light);
      if (kind === GLOW) {
        for (let i = 0; i < 6; i++) {
          const seed = hash(at[0] * 7 + i, at[2] * 7),
            age = (this.now / (2500 + 2000 * seed) + seed * 9) % 1;
          const ember = add(
            add(add(on, face.n, age * 3), face.u, Math.sin(seed * 70 + age * 2)),
            face.v,
            Math.cos(seed * 170 + age * 3),
          );
          this.#halo(ember, 0.05, scale([2, 0.9, 0.2], 1 - age));
        }
        if (d2 > 2)
          this.#halo(
            add(on, face.n, 1.1),
            2,
            scale(kind.color, 0.2 * Math.min(1, (d2 - 2) / 9, (600 - d2) / 200)),
          );
      } else if (kind === SCONCE) {
        for (const y of [-0.23, 0.23])
          this.#box(add(on, face.v, y), turn, [0.26, 0.08, 0.32], DARK, [1, 1, 1]);
        this.#box(on, turn, [0.17, 0.4, 0.24], bulb, undefined, 0.5);
        this.#halo(add(on, face.n, 0.3), 0.7, scale(kind.color, 0.45 * light));
      } else {
        this.#box(on, turn, [1.1, 1.1, 0.14], DARK, [1, 1, 1]);
        this.#box(on, turn, [0.9, 0.9, 0.2], bulb);
      }
    }
  }

  /**
   * A suited figure that fits the player's cylinder.
   * @param {Body} p @param {string} color @param {Gait} gait
   */
  figure(p, color, { phase, stride, light }) {
    const suit = rgb(color),
      body = axes(p.yaw, 0),
      swing = p.ground ? Math.sin(phase) * stride * 0.75 : 0.45;
    /** A joint, at (x, y) from the feet, and the parts that turn with it. @param {number} x @param {number} y @param {number} pitch */
    const joint = (x, y, pitch) => {
      const turn = axes(p.yaw, pitch),
        pivot = add([p.x, p.y + y - Math.abs(swing) * 0.05, p.z], body[0], x);
      /** @param {number} up @param {number} back @param {Point} size @param {Point} paint @param {number} round */
      return (up, back, size, paint, round, glow = false) =>
        this.#box(
          add(add(pivot, turn[1], up), turn[2], back),
          turn,
          size,
          paint,
          glow ? undefined : light,
          round,
        );
    };
    const head = joint(0, 1.55, p.pitch * 0.7),
      trunk = joint(0, 0.9, -0.12 * stride);
    head(0.05, 0, [0.42, 0.4, 0.42], suit, 0.75);
    head(0.05, -0.12, [0.35, 0.2, 0.22], [0.04, 0.05, 0.08], 0.7);
    head(0.06, -0.215, [0.25, 0.055, 0.05], [0.6, 0.97, 1], 0.9, true);
    head(0.04, 0.02, [0.47, 0.14, 0.14], DARK, 0.8);
    trunk(0.3, 0, [0.5, 0.42, 0.34], suit, 0.55);
    trunk(0.33, -0.14, [0.28, 0.17, 0.1], [0.85, 0.87, 0.9], 0.6);
    trunk(0.02, 0, [0.4, 0.28, 0.27], DARK, 0.5);
    trunk(0.28, 0.22, [0.34, 0.4, 0.18], DARK, 0.5);
    for (const side of [-1, 1]) {
      const arm = joint(side * 0.32, 1.32, 0.12 - side * swing),
        leg = joint(side * 0.125, 0.84, side * swing);
      arm(-0.02, 0, [0.19, 0.22, 0.23], suit, 0.8);
      arm(-0.3, 0, [0.13, 0.46, 0.14], DARK, 0.8);
      arm(-0.44, 0, [0.16, 0.22, 0.17], suit, 0.6);
      leg(-0.24, 0, [0.19, 0.46, 0.21], suit, 0.6);
      leg(-0.58, 0.01, [0.16, 0.4, 0.18], DARK, 0.6);
      leg(-0.77, -0.04, [0.19, 0.14, 0.31], suit, 0.6);
    }
    const { level } = this.lighting,
      floor = level.sectors[level.sectorAt(p.x, p.z)]?.floor ?? p.y;
    this.#sprite(
      [p.x, floor + 0.02, p.z],
      [0.85, 0, 0],
      [0, 0, 0.85],
      [0, 0, 0],
      0.7 / (1 + Math.max(p.y - floor, 0)),
    );
  }
}

/** Returns null without WebGL2. @param {HTMLCanvasElement} canvas @param {AbortSignal} signal */
export function createRenderer(canvas, signal) {
  // Smooth edges and sharp textures cost too much where the CPU draws.
  const probe = document.createElement('canvas').getContext('webgl2');
  const software = /swiftshader|llvmpipe|basic render/i.test(
    probe?.getParameter(
      probe.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? probe.RENDERER,
    ),
  );
  probe?.getExtension('WEBGL_lose_context')?.loseContext();
  const gl = canvas.getContext('webgl2', { alpha: false, antialias: !software });
  if (!gl) return null;

  /** @type {ReturnType<setUp> | undefined} */
  let passes;
  /** @type {Lighting | undefined} */
  let lighting;
  /** @type {Generator | undefined} */
  let baking;
  /** @type {Map<number, Gait>} */
  let gaits = new Map();
  let drawnAt = 0,
    uploadedAt = 0,
    restUntil = 0;
  canvas.addEventListener(
    'webglcontextlost',
    (event) => {
      event.preventDefault(); // asks for it back
      passes = lighting = undefined;
    },
    { signal },
  );
  signal.addEventListener('abort', () => gl.getExtension('WEBGL_lose_context')?.loseContext());

  return {
    lost: () => gl.isContextLost(),

    /** Whether to draw now. Where the CPU draws, a slow frame blocks the page, so messages get a turn after it. */
    ready() {
      const start = performance.now();
      if (!software || start < restUntil) return !software;
      restUntil = Infinity;
      setTimeout(
        () => (restUntil = performance.now() + Math.min((performance.now() - start) / 2, 200) - 8),
      );
      return true;
    },

    /**
     * Returns what places a point on the canvas: x and y in CSS pixels, then its depth.
     * @param {Level} level @param {View} view @param {Figure[]} figures @param {number} now
     * @param {(shapes: Shapes) => void} [more]
     */
    draw(level, view, figures, now, more) {
      const { clientWidth: w, clientHeight: h } = canvas;
      if (!w || !h || gl.isContextLost()) return;
      passes ??= setUp(gl, software);
      if (lighting?.level !== level) {
        const layout = layOut(level);
        passes.world.load(triangulate(layout));
        lighting = new Lighting(level, layout);
        baking = lighting.bake();
        uploadedAt = -Infinity;
      }
      const dt = Math.max(now - drawnAt, 1);
      drawnAt = now;
      if (baking) {
        // The first frame waits long enough for a small map.
        const until = performance.now() + (uploadedAt < 0 ? 700 : Math.min(dt / 3, 60));
        while (baking && performance.now() < until) if (baking.next().done) baking = undefined;
        if (!baking || now - uploadedAt > 1000) {
          gl.texImage2D(
            gl.TEXTURE_2D,
            0,
            gl.RGBA8,
            lighting.layout.width,
            lighting.layout.height,
            0,
            gl.RGBA,
            gl.UNSIGNED_BYTE,
            lighting.texels,
          );
          uploadedAt = now;
        }
      }

      const shapes = new Shapes(lighting, view, now),
        before = gaits,
        ease = 1 - Math.exp(-dt / 90);
      gaits = new Map();
      for (const p of figures) {
        const light = lighting.at([p.x, p.y + 1.2, p.z]),
          was = before.get(p.id) ?? { ...p, phase: 0, stride: 0, light };
        const moved = Math.hypot(p.x - was.x, p.z - was.z),
          stride = was.stride + (Math.min(moved / dt / 0.006, 1) - was.stride) * ease;
        const gait = {
          x: p.x,
          z: p.z,
          phase: was.phase + moved * 2,
          stride,
          light: add(was.light, add(light, was.light, -1), ease),
        };
        gaits.set(p.id, gait);
        if (dot(add([p.x, p.y, p.z], view.eye, -1), shapes.camera[2]) < 2)
          shapes.figure(p, p.color, gait);
      }
      shapes.lamps();
      more?.(shapes);

      const density = software
          ? Math.min(1, 1000 / Math.sqrt(w * h))
          : Math.min(devicePixelRatio, 2),
        width = Math.ceil(w * density),
        height = Math.ceil(h * density);
      if (canvas.width !== width || canvas.height !== height)
        Object.assign(canvas, { width, height });
      // Every animation repeats in 100 s, so time stays small enough for a float.
      const camera = {
        turn: axes(view.yaw, view.pitch),
        eye: view.eye,
        lens: [(ZOOM * h) / w, ZOOM],
        time: (now / 1000) % 100,
      };
      gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
      gl.depthMask(true);
      gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
      gl.disable(gl.BLEND);
      gl.enable(gl.CULL_FACE);
      passes.world.draw(camera);
      passes.boxes.draw(camera, shapes.boxes);
      gl.depthMask(false);
      gl.enable(gl.BLEND);
      gl.disable(gl.CULL_FACE);
      passes.sprites.draw(camera, shapes.sprites);

      return (/** @type {Point} */ p) => {
        const [x, y, z] = camera.turn.map((axis) => dot(add(p, view.eye, -1), axis));
        return [w / 2 - ((x / z) * ZOOM * h) / 2, h / 2 + ((y / z) * ZOOM * h) / 2, -z];
      };
    },
  };
}
