import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';

/** Tests wait for conditions, so this costs nothing unless one fails. */
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60000);

/** Waits until check() gives something truthy, and returns it. */
export async function eventually(check, description = check) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const value = await check();
    if (value) return value;
    assert.ok(Date.now() < deadline, `never true: ${description}`);
    await sleep(30);
  }
}

/** Waits until fn(arg) is truthy in the page, and returns it. */
export const until = (page, fn, arg) => eventually(() => page.evaluate(fn, arg), fn);
