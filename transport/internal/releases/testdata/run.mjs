import { exit } from 'node:process';
import { setTimeout as sleep } from 'node:timers/promises';

const FORWARD = 1;
const distance = (a, b) => Math.hypot(a.x - b.x, a.z - b.z);

/**
 * One player runs and stops, and another must come to draw it where it draws itself. It prints the
 * number of the map's spawns. join gives a function from the keys held to {self, others, level}.
 */
export async function runAndAgree(join) {
  const [runner, witness] = [join('Ann'), join('Bob')];
  let ann, bob;

  async function until(what, keys, done) {
    const deadline = performance.now() + 60_000;
    do {
      if (performance.now() > deadline) throw new Error(`gave up waiting for ${what}`);
      await sleep(16);
      [ann, bob] = [runner(keys), witness(0)];
    } while (!done());
  }
  const agree = () =>
    ann.self && bob.others.length === 1 && distance(ann.self, bob.others[0]) < 0.01;

  await until('both to play', 0, agree);
  const start = { ...ann.self };
  await until("a metre's run", FORWARD, () => distance(ann.self, start) > 1);
  await until('both to agree', 0, agree);
  console.log(ann.level.spawns.length);
  exit(0);
}
