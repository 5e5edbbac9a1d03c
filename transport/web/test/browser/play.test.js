import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { decodeSnapshot } from '../../client/net/proto/snapshot.js';
import {
  color,
  drawn,
  eventually,
  guest,
  lock,
  look,
  play,
  scratch,
  standalone,
  start,
  state,
  tapWire,
  until,
  untilDrawn,
  view,
} from './helper.js';

// A starved host reads its inputs late and in bursts; these tests are not about the bank.
const roomy = ['-input-burst', '1000'];

/** The host's latest word on the first player, as a tapped page heard it. */
async function bodyOnHost(page) {
  const bytes = await page.evaluate(() => [...new Uint8Array(window.wire.snapshot)]);
  return decodeSnapshot(Uint8Array.from(bytes)).players[0];
}

async function corrections(page) {
  await page.keyboard.press('KeyN');
  await page.locator('.fps-graph [data-name=snapshots]', { hasText: /^[1-9]\d* \/s$/ }).waitFor();
  return page.locator('.fps-graph [data-name=corrections]').textContent();
}

test('two pages join; one runs, the other draws it, and the host never corrects it', async (t) => {
  const { url } = await standalone(t, ...roomy);
  const ann = await play(t, url, 'room=demo&name=<img src=x>', { blind: true }),
    bob = await play(t, url, 'room=demo&name=Bob');
  assert.deepEqual(await bob.evaluate(() => window.client.players().map((p) => p.name)), [
    '<img src=x>',
    'Bob',
  ]);

  await ann.keyboard.down('KeyW');
  await ann.keyboard.press('Space');
  await until(ann, () => window.client.view().eye[0] > 15.5); // the far wall
  await ann.keyboard.up('KeyW');
  await untilDrawn(bob, ([p]) => p?.x > 15.5);
  assert.equal(await corrections(ann), '0');
  await ann.keyboard.press('KeyN');
  await ann.locator('.fps-graph').waitFor({ state: 'hidden' });

  await bob.locator('.fps-tags').getByText('<img src=x>').waitFor();
  assert.equal(await bob.locator('img').count(), 0);
});

test('on a sent map, players are drawn in their colours and walls hide their tags', async (t) => {
  const square = (x, more) => ({
    pts: [
      [x, 0],
      [x + 6, 0],
      [x + 6, 6],
      [x, 6],
    ],
    floor: 0,
    ceil: 4,
    ft: 1,
    wt: 3,
    ct: 3,
    ...more,
  });
  const map = join(scratch, 'map.json'),
    east = 1.5 * Math.PI;
  writeFileSync(
    map,
    JSON.stringify({
      sectors: [square(100), square(107, { ft: 2 })],
      spawns: [
        [101, 3, east],
        [103.5, 3, 0],
        [108, 3, east],
      ],
    }),
  );
  const { url } = await standalone(t, '-map', map);
  const ann = await play(t, url, 'room=a&name=Ann');
  assert.equal((await view(ann)).eye[0], 101);
  await guest(t, `${url}a`, { name: 'Bob' });
  const cy = await play(t, url, 'room=a&name=Cy');
  await untilDrawn(ann, (players) => players.length === 2);

  assert.deepEqual(
    [
      await ann.locator('.fps-tags').getByText('Bob').isVisible(),
      await ann.locator('.fps-tags').getByText('Cy').isVisible(),
    ],
    [true, false],
  );
  const [r, g, b] = await color(ann, 0.49, 0.56, 0.02, 0.04);
  assert.ok(g > 1.5 * r && g > 1.5 * b, `Bob is green, not ${[r, g, b]}`);
  const lava = await color(cy, 0.3, 0.9, 0.4, 0.1);
  assert.ok(lava[0] > 150 && lava[0] > 3 * lava[2], `lava glows, not ${lava}`);
});

test('the floor is drawn from right above one of its vertices', async (t) => {
  const { url } = await standalone(t, '-map', 'level/testdata/quarry.json'); // its first spawn is the centre of an octagon
  const floor = await color(await play(t, url, 'room=a&name=Ann'), 0.2, 0.85, 0.6, 0.15);
  assert.ok(floor[1] > 50, `lit tiles, not ${floor}`);
});

test('on the mobile link, turning fast, only the mouse changes the yaw', async (t) => {
  const { url } = await standalone(t);
  const page = await play(t, url, 'room=a&name=Ann&net=mobile', { before: tapWire });
  await lock(page);
  await page.keyboard.down('KeyW');
  const { worst, yaw } = await page.evaluate(
    () =>
      new Promise((resolve) => {
        let yaw,
          worst = 0,
          frames = 0;
        const end = performance.now() + 3000,
          stop = window.client.on('draw', ({ now }) => {
            yaw ??= window.client.view().yaw;
            worst = Math.max(worst, Math.abs(window.client.view().yaw - yaw));
            if (++frames > 30 && now > end) return resolve({ worst, yaw, stopped: stop() });
            document.dispatchEvent(new MouseEvent('mousemove', { movementX: 180 }));
            yaw -= 180 * 0.0022;
          });
      }),
  );
  assert.ok(worst < 1e-9, `the yaw moved by ${worst}`);
  await eventually(async () => Math.abs(Math.sin(((await bodyOnHost(page)).yaw - yaw) / 2)) < 1e-4);
  assert.ok(Math.abs((await view(page)).yaw - yaw) < 1e-9);
});

test('what a browser does to a page', async (t) => {
  const { url } = await standalone(t, ...roomy);
  const page = await play(t, url, 'room=a&name=Ann', { before: tapWire });

  await t.test('a mouse spike is ignored and a flick is kept', async () => {
    await lock(page);
    for (const [moves, pixels] of [
      [[5, 5, 700, 5, 5], 20],
      [[5, 700, 600, 200, 5], 1510],
    ]) {
      await drawn(page);
      const before = await view(page);
      await page.evaluate(
        (moves) =>
          moves.forEach((movementX) =>
            document.dispatchEvent(new MouseEvent('mousemove', { movementX })),
          ),
        moves,
      );
      await drawn(page);
      assert.equal(Math.round((before.yaw - (await view(page)).yaw) / 0.0022), pixels);
    }
  });

  await t.test('with no frames, as in a hidden tab, a jump still lands', async () => {
    await page.evaluate(() => {
      window.request = window.requestAnimationFrame;
      window.requestAnimationFrame = (frame) => (window.frame = frame);
    });
    await until(page, () => Boolean(window.frame));
    await page.keyboard.down('Space');
    await eventually(async () => !(await bodyOnHost(page)).ground);
    await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
    await until(page, () => window.wire.keys.slice(-60).every((keys) => keys === 0));
    await eventually(async () => (await bodyOnHost(page)).ground);
    await page.keyboard.up('Space');
    await page.evaluate(() => {
      window.requestAnimationFrame = window.request;
      window.frame(performance.now());
    });
    await state(page, 'playing');
  });

  await t.test('drawing resumes after the WebGL context is lost', async () => {
    await look(page, 0, -0.3);
    await page.evaluate(() =>
      (window.lose = window.client.hud
        .getRootNode()
        .querySelector('canvas')
        .getContext('webgl2')
        .getExtension('WEBGL_lose_context')).loseContext(),
    );
    await page.getByText('Graphics were reset').waitFor();
    await page.evaluate(() => window.lose.restoreContext());
    await page.locator('.fps-panel').waitFor({ state: 'hidden' });
    const picture = await color(page);
    assert.ok(picture[0] > 35, `brighter than the fog, not ${picture}`);
  });
});

test('a game plugs in over https: fire, messages, HUD, hiding, respawn, drawing, freezing and a kick', async (t) => {
  const { url } = await start(t, 'transport/web/test/testdata/host');
  assert.match(url, /^https:/);
  const ann = await play(t, url, 'room=a&name=Ann'),
    bob = await play(t, url, 'room=a&name=Bob');
  assert.equal(await ann.title(), 'Test game');
  await untilDrawn(ann, (players) => players.length === 1);

  await lock(ann);
  await ann.mouse.down();
  await ann.locator('.score', { hasText: '1' }).waitFor();
  assert.equal(await ann.locator('.score').evaluate((p) => getComputedStyle(p).fontSize), '32px');
  assert.deepEqual(await drawn(ann), []);

  assert.equal(await bob.evaluate(() => window.client.send('revive')), true);
  await until(bob, () => window.client.view().eye[0] === 12);
  assert.ok(Math.abs((await view(bob)).yaw - 1) < 1e-3);
  await untilDrawn(ann, ([p]) => p?.x === 12);
  await assert.rejects(
    bob.evaluate(() => window.client.send('join')),
    /not a valid message type/,
  );

  await look(ann, 1.5 * Math.PI);
  await ann.evaluate(() =>
    window.client.on('draw', ({ box, beam }) => {
      box([6, 3.6, 4], [1, 1, 1], '#00f', { glow: true });
      beam([6, 2, 0], [6, 2, 8], '#00ff00', { width: 0.5 });
    }),
  );
  const box = await color(ann, 0.48, 0.1, 0.04, 0.04),
    beam = await color(ann, 0.3, 0.74, 0.1, 0.03);
  assert.ok(box[2] > 240 && box[0] < 10, `a blue box, not ${box}`);
  assert.ok(beam[1] > 170 && beam[1] > beam[0] + 50, `a green beam, not ${beam}`);

  assert.equal(
    await ann.evaluate(
      () =>
        new Promise((resolve) =>
          window.client.on('draw', ({ cast }) => resolve(cast([4, 2, 4], [2, 0, 0]))),
        ),
    ),
    12,
  );

  await bob.evaluate(() => window.client.freeze());
  await bob.keyboard.down('KeyW');
  for (let frames = 0; frames < 3; frames++) await drawn(bob);
  assert.equal((await view(bob)).eye[0], 12);
  await bob.evaluate(() => window.client.freeze(false));
  await until(bob, () => window.client.view().eye[0] < 12);

  await bob.evaluate(() => window.client.send('quit'));
  await state(bob, 'closed');
  await bob.getByText('<b>you quit</b>').waitFor();
  assert.deepEqual(await bob.evaluate(() => [window.client.id(), window.client.send('revive')]), [
    -1,
    false,
  ]);
  await bob.getByRole('button', { name: 'Join again' }).click();
  await state(bob, 'playing');
});
