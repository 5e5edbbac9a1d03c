// The live graph of the network. Loaded on demand.

import { append, appendSvg, css } from './dom.js';

/** @import {Stats} from '../api.js' */
/** @import {PanelParts} from './panels.js' */

/** @typedef {Stats & {time: number}} Reading */

/**
 * @typedef {object} Measure
 * @property {string} label
 * @property {string} unit
 * @property {number} leastTop The plot's scale grows from this.
 * @property {string} color
 * @property {(now: Reading, secondAgo: Reading) => number} read
 */

const READINGS_A_SECOND = 4;
const POINTS = 60;
const WIDTH = 120;
const HEIGHT = 24;

/** @type {Measure[]} */
// prettier-ignore
const MEASURES = [
  { label: 'snapshots', unit: '/s', leastTop: 70, color: '#7be08a', read: rateOf('snapshots') },
  { label: 'received', unit: 'B/s', leastTop: 4000, color: '#6cc4ff', read: rateOf('bytes') },
  { label: 'render delay', unit: 'ms', leastTop: 100, color: '#ffd257', read: (now) => now.delay },
  { label: 'jitter', unit: 'ms', leastTop: 30, color: '#d9a2ff', read: (now) => now.jitter },
  { label: 'corrections', unit: '', leastTop: 5, color: '#ff8070', read: (now) => now.corrections },
];

const GRAPH_CSS = css`
  .fps-graph {
    left: var(--safe-left);
    top: calc(var(--safe-top) + 48px);
    display: grid;
    grid-template-columns: auto auto 5.5em;
    gap: 6px 12px;
    align-items: center;
    padding: 10px 12px;
    border-radius: 7px;
    background: #0c0d14d0;
    font-size: 12px;
    font-variant-numeric: tabular-nums;
  }
  .fps-graph svg {
    width: min(${WIDTH}px, 25cqw);
    background: #ffffff0d;
    fill: none;
    stroke-width: 1.5;
    stroke-linejoin: round;
  }
  .fps-graph b {
    text-align: right;
    white-space: nowrap;
  }
  .fps-graph .fps-wide {
    grid-column: span 2;
  }
`;

/** @type {(total: 'snapshots' | 'bytes') => Measure['read']} */
function rateOf(total) {
  return (now, before) =>
    (1000 * (now[total] - before[total])) / Math.max(now.time - before.time, 1);
}

export default class Graph {
  #core;
  #panel;
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #timer;

  /**
   * @param {PanelParts} parts
   * @param {AbortSignal} signal
   */
  constructor({ overlay, core }, signal) {
    overlay.style(GRAPH_CSS);
    this.#core = core;
    this.#panel = append(overlay.root, 'div', { className: 'fps-graph', hidden: true });
    signal.addEventListener('abort', () => clearInterval(this.#timer));
  }

  toggle() {
    clearInterval(this.#timer);
    this.#panel.hidden = !this.#panel.hidden;
    if (!this.#panel.hidden) this.#start();
  }

  #start() {
    this.#panel.replaceChildren();
    const plots = MEASURES.map((measure) => new Plot(this.#panel, measure));
    append(this.#panel, 'span', { textContent: 'transport' });
    const transport = append(this.#panel, 'b', { className: 'fps-wide' });
    transport.dataset.name = 'transport';
    const read = () => ({ ...this.#core.stats(), time: performance.now() });
    let lastSecond = [read()];
    this.#timer = setInterval(() => {
      const now = read();
      for (const plot of plots) plot.add(plot.measure.read(now, lastSecond[0]));
      transport.textContent = now.transport || 'custom socket';
      lastSecond = [...lastSecond, now].slice(-READINGS_A_SECOND);
    }, 1000 / READINGS_A_SECOND);
  }
}

/** One row: a label, a line and the latest figure. */
class Plot {
  /** @type {number[]} */
  #values = [];
  #line;
  #figure;

  /**
   * @param {HTMLElement} panel
   * @param {Measure} measure
   */
  constructor(panel, measure) {
    this.measure = measure;
    append(panel, 'span', { textContent: measure.label });
    const svg = appendSvg(panel, 'svg', { viewBox: `0 0 ${WIDTH} ${HEIGHT}` });
    this.#line = appendSvg(svg, 'polyline', { stroke: measure.color });
    this.#figure = append(panel, 'b');
    this.#figure.dataset.name = measure.label;
  }

  /** @param {number} value */
  add(value) {
    this.#values = [...this.#values, value].slice(-POINTS);
    const top = Math.max(this.measure.leastTop, ...this.#values);
    const unused = POINTS - this.#values.length; // the line grows from the right
    const points = this.#values.map((past, i) => {
      const x = ((unused + i) * WIDTH) / (POINTS - 1);
      const y = HEIGHT - 1 - (past / top) * (HEIGHT - 2);
      return `${x},${y}`;
    });
    this.#line.setAttribute('points', points.join(' '));
    this.#figure.textContent = `${Math.round(value)} ${this.measure.unit}`.trim();
  }
}
