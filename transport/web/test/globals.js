/** Gives Node some of a page's globals, until the test ends. */
export function setGlobals(t, values) {
  const before = Object.getOwnPropertyDescriptors(globalThis);
  for (const [name, value] of Object.entries(values)) {
    Object.defineProperty(globalThis, name, { value, configurable: true });
    t.after(() => {
      delete globalThis[name];
      if (before[name]) Object.defineProperty(globalThis, name, before[name]);
    });
  }
}
