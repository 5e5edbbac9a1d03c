// Draws one remote player with the shipped Timeline, for ../smoothness to score.
import process from 'node:process';
import { createInterface } from 'node:readline';
import { Timeline } from '../../../web/client/net/interp/timeline.js';

const timeline = new Timeline();
let via = [];
let compact = false;
for await (const line of createInterface({ input: process.stdin })) {
  const [kind, ...fields] = line.split(' ');
  const numbers = fields.map(Number);
  const [time, tick, ack, x, z] = numbers;
  if (kind === 'via') {
    via.push({ x: numbers[0], y: 0, z: numbers[1] });
    compact = true; // a host that has given one step gives them all from then on
  } else if (kind === 'snap') {
    const player = { id: 0, ack, x, y: 0, z, vy: 0, yaw: 0, pitch: 0, ground: true, via };
    timeline.push({ tick, players: [player], compact }, time);
    via = [];
  } else if (kind === 'frame') {
    const [drawn] = timeline.at(time);
    process.stdout.write(drawn ? `${drawn.x} ${drawn.z}\n` : '0 0\n');
  }
}
