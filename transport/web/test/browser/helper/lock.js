/**
 * Runs in each page of the headless shell before its own scripts, and stands in for the pointer lock.
 * Under a real one the shell's cost grows until it answers nothing. The tests of the lock itself use
 * the whole Chromium, and Firefox.
 */
export function imitatePointerLock() {
  let locked = null;
  function lockTo(element) {
    locked = element;
    document.dispatchEvent(new Event('pointerlockchange'));
  }
  Element.prototype.requestPointerLock = async function () {
    lockTo(this);
  };
  Document.prototype.exitPointerLock = () => lockTo(null);
  for (const { prototype } of [Document, ShadowRoot]) {
    Object.defineProperty(prototype, 'pointerLockElement', {
      get() {
        let element = locked?.isConnected ? locked : null;
        while (element && element.getRootNode() !== this) element = element.getRootNode().host;
        return element ?? null;
      },
    });
  }
}
