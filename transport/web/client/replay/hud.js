// Runs the animations of a game's HUD at a replay's speed, and stops them while it is paused.

/** @import {Client, Replay} from '../api.js' */

/**
 * One that starts during a pause, as a banner after a seek may, runs to its end if it has one.
 * Otherwise it would cover the picture for good.
 * @param {Client & {replay: Replay}} client
 */
export function paceHud({ on, hud, replay }) {
  /** @type {WeakMap<Animation, number>} The rate that the game gave each. */
  const ownRates = new WeakMap();
  /** @type {WeakSet<Animation>} Those that a pause holds. */
  let held = new WeakSet();
  let wasPaused = false;

  on('open', () => (held = new WeakSet())); // a seek
  on('draw', () => {
    const paused = replay.paused();
    for (const animation of hud.getAnimations({ subtree: true })) {
      if (!wasPaused || isEndless(animation)) held.add(animation);
      const own = ownRates.get(animation) ?? animation.playbackRate;
      ownRates.set(animation, own);
      // play(), after pause(), would revive one that the game has cancelled.
      const whilePaused = held.has(animation) ? 0 : 1;
      const rate = own * (paused ? whilePaused : replay.speed());
      if (animation.playbackRate !== rate) animation.playbackRate = rate;
    }
    wasPaused = paused;
  });
}

/** @param {Animation} animation */
function isEndless({ effect }) {
  return effect?.getTiming().iterations === Infinity;
}
