// The live graph of the network. Loaded on demand.

/** @import {Session} from '../net/session.js' */

const PERIOD_MS = 250,
  SAMPLES = 60,
  WIDTH = 120,
  HEIGHT = 24;

const CSS = `
.fps-graph { left: 12px; top: 52px; display: grid; grid-template-columns: auto ${WIDTH}px 5.5em; gap: 6px 12px; align-items: center;
  padding: 10px 12px; border-radius: 7px; background: #0c0d14d0; font-size: 12px; font-variant-numeric: tabular-nums }
.fps-graph svg { width: ${WIDTH}px; height: ${HEIGHT}px; background: #ffffff0d; fill: none; stroke-width: 1.5; stroke-linejoin: round }
.fps-graph b { text-align: right; white-space: nowrap }`;

/**
 * @param {{root: ShadowRoot, style(css: string): void}} overlay
 * @param {Session} session
 * @param {AbortSignal} signal
 */
export function createGraph(overlay, session, signal) {
  const panel = overlay.root.appendChild(
    Object.assign(document.createElement('div'), { className: 'fps-graph', hidden: true }),
  );
  overlay.style(CSS);

  const totals = () => ({
    at: performance.now(),
    snapshots: session.snapshots,
    bytes: session.bytes,
  });
  /** The last second's totals, oldest first. @type {ReturnType<totals>[]} */
  let past = [];
  /** @param {'snapshots' | 'bytes'} key */
  const rate = (key) =>
    (1000 * (totals()[key] - past[0][key])) / Math.max(performance.now() - past[0].at, 1);

  // top is the least value at the top of a plot.
  const rows = [
    { label: 'snapshots', unit: '/s', top: 70, color: '#7be08a', read: () => rate('snapshots') },
    { label: 'received', unit: 'B/s', top: 4000, color: '#6cc4ff', read: () => rate('bytes') },
    {
      label: 'render delay',
      unit: 'ms',
      top: 100,
      color: '#ffd257',
      read: () => session.timeline.delay,
    },
    { label: 'jitter', unit: 'ms', top: 30, color: '#d9a2ff', read: () => session.timeline.jitter },
    {
      label: 'corrections',
      unit: '',
      top: 5,
      color: '#ff8070',
      read: () => session.predictor?.corrections ?? 0,
    },
  ].map((row) => {
    const [svg, line] = ['svg', 'polyline'].map((tag) =>
      document.createElementNS('http://www.w3.org/2000/svg', tag),
    );
    const figure = document.createElement('b');
    svg.append(line);
    line.setAttribute('stroke', row.color);
    figure.dataset.name = row.label;
    panel.append(
      Object.assign(document.createElement('span'), { textContent: row.label }),
      svg,
      figure,
    );
    return { ...row, line, figure, values: /** @type {number[]} */ ([]) };
  });

  function sample() {
    for (const row of rows) {
      const value = row.read();
      row.values = [...row.values.slice(1 - SAMPLES), value];
      const top = Math.max(row.top, ...row.values),
        first = SAMPLES - row.values.length;
      row.figure.textContent = `${Math.round(value)} ${row.unit}`.trim();
      row.line.setAttribute(
        'points',
        row.values
          .map(
            (v, i) =>
              `${((first + i) * WIDTH) / (SAMPLES - 1)},${HEIGHT - 1 - (v / top) * (HEIGHT - 2)}`,
          )
          .join(' '),
      );
    }
    past = [...past.slice(-3), totals()];
  }

  /** @type {ReturnType<typeof setInterval> | undefined} */
  let timer;
  signal.addEventListener('abort', () => clearInterval(timer));
  return {
    toggle() {
      clearInterval(timer);
      panel.hidden = !panel.hidden;
      if (panel.hidden || signal.aborted) return;
      past = [totals()];
      for (const row of rows) row.values = [];
      timer = setInterval(sample, PERIOD_MS);
    },
  };
}
