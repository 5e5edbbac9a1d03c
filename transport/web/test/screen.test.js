// What any renderer is promised.

import assert from 'node:assert/strict';
import test from 'node:test';
import { Level } from '../client/net/level/level.js';
import { pictureOf } from '../client/ui/picture.js';
import { sceneOf } from '../client/ui/scene.js';
import { lensOf, openScreen } from '../client/ui/screen.js';
import { square } from './scenery.js';

const VIEW = { id: 0, eye: [2, 1.6, 3.5], yaw: 0, pitch: 0 };
const level = new Level({ sectors: [square(0, 0, 4, { ceil: 3 })], spawns: [] });
const compose = (camera) => pictureOf(level, camera, 0, {}, { figures: [] });

function screenOf(renderer) {
  const canvas = Object.assign(new EventTarget(), { clientWidth: 400, clientHeight: 250 });
  const screen = openScreen(canvas, () => renderer, new AbortController().signal);
  return { canvas, screen, show: () => screen.show(level, VIEW, 70, compose) };
}

test('a renderer draws only while it is ready, and its canvas has a size and a context', () => {
  let [ready, frames] = [false, 0];
  const { canvas, show } = screenOf({ ready: () => ready, draw: () => frames++ });
  assert.equal(show(), null);
  ready = true;
  assert.equal(show().camera.width, 400);
  const loss = new Event('webglcontextlost', { cancelable: true });
  canvas.dispatchEvent(loss);
  assert.ok(loss.defaultPrevented);
  assert.equal(show(), null);
  canvas.dispatchEvent(new Event('webglcontextrestored'));
  canvas.clientWidth = 0;
  assert.equal(show(), null);
  canvas.clientWidth = 300;
  assert.equal(show().camera.width, 300);
  assert.equal(frames, 2);
});

test('a renderer that throws is reported once, and is tried again', (t) => {
  const reports = t.mock.method(console, 'error', () => {}).mock;
  let isBroken = true;
  const { show } = screenOf({ draw: () => assert.ok(!isBroken) });
  assert.deepEqual([show(), show(), reports.callCount()], [null, null, 1]);
  isBroken = false;
  assert.ok(show());
});

test('a renderer may say that it cannot draw, but may not be async', () => {
  assert.equal(screenOf(null).screen, null);
  assert.throws(() => screenOf(Promise.resolve({ draw() {} })), /cannot be async/);
});

test("a game's calls reach the picture with their defaults, and without their slips", (t) => {
  const warn = t.mock.method(console, 'warn', () => {}).mock;
  const picture = compose(lensOf(VIEW, 70, 400, 250));
  const { beam, sprite, replaceActor } = sceneOf(picture);
  const from = [1, 2, 3];
  beam(from, [4, 5, 6], 'teal', { alpha: 2 });
  from[0] = 9;
  beam([1, undefined, 3], [4, 5, 6], '#fff');
  beam([1, 2, 3], { x: 4, y: 5, z: 6 }, '#fff');
  assert.deepEqual(picture.beams, [
    { from: [1, 2, 3], to: [4, 5, 6], color: '#b3b3b3', width: 0.1, alpha: 1 },
  ]);
  assert.equal(warn.callCount(), 1);
  assert.match(warn.calls[0].arguments[0], /beam needs three numbers/);

  sprite(from, new URL('https://game.example/a.png'), { key: 7, paint: '#F00' });
  const [{ image, key, paint }] = picture.sprites;
  assert.deepEqual([image, key, paint], ['https://game.example/a.png', undefined, '#F00']);
  replaceActor(3);
  assert.deepEqual(picture.replaced, { players: new Set(), actors: new Set([3]) });
});

test('the floor and the ceiling hide a point', () => {
  const { project } = sceneOf(compose(lensOf(VIEW, 90, 400, 250)));
  const shows = [-0.2, 0, 3, 3.2].map((y) => project([2, y, 0.5]).visible);
  assert.deepEqual(shows, [false, true, true, false]);
});
