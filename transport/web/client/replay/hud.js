// Stops the animations of a game's HUD while a replay is paused.

/** @import {Client, Replay} from '../api.js' */

/**
 * One that starts during the pause, as a banner after a seek may, runs to its end if it has one.
 * Otherwise it would cover the picture for good.
 * @param {Client & {replay: Replay}} client
 */
export function holdHudWhilePaused({ on, hud, replay }) {
  /** @type {Map<Animation, number>} Each with the rate that it had. */
  const held = new Map();
  let wasPaused = false;

  /** @param {Animation} animation */
  function hold(animation) {
    if (held.has(animation)) return;
    held.set(animation, animation.playbackRate);
    animation.playbackRate = 0; // play(), after pause(), would revive one that the game has cancelled
  }

  function release() {
    for (const [animation, rate] of held) animation.playbackRate = rate;
    held.clear();
  }

  on('open', release); // a seek
  on('draw', () => {
    const paused = replay.paused();
    if (paused) {
      const all = hud.getAnimations({ subtree: true });
      (wasPaused ? all.filter(isEndless) : all).forEach(hold);
    } else {
      release();
    }
    wasPaused = paused;
  });
}

/** @param {Animation} animation */
function isEndless({ effect }) {
  return effect?.getTiming().iterations === Infinity;
}
