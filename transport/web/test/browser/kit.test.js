// The kit's scoreboard, feed, chat and sound, against a host that says what the test tells it to.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertApart, assertButtonsFit, drawn, guest, holdPad, middleOf, open } from './helper.js';
import { phone, play, relay, screenshot, start, state, touchScreen, until } from './helper.js';

const MARKUP = '<img src=x>';
const TEAMS = [
  { name: 'Red', color: '#ff5a45', score: 2 },
  { name: 'Blue', color: '#3d9bff', score: 11 },
];
const PLAYERS = Array.from({ length: 28 }, (_, id) => ({
  id,
  name: id === 1 ? MARKUP : `Player number ${id}`,
  color: TEAMS[id % 2].color,
  team: id % 2,
  score: 1,
  stats: [40 - id, id],
}));
const STATE = { phase: 'play', round: 2, map: 'oasis', goal: 3, teams: TEAMS, players: PLAYERS };
STATE.columns = ['Kills', 'Deaths'];

/** Starts a room whose first player speaks for the host. */
async function match(t) {
  const { url } = await start(t, 'transport/web/test/testdata/host', '-game=match', '-tls=false');
  const teller = await guest(t, `${url}rooms/a`, { name: MARKUP });
  const tell = (type, body) => assert.ok(teller.send('tell', { type, body }));
  tell('match.state', STATE);
  tell('match.clock', { left: 245 });
  return { url, teller, tell };
}

const shows = (page, selector, text) =>
  page.locator(selector).getByText(text).first().waitFor({ state: 'visible' });

test('keys and a gamepad work the scoreboard and chat, and no line is lost in silence', async (t) => {
  const { url, tell } = await match(t);
  const link = await relay(t, url);
  const page = await open(t, `${link.url}?room=a&watch`, { viewport: { width: 960, height: 400 } });
  const { keyboard } = page;
  const [board, field] = [page.locator('.kit-board'), page.getByLabel('Chat')];
  await state(page, 'watching');
  await shows(page, '.kit-tally', '4:05');

  await t.test("Tab is a spectator's, who can still leave the game by keyboard", async () => {
    await shows(page, '.fps-hint', 'Tab: Scores');
    await keyboard.down('Tab');
    await shows(page, '.kit-row', MARKUP);
    await keyboard.press('PageDown');
    assert.ok(await page.locator('.kit-tables').evaluate(({ scrollTop }) => scrollTop > 0));
    await screenshot(page, 'kit-desktop-board');
    await keyboard.up('Tab');
    await board.waitFor({ state: 'hidden' });
    for (const key of ['Escape', 'Tab']) await keyboard.press(key);
    assert.equal(await page.locator('#bar :focus').count(), 1);
    await page.evaluate(() => window.client.focus());
  });

  await t.test("a spectator's line waits for a seat", async () => {
    await keyboard.press('KeyT');
    await field.fill(MARKUP);
    await keyboard.press('Enter');
    await shows(page, '.kit-chat', 'Not sent. Take a seat to chat.');
    await keyboard.press('Escape');
    await field.waitFor({ state: 'hidden' });
    await keyboard.press('Enter');
    await state(page, 'playing');
    for (const key of ['KeyT', 'Enter']) await keyboard.press(key);
    await shows(page, '.kit-said', MARKUP);
    tell('match.feed', { parts: [{ text: MARKUP, color: '#f00', id: 1 }, { text: MARKUP }] });
    await shows(page, '.kit-feed .kit-you', MARKUP);
    assert.equal(await page.locator('img').count(), 0);
  });

  await t.test(
    'a line that is refused, lost, or typed with the link down, comes back',
    async () => {
      await keyboard.press('KeyT');
      await field.fill('too fast');
      await keyboard.press('Enter');
      await shows(page, '.kit-chat', 'Not sent: too fast.');
      assert.equal(await field.inputValue(), 'too fast');

      await keyboard.press('KeyT');
      await field.fill('unheard');
      await keyboard.press('Enter');
      let mend;
      link.gate = new Promise((resolve) => (mend = resolve));
      link.cut();
      await state(page, 'reconnecting');
      await shows(page, '.kit-chat', 'may not have been sent');
      await keyboard.press('KeyT');
      assert.equal(await field.inputValue(), 'unheard');
      await field.fill('still here');
      await keyboard.press('Enter');
      await shows(page, '.kit-chat', 'Not sent. You are not connected.');
      mend();
      await state(page, 'playing');
      await keyboard.press('Enter');
      await shows(page, '.kit-said', 'still here');
    },
  );

  await t.test('a gamepad holds the board, and says a phrase', async () => {
    await holdPad(page, [8]);
    await shows(page, '.kit-board', '→ Good game');
    await holdPad(page, [8, 15]);
    await shows(page, '.kit-said', 'Good game');
    await holdPad(page, []);
    await board.waitFor({ state: 'hidden' });
  });

  await t.test("a file's sound comes from its side, until the settings mute it", async () => {
    await page.evaluate(() => {
      // The ears listen at whatever is connected to the page's compressor.
      const { connect } = GainNode.prototype;
      GainNode.prototype.connect = function (to) {
        const splitter = connect.call(this, new ChannelSplitterNode(this.context));
        window.ears = [0, 1].map((ear) => splitter.connect(new AnalyserNode(this.context), ear));
        return connect.call(this, to);
      };
      window.loudness = () =>
        window.ears?.map((ear) => {
          const samples = new Float32Array(ear.fftSize);
          ear.getFloatTimeDomainData(samples);
          return Math.max(...samples);
        }) ?? [];
      const { eye, yaw } = window.client.view();
      const right = [eye[0] + 9 * Math.cos(yaw), eye[1], eye[2] - 9 * Math.sin(yaw)];
      window.play('hum', { at: right, loop: true });
    });
    await until(page, () => window.loudness()[1] > Math.max(4 * window.loudness()[0], 0.01));
    await keyboard.press('KeyO');
    await page.getByLabel('Mute').check();
    await until(page, () => window.loudness()[1] < 1e-4);
  });
});

test('on a phone, either way up, nothing covers anything', async (t) => {
  const { url, teller, tell } = await match(t);
  const page = await play(t, url, 'room=a&name=Ann', phone());
  await page.evaluate(() => {
    const labels = ['Crouch', 'Dash', 'Reload', 'Swap', 'Use', 'Throw']; // The manual promises eight.
    for (const touch of labels) window.client.action(touch, { touch }, () => {});
  });
  const touch = await touchScreen(page);
  const tap = async (name) =>
    (await touch(await middleOf(page.getByRole('button', { name })))).lift();
  const PARTS = `.kit-tally, .kit-lines, .kit-form, .kit-middle > *, .kit-gauge, .kit-board, #bar,
    .fps-touch button, .fps-stick, .fps-tools`;
  async function check(name) {
    await drawn(page);
    await screenshot(page, `kit-${name}`);
    await assertApart(page.locator(PARTS).filter({ visible: true }));
    await assertButtonsFit(page);
  }

  for (const [way, width, height] of [
    ['upright', 360, 740],
    ['sideways', 740, 360],
  ]) {
    await page.setViewportSize({ width, height });
    tell('match.state', { ...STATE, phase: 'waiting' });
    teller.send('match.say', { text: `${way} is how the phone is held now` });
    for (const { name, color } of PLAYERS.slice(0, 5)) {
      tell('match.feed', { parts: [{ text: name, color }, { text: ` blew up ${way}` }] });
    }
    await shows(page, '.kit-said', way);
    await check(`${way}-play`);

    await tap('Scores');
    await shows(page, '.kit-board', 'oasis');
    await check(`${way}-board`);
    await tap('Chat');
    await page.locator('input:focus').fill(`Typed ${way}`);
    await check(`${way}-chat`);
    const form = await page.locator('.kit-form').boundingBox();
    assert.ok(form.y + form.height < 0.4 * height, 'the field is above a soft keyboard');
    await tap('Send');
    await shows(page, '.kit-said', `Typed ${way}`);
    await tap('Close');

    const result = { title: 'Blue wins', players: PLAYERS.slice(0, 8) };
    tell('match.state', { ...STATE, phase: 'results', players: [], result });
    await shows(page, '.kit-board', 'Blue wins');
    await check(`${way}-results`);
  }
  await tap('Settings');
  await page.getByLabel('Volume').waitFor();
  await screenshot(page, 'kit-settings');
  await tap('Done');

  // The first key after a touch counts as a key, which opens chat as it goes down.
  await page.locator('canvas:focus').waitFor();
  await page.keyboard.down('KeyT');
  await page.locator('input:focus').waitFor();
});
