// The size of a body: the twin of Go's proto/shape.go.

/** @import {Shape} from '../../api.js' */

/** @type {Readonly<Shape>} A standing player's. */
export const STANDARD = Object.freeze({ radius: 0.4, height: 1.8, eye: 1.6 });

/**
 * The shape of a body, which may leave out the standard one.
 * @param {{shape?: Shape}} body
 */
export function shapeOf(body) {
  return body.shape ?? STANDARD;
}
