import { axesOf, dot, subtract } from './vec.js';

/** @import {Lens, Point} from '../api.js' */

/** One frame's viewpoint, and the arithmetic of its lens. */
export class Camera {
  /** @param {Lens} lens */
  constructor({ eye, yaw, pitch, fieldOfView, width, height }) {
    this.eye = eye;
    this.axes = axesOf(yaw, pitch);
    this.width = width;
    this.height = height;
    /** The pixels that a metre covers, a metre ahead. */
    this.zoom = height / 2 / Math.tan((fieldOfView * Math.PI) / 360);
    this.lens = [(2 * this.zoom) / width, (2 * this.zoom) / height];
  }

  /**
   * How far ahead a point is; negative behind.
   * @param {Point} point
   */
  depthOf(point) {
    return -dot(subtract(point, this.eye), this.axes[2]);
  }

  /**
   * Whether any of a sphere may be within the picture.
   * @type {(centre: Point, radius: number) => boolean}
   */
  mayShow(centre, radius) {
    const offset = subtract(centre, this.eye);
    const depth = -dot(offset, this.axes[2]);
    return this.lens.every(
      (zoom, i) =>
        Math.abs(dot(offset, this.axes[i])) * zoom - depth < radius * Math.hypot(zoom, 1),
    );
  }

  /**
   * Where a point is in the picture, in CSS pixels from its top left. One behind the camera is given
   * on the side that one would turn to for it.
   * @param {Point} point
   */
  project(point) {
    const [right, up] = this.axes;
    const offset = subtract(point, this.eye);
    const depth = this.depthOf(point);
    const zoom = this.zoom / Math.max(Math.abs(depth), 1e-6);
    return {
      x: this.width / 2 + dot(offset, right) * zoom,
      y: this.height / 2 - dot(offset, up) * zoom,
      depth,
    };
  }
}
