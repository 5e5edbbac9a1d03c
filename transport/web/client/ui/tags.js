import { shapeOf } from '../net/proto/shape.js';
import { Camera } from '../render/camera.js';
import { append } from './dom.js';

/** @import {Core, Lens, Member, Other} from '../api.js' */
/** @import {Level} from '../net/level/level.js' */

const METRES_OVER_HEAD = 0.12;
// Metres from the camera.
const NEAREST = 0.3;
const FARTHEST = 60;

/** The names over players' heads. */
export class Tags {
  #layer;
  /** @type {Map<number, HTMLElement>} */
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
   * A tag shows only while the head is in sight, so it gives nobody away through a wall.
   * @type {(figures: Other[], lens: Lens, level: Level) => void}
   */
  place(figures, lens, level) {
    const camera = new Camera(lens);
    const shown = new Set();
    for (const figure of figures) {
      const { id, x, y, z } = figure;
      const { height, eye } = shapeOf(figure);
      const tag = this.#tags.get(id);
      const spot = camera.project([x, y + height + METRES_OVER_HEAD, z]);
      const inRange = spot.depth > NEAREST && spot.depth < FARTHEST;
      if (!tag || !inRange || level.hides(camera.eye, [x, y + eye, z])) continue;
      const size = Math.min(0.7 + 2 / spot.depth, 1.2);
      tag.style.transform = `translate(${spot.x}px, ${spot.y}px) translate(-50%, -100%) scale(${size})`;
      shown.add(tag);
    }
    for (const tag of this.#tags.values()) tag.hidden = !shown.has(tag);
  }

  /** @param {Member[]} members */
  #fill(members) {
    this.#layer.replaceChildren();
    this.#tags.clear();
    for (const { id, name, color } of members) {
      const tag = append(this.#layer, 'div', { hidden: true });
      tag.style.borderColor = color;
      append(tag, 'bdi', { textContent: name });
      this.#tags.set(id, tag);
    }
  }
}
