// Draws frames with WebGL2.

import { setUp } from './gl.js';
import { layOut, Lighting, triangulate } from './scenery.js';
import { Shapes } from './shapes.js';
import { add, axes, dot } from './vec.js';

/** @import {Point, View} from './api.js' */
/** @import {Level} from './level.js' */
/** @import {Body} from './proto.js' */
/** @typedef {Body & {id: number, color: string}} Figure */

const ZOOM = 1 / Math.tan((35 * Math.PI) / 180); // 70° from top to bottom

/** Returns null without WebGL2. @param {HTMLCanvasElement} canvas @param {AbortSignal} signal */
export function createRenderer(canvas, signal) {
  // Smooth edges and sharp textures cost too much where the CPU draws.
  const probe = document.createElement('canvas').getContext('webgl2');
  const software = /swiftshader|llvmpipe|basic render/i.test(probe?.getParameter(probe.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? probe.RENDERER));
  probe?.getExtension('WEBGL_lose_context')?.loseContext();
  const gl = canvas.getContext('webgl2', { alpha: false, antialias: !software });
  if (!gl) return null;

  /** @type {ReturnType<setUp> | undefined} */
  let passes;
  /** @type {Lighting | undefined} */
  let lighting;
  /** @type {Generator | undefined} */
  let baking;
  /** @type {Map<number, {x: number, z: number, phase: number, stride: number, light: Point}>} */
  let gaits = new Map();
  let drawnAt = 0, uploadedAt = 0, restUntil = 0;
  canvas.addEventListener('webglcontextlost', (event) => {
    event.preventDefault(); // asks for it back
    passes = lighting = undefined;
  }, { signal });
  signal.addEventListener('abort', () => gl.getExtension('WEBGL_lose_context')?.loseContext());

  return {
    lost: () => gl.isContextLost(),

    /** Whether to draw now. Where the CPU draws, a slow frame blocks the page, so messages get a turn after it. */
    ready() {
      const start = performance.now();
      if (!software || start < restUntil) return !software;
      restUntil = Infinity;
      setTimeout(() => (restUntil = performance.now() + Math.min((performance.now() - start) / 2, 200) - 8));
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
          gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, lighting.layout.width, lighting.layout.height, 0, gl.RGBA, gl.UNSIGNED_BYTE, lighting.texels);
          uploadedAt = now;
        }
      }

      const shapes = new Shapes(lighting, view, now), before = gaits, ease = 1 - Math.exp(-dt / 90);
      gaits = new Map();
      for (const p of figures) {
        const light = lighting.at([p.x, p.y + 1.2, p.z]), was = before.get(p.id) ?? { ...p, phase: 0, stride: 0, light };
        const moved = Math.hypot(p.x - was.x, p.z - was.z), stride = was.stride + (Math.min(moved / dt / 0.006, 1) - was.stride) * ease;
        const gait = { x: p.x, z: p.z, phase: was.phase + moved * 2, stride, light: add(was.light, add(light, was.light, -1), ease) };
        gaits.set(p.id, gait);
        if (dot(add([p.x, p.y, p.z], view.eye, -1), shapes.camera[2]) < 2) shapes.figure(p, p.color, gait);
      }
      shapes.lamps();
      more?.(shapes);

      const density = software ? Math.min(1, 1000 / Math.sqrt(w * h)) : Math.min(devicePixelRatio, 2), width = Math.ceil(w * density), height = Math.ceil(h * density);
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      // Every animation repeats in 100 s, so time stays small enough for a float.
      const camera = { turn: axes(view.yaw, view.pitch), eye: view.eye, lens: [(ZOOM * h) / w, ZOOM], time: (now / 1000) % 100 };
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
        return [w / 2 - (x / z) * ZOOM * h / 2, h / 2 + (y / z) * ZOOM * h / 2, -z];
      };
    },
  };
}
