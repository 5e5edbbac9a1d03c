// What shows of a slab: its top, its underside and its sides, less what other things cover.

import { rise } from '../../net/level/plane.js';
import { flatFace } from '../faces.js';
import { floorAt, topAt } from '../pieces.js';
import { plain, SCREEN } from '../walls.js';

/** @import {Edge} from '../../net/level/edge.js' */
/** @import {Level} from '../../net/level/level.js' */
/** @import {Slab} from '../../net/level/slab.js' */
/** @import {Face} from '../faces.js' */
/** @import {Piece} from '../pieces.js' */
/** @import {Part} from '../walls.js' */
/** @import {Surface} from './cuts.js' */

/** @typedef {{kind: Slab['kind'], alpha: number}} Veil How a slab is seen through. */

/** Heights that are closer than this, in metres, are the same. */
const FLUSH = 1e-4;
/** A slab that moves is drawn this much higher, so that it shows when it rests level with a floor. */
const PROUD = 0.004;
/** One that is fainter than this is not drawn at all. */
const FAINTEST = 0.02;

/** A slab as the renderer has it: at the height of the frame that it draws. */
export class DrawnSlab {
  /** How far it is above where the map has it. */
  raised = 0;
  #level;

  /**
   * @param {Slab} plan
   * @param {Level} level
   */
  constructor(plan, level) {
    this.#level = level;
    this.plan = plan;
    this.mover = level.slabMovers.get(plan);
    const alpha = plan.alpha ?? (plan.kind === 'water' ? 0.5 : 1);
    this.shows = alpha >= FAINTEST;
    /** @type {Veil | undefined} Undefined if it is opaque. */
    this.veil = plan.kind || alpha < 1 ? { kind: plan.kind, alpha } : undefined;
    this.follow();
  }

  /** @type {Surface} */
  top = (x, z) => this.plan.top + rise(this.plan.topslope, x, z) + this.raised;
  /** @type {Surface} The plane of its bottom, which may slope above its top. */
  base = (x, z) => this.plan.bottom + rise(this.plan.bottomslope, x, z) + this.raised;
  /** @type {Surface} */
  bottom = (x, z) => Math.min(this.base(x, z), this.top(x, z));

  /** Takes its height from the level, and says whether that has changed. */
  follow() {
    const was = this.raised;
    const { plan, mover } = this;
    if (mover) this.raised = this.#level.view.slabPlanes(plan).top.height - plan.top + PROUD;
    return this.raised !== was;
  }

  /**
   * Its top and its underside in a piece.
   * @param {Piece} piece
   * @param {number[][]} pts The piece's corners.
   * @param {DrawnSlab[]} slabs All that the piece has.
   * @returns {Face[]}
   */
  flatsIn(piece, pts, slabs) {
    const { plan, top, base, veil } = this;
    const moves = piece.moves;
    const covers = slabs.filter((other) => this.#yieldsTo(other, slabs));
    const edges = this.#level.edgesBySector[piece.index];
    /** @type {Face[]} */
    const faces = [];
    /** @type {(kind: Face['kind'], surface: Surface, pts: number[][]) => void} */
    const add = (kind, surface, pts) => {
      const out = kind === 'floor' ? FLUSH : -FLUSH;
      /** @type {(test: (x: number, y: number, z: number) => boolean) => boolean} */
      const allOver = (test) => pts.every(([x, z]) => test(x, surface(x, z), z));
      const isOutside =
        allOver((x, y, z) => y < floorAt(piece, x, z) + FLUSH) ||
        allOver((x, y, z) => y > topAt(piece, x, z) - FLUSH);
      /** @param {DrawnSlab} other */
      const isIn = (other) => allOver((x, y, z) => other.holds(x, y, z, FLUSH));
      /** @param {DrawnSlab} other */
      const isAgainst = (other) => allOver((x, y, z) => other.holds(x, y + out, z, 0));
      const isHidden = covers.some(isIn) || slabs.some((s) => this.#endsAt(s) && isAgainst(s));
      if (pts.length < 3 || isHidden || (isOutside && !moves)) return;
      const texture = kind === 'floor' ? plan.ft : plan.ct;
      faces.push({ ...flatFace({ kind, piece, surface }, texture, edges), pts, slab: this });
    };
    if (!this.shows) return faces;
    add('floor', top, pts);
    const hasBody = plan.bottomslope || plan.topslope || plan.top > plan.bottom;
    if (veil?.kind === 'water' && !hasBody) return faces; // water shows from both sides
    add(
      'ceiling',
      base,
      clip(pts, (x, z) => top(x, z) - base(x, z) + FLUSH),
    );
    add(
      'ceiling',
      top,
      clip(pts, (x, z) => base(x, z) - top(x, z) - FLUSH),
    );
    return faces;
  }

  /**
   * The parts of its side that are seen across a stretch of a portal.
   * @param {Edge} stretch
   * @param {DrawnSlab[]} near The slabs on the viewer's side,
   * @param {DrawnSlab[]} far and those on its own.
   * @returns {Part[]}
   */
  sidesAlong({ ax, az, bx, bz }, near, far) {
    if (!this.shows || near.includes(this)) return [];
    /** @param {Surface} surface */
    const middle = (surface) => surface((ax + bx) / 2, (az + bz) / 2);
    const covers = [
      ...near.filter((other) => this.#endsAt(other)),
      ...far.filter((other) => this.#yieldsTo(other, far)),
    ]
      .filter((c) => middle(c.top) > middle(this.bottom) && middle(c.bottom) < middle(this.top))
      .sort((a, b) => middle(a.bottom) - middle(b.bottom));

    /** @type {Part[]} */
    const parts = [];
    /** @type {(from: Surface, to: Surface) => void} */
    const add = (from, to) => {
      parts.push({
        low: (own, beyond) => Math.max(SCREEN.low(own, beyond), from(own.x, own.z)),
        high: (own, beyond) => Math.min(SCREEN.high(own, beyond), to(own.x, own.z)),
        slide: () => this.raised,
        slab: this,
      });
    };
    let from = this.bottom;
    for (const cover of covers) {
      if (middle(cover.bottom) > middle(from)) add(from, cover.bottom);
      if (middle(cover.top) > middle(from)) from = cover.top;
    }
    if (covers.length === 0 || middle(this.top) > middle(from)) add(from, this.top);
    return parts;
  }

  /** A side's texture hangs from the top, as the map has that. */
  get paint() {
    return { ...plain(this.plan.wt), bottom: this.plan.top };
  }

  /** @type {(x: number, y: number, z: number, slack: number) => boolean} */
  holds(x, y, z, slack) {
    return y > this.bottom(x, z) - slack && y < this.top(x, z) + slack;
  }

  /**
   * Whether no face of it shows against another slab: one that is opaque, or more of the same.
   * @param {DrawnSlab} other
   */
  #endsAt(other) {
    if (other === this || other.mover !== this.mover || !other.shows) return false;
    return !other.veil || (this.veil !== undefined && other.veil.kind === this.veil.kind);
  }

  /**
   * Where two slabs overlap, the opaque one is drawn, or else the first.
   * @type {(other: DrawnSlab, slabs: DrawnSlab[]) => boolean}
   */
  #yieldsTo(other, slabs) {
    if (!this.#endsAt(other)) return false;
    return !other.#endsAt(this) || slabs.indexOf(other) < slabs.indexOf(this);
  }
}

/**
 * The part of a convex polygon where a linear function is positive.
 * @type {(pts: number[][], value: Surface) => number[][]}
 */
function clip(pts, value) {
  return pts.flatMap(([ax, az], i) => {
    const [bx, bz] = pts[(i + 1) % pts.length];
    const [a, b] = [value(ax, az), value(bx, bz)];
    const kept = a > 0 ? [[ax, az]] : [];
    const share = a / (a - b);
    return a > 0 === b > 0 ? kept : [...kept, [ax + share * (bx - ax), az + share * (bz - az)]];
  });
}
