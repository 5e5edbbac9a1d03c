/**
 * How a track trades lag against judder. The figures were fitted with
 * transport/internal/measure/smoothness.
 * @typedef {object} Style
 * @property {number} gentle The margin for jitter is gentle × jitter or, if that is more,
 * @property {number} steep lateness + steep × jitter,
 * @property {number} hiddenMs less what a guess hides.
 * @property {number} catchUpMs A small error in the delay is made up over this long,
 * @property {number} kneeMs and one of this size twice as fast.
 * @property {number} topSpeed Playback is never faster.
 * @property {number} graceMs Of guessing at full speed.
 * @property {number} guessSpeed After that.
 * @property {number} fadeRate Per ms, of a wrong guess.
 */

/**
 * For snapshots that give one place for each player.
 * @type {Style}
 */
export const STOCK_STYLE = {
  gentle: 0.8,
  steep: 1.5,
  hiddenMs: 19.5,
  catchUpMs: 800,
  kneeMs: 250,
  topSpeed: 1.3,
  graceMs: 3,
  guessSpeed: 0.62,
  fadeRate: 0.015,
};

/**
 * For those that give every step. A guess along the last step is more often right, and with no
 * corners cut, what shows is a change of speed.
 * @type {Style}
 */
const COMPACT_STYLE = {
  gentle: 0.7,
  steep: 1.4,
  hiddenMs: 23,
  catchUpMs: 2000,
  kneeMs: 35,
  topSpeed: 1.25,
  graceMs: 3.5,
  guessSpeed: 0.72,
  fadeRate: 0.01,
};

/** @param {boolean} compact */
export function styleFor(compact) {
  return compact ? COMPACT_STYLE : STOCK_STYLE;
}
