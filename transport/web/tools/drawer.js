// Draws one remote player with the shipped Timeline, for interp/internal/smoothness to score.
import process from 'node:process';
import { createInterface } from 'node:readline';
import { Timeline } from '../client/net/interp/timeline.js';

const timeline = new Timeline();
for await (const line of createInterface({ input: process.stdin })) {
  const [kind, ...fields] = line.split(' ');
  const [time, tick, ack, x, z] = fields.map(Number);
  if (kind === 'snap') {
    timeline.push(
      { tick, players: [{ id: 0, ack, x, y: 0, z, vy: 0, yaw: 0, pitch: 0, ground: true }] },
      time,
    );
  } else if (kind === 'frame') {
    const [drawn] = timeline.at(time);
    process.stdout.write(drawn ? `${drawn.x} ${drawn.z}\n` : '0 0\n');
  }
}
