import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';

/** Tests wait for conditions, so this costs nothing unless one fails. */
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60000);

const POLL_MS = 30;

/** Waits until check() gives something truthy, and returns it. */
export async function eventually(check, description = check) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const value = await check();
    if (value) return value;
    assert.ok(Date.now() < deadline, `never true: ${description}`);
    await sleep(POLL_MS);
  }
}

/** Runs in the page, where a look costs far less than one from here, and misses less. */
async function lookForAWhile(fn, arg, pollMs) {
  const end = performance.now() + 1000;
  for (;;) {
    const value = await fn(arg);
    if (value || performance.now() > end) return value;
    await new Promise((resolve) => setTimeout(resolve, pollMs));
  }
}

/** Waits until fn(arg) is truthy in the page, and returns it. The argument goes as JSON. */
export function until(page, fn, arg) {
  const expression = `(${lookForAWhile})(${fn}, ${JSON.stringify(arg)}, ${POLL_MS})`;
  return eventually(() => page.evaluate(expression).catch(unlessNavigated), fn);
}

/** A page that reloads itself ends the look that was under way, and the next is at the new page. */
function unlessNavigated(error) {
  if (!/context was destroyed/.test(error.message)) throw error;
}
