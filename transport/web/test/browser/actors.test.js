import assert from 'node:assert/strict';
import test from 'node:test';
import { color, eventually, play, screenshot, start, until } from './helper.js';
import { drawHordeAsSprites } from './helper/sprites.js';

/** How far the middle of the picture is from some colour. */
async function changeFrom(page, before) {
  const now = await color(page, 0.48, 0.52, 0.04, 0.08);
  return before ? Math.hypot(...now.map((value, i) => value - before[i])) : now;
}

test('a page draws actors, shoots them, and lets a game draw its own', async (t) => {
  const { url } = await start(t, 'transport/web/test/testdata/horde');
  const viewport = process.env.SCREENSHOTS ? { viewport: { width: 960, height: 540 } } : {};
  const ann = await play(t, url, 'room=a&name=Ann', viewport);
  const loaded = () =>
    ann.evaluate(() => performance.getEntries().filter(({ name }) => /actors/.test(name)).length);
  const empty = await changeFrom(ann);
  assert.equal(await loaded(), 0);

  await ann.evaluate(() => {
    const { client } = window;
    client.on('message', (message) => (window.struck = message.id));
    client.on('draw', ({ actors, replaceActor }) => {
      window.actors = actors;
      if (window.replacing) actors.forEach(({ id }) => replaceActor(id));
    });
    client.send('spawn', { count: 60 });
  });
  await until(ann, () => window.actors?.length === 60);
  await eventually(async () => (await changeFrom(ann, empty)) > 30);
  await screenshot(ann, 'actors');
  const ahead = await ann.evaluate(() => window.actors.find(({ x, z }) => x === 0 && z === -4));
  assert.deepEqual([ahead.kind, ahead.shape.height, ahead.solid], ['imp', 1.8, true]);
  assert.equal(await ann.evaluate(() => window.client.players().length), 1);

  const aim = await ann.evaluate(() => window.client.aim());
  assert.equal(aim.actors[0].id, ahead.id);
  await ann.evaluate((aim) => window.client.send('fire', aim), aim);
  await until(ann, (id) => window.struck === id, ahead.id);

  await ann.evaluate(() => (window.replacing = true));
  assert.ok((await changeFrom(ann, empty)) < 15);

  await ann.evaluate(drawHordeAsSprites);
  await eventually(async () => {
    const [red, green, blue] = await changeFrom(ann);
    return green > 3 * Math.max(red, blue);
  }, "the imp's sprite, painted green");
  await screenshot(ann, 'sprites');
  await ann.evaluate((id) => {
    window.client.on('draw', () => window.sprites.actors.flash(id));
  }, ahead.id);
  await eventually(async () => {
    const [red, green] = await changeFrom(ann);
    return red > green / 3;
  }, 'a flash');

  await ann.evaluate(() => window.client.send('spawn', { count: 0 }));
  await until(ann, () => window.actors.length === 0);
});
