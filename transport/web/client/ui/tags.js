import { shapeOf } from '../net/proto/shape.js';
import { Camera } from '../render/camera.js';
import { append } from './dom.js';

/** @import {Core, Lens, Member, Other} from '../api.js' */
/** @import {Level} from '../net/level/level.js' */

/** @typedef {{element: HTMLElement, width: number}} Tag The width is 0 until it is measured. */
/** @typedef {{id: number, x: number, y: number, width: number, height: number}} Box x and y are the middle of its bottom. */

const METRES_OVER_HEAD = 0.12;
// Metres from the camera.
const NEAREST = 0.3;
const FARTHEST = 60;
const TAG_PIXELS = 24; // the height that styles.js gives a tag

/** The names over players' heads. */
export class Tags {
  #layer;
  /** @type {Map<number, Tag>} */
  #tags = new Map();

  /**
   * @param {ShadowRoot} root
   * @param {Core} core
   */
  constructor(root, core) {
    this.#layer = append(root, 'div', { className: 'fps-tags' });
    core.on('roster', (members) => this.#fill(members));
  }

  /**
   * A tag shows only while the head is in sight, so it gives nobody away through a wall. Of two
   * that would overlap, only the nearer shows.
   * @type {(figures: Other[], lens: Lens, level: Level) => void}
   */
  place(figures, lens, level) {
    const camera = new Camera(lens);
    const spots = figures.flatMap((figure) => {
      const { id, x, y, z } = figure;
      const { height, eye } = shapeOf(figure);
      const spot = camera.project([x, y + height + METRES_OVER_HEAD, z]);
      const inRange = spot.depth > NEAREST && spot.depth < FARTHEST;
      return inRange && !level.hides(camera.eye, [x, y + eye, z]) ? { id, ...spot } : [];
    });
    /** @type {Box[]} */
    const shown = [];
    for (const { id, x, y, depth } of spots.sort((a, b) => a.depth - b.depth)) {
      const tag = this.#tags.get(id);
      if (!tag) continue;
      const scale = Math.min(0.7 + 2 / depth, 1.2);
      const box = { id, x, y, width: scale * widthOf(tag), height: scale * TAG_PIXELS };
      if (shown.some((nearer) => overlap(box, nearer))) continue;
      tag.element.style.transform = `translate(${x}px, ${y}px) translate(-50%, -100%) scale(${scale})`;
      shown.push(box);
    }
    for (const [id, { element }] of this.#tags)
      element.hidden = !shown.some((box) => box.id === id);
  }

  /** @param {Member[]} members */
  #fill(members) {
    this.#layer.replaceChildren();
    this.#tags.clear();
    for (const { id, name, color } of members) {
      const tag = append(this.#layer, 'div', { hidden: true });
      tag.style.borderColor = color;
      append(tag, 'bdi', { textContent: name });
      this.#tags.set(id, { element: tag, width: 0 });
    }
  }
}

/**
 * Measures a tag once, since that forces a layout.
 * @param {Tag} tag
 */
function widthOf(tag) {
  if (!tag.width) tag.element.hidden = false;
  return (tag.width ||= tag.element.offsetWidth);
}

/** @type {(a: Box, b: Box) => boolean} */
function overlap(a, b) {
  return (
    Math.abs(a.x - b.x) < (a.width + b.width) / 2 && a.y - a.height < b.y && b.y - b.height < a.y
  );
}
