/**
 * Runs in each page before its own scripts. The CPU draws here, and pages that draw as fast as they
 * can starve each other and the host. So frames are few, and fill no pixels unless window.painting
 * is set. All else that a frame does still happens, unless window.blind is set: then the canvas
 * seems to have no width, so the client paints no textures, bakes no light and emits no "draw".
 */
export function drawFrugally({ painting = false, blind = false }) {
  const FRAME_MS = 70;
  const request = window.requestAnimationFrame;
  window.requestAnimationFrame = (frame) => setTimeout(() => request(frame), FRAME_MS);

  performance.setResourceTimingBufferSize(2000); // Tests read it, and a game can fill the usual 250.
  Object.assign(window, { painting, blind });
  const width = Object.getOwnPropertyDescriptor(Element.prototype, 'clientWidth').get;
  Object.defineProperty(HTMLCanvasElement.prototype, 'clientWidth', {
    get() {
      return window.blind ? 0 : width.call(this);
    },
  });

  const gl = WebGL2RenderingContext.prototype;
  const fills = Object.keys(gl).filter((name) => /^(clear$|draw(Arrays|Elements))/.test(name));
  for (const name of fills) {
    const fill = gl[name];
    gl[name] = function (...args) {
      if (window.painting) fill.apply(this, args);
    };
  }
}
