/**
 * Runs in each page before its own scripts. The CPU draws here, and pages that draw as fast as they
 * can starve each other and the host. So frames are few, and fill no pixels unless window.painting
 * is set. All else that a frame does still happens.
 */
export function drawFrugally(painting) {
  const FRAME_MS = 70;
  const request = window.requestAnimationFrame;
  window.requestAnimationFrame = (frame) => setTimeout(() => request(frame), FRAME_MS);

  window.painting = painting;
  const gl = WebGL2RenderingContext.prototype;
  const fills = Object.keys(gl).filter((name) => /^(clear$|draw(Arrays|Elements))/.test(name));
  for (const name of fills) {
    const fill = gl[name];
    gl[name] = function (...args) {
      if (window.painting) fill.apply(this, args);
    };
  }
}
