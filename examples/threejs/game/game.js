// The game's half of the page. It knows nothing of three.js, and runs under any renderer.

import { Effects } from '../kit/effects.js';
import { onMessages } from '../kit/messages.js';
import { raised } from '../kit/space.js';

/** @import {Client} from 'tinyfps' */

/** @param {Client} client */
export default function (client) {
  const score = client.hud.appendChild(document.createElement('p'));
  score.className = 'score';
  client.style(`.score { position: absolute; margin: 0; font-size: 20px; text-shadow: 0 1px 3px #000;
    left: var(--free-left); top: var(--free-top) }`);
  const point = label('+1');
  const effects = new Effects(client);

  client.on('fire', (aim) => client.send('fire', aim));
  onMessages(client, {
    score({ caught }) {
      score.textContent = `Beetles caught: ${caught}`;
    },
    shot({ from, to, hit }) {
      effects.add(250, ({ beam }, age) => beam(raised(from, -0.3), to, '#6ef', { alpha: 1 - age }));
      if (!hit) return;
      effects.burst(to, { color: '#5b4', size: 0.15 });
      effects.add(900, ({ sprite }, age) => sprite(raised(to, age), point, { height: 0.5 }));
    },
  });
}

/** @param {string} text */
function label(text) {
  const canvas = Object.assign(document.createElement('canvas'), { width: 96, height: 64 });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  Object.assign(pen, { font: 'bold 56px sans-serif', fillStyle: '#fe6', textAlign: 'center' });
  pen.fillText(text, 48, 52);
  return canvas;
}
