import assert from 'node:assert/strict';
import test from 'node:test';
import { castAt } from '../client/kit/space.js';
import { addSprites } from '../client/kit/sprites.js';

const SHAPE = { radius: 0.4, height: 1.8, eye: 1.6 };
/** Four metres ahead of the camera, and facing it. */
const BODY = { id: 1, x: 0, y: 0, z: -4, yaw: Math.PI, ground: true, shape: SHAPE };
const IMP = { ...BODY, kind: 'imp', look: 0 };
const ANN = { ...BODY, color: '#f00' };
// Their first columns are 0, 1, 5 and 8.
const animations = { idle: 1, walk: 4, bite: 3, die: { frames: 2, once: true, linger: 2 } };
const SHEET = { image: 'imp.png', cell: [10, 20], animations };

function stage(sheets) {
  let listener;
  const view = { id: 0, eye: [0, 1.6, 0] };
  const cast = addSprites({ on: (_, given) => (listener = given), view: () => view }, sheets);
  /** Gives the first sprite of a frame, if any, and the ids of the replaced figures. */
  function draw(now, ...bodies) {
    const [sprites, replaced] = [[], []];
    listener({
      time: now,
      players: bodies.filter(({ kind }) => !kind),
      actors: bodies.filter(({ kind }) => kind),
      replaceFigure: (id) => replaced.push(id),
      replaceActor: (id) => replaced.push(-id),
      sprite(foot, image, options) {
        sprites.push({ ...options, column: options.part[0] / 10, row: options.part[1] / 20 });
      },
    });
    return { ...sprites[0], replaced };
  }
  return { ...cast, view, draw };
}

test('a sprite shows the side that faces the viewer', () => {
  const sides = (directions) => {
    const { draw } = stage({ actors: { imp: { ...SHEET, directions } } });
    return [0, 1, 2, 3, 4, 5, 6, 7].map((eighths) => {
      const { row, mirror } = draw(0, { ...IMP, yaw: Math.PI * (eighths / 4 - 3) + 0.3 });
      return mirror ? -row : row;
    });
  };
  assert.deepEqual(sides(8), [0, 1, 2, 3, 4, 5, 6, 7]);
  assert.deepEqual(sides(5), [0, 1, 2, 3, 4, -3, -2, -1]);
  assert.deepEqual(sides(1), [0, 0, 0, 0, 0, 0, 0, 0]);
  const { draw } = stage({ actors: { imp: SHEET } });
  assert.equal(draw(0, { ...IMP, yaw: -Math.PI / 2 }).row, 2); // it faces +x, the viewer's right
  assert.equal(draw(0, { ...IMP, x: 4, z: 0, yaw: Math.PI / 2 }).row, 0);
});

test('a sprite walks by the ground covered, and holds while the clock does', () => {
  const { draw } = stage({ actors: { imp: SHEET } });
  const columns = [0, 0.5, 1, 1.5, 2, 2.5].map((x) => draw(x * 200, { ...IMP, x }).column);
  assert.deepEqual(columns, [0, 1, 2, 3, 4, 1]);
  assert.equal(draw(500, { ...IMP, x: 2.5 }).column, 1);
  assert.equal(draw(900, { ...IMP, x: 2.5 }).column, 0);
});

test('a game chooses animations, plays them, and flashes a sprite', () => {
  const choose = ({ look }) => ['', 'bite', 'die', 'dance'][look];
  const { draw, actors } = stage({ actors: { imp: { ...SHEET, choose } } });
  const columns = (look, ...times) => times.map((now) => draw(now, { ...IMP, look }).column);
  assert.deepEqual(columns(1, 0, 130, 260, 390), [5, 6, 7, 5]);
  assert.deepEqual(columns(2, 1000, 1130, 1260), [8, 9, 9]);
  actors.play(1, 'bite');
  actors.flash(1);
  assert.ok(draw(1270, IMP).flash > 0.5);
  assert.deepEqual(columns(0, 1400, 1700), [6, 0]);
  assert.equal(draw(1700, IMP).flash, 0);
  assert.throws(() => columns(3, 1800), /"dance".*idle,walk/);
});

test('a sprite under steady fire is plain to see in most frames', () => {
  const { draw, actors } = stage({ actors: { imp: SHEET } });
  const flashes = Array.from({ length: 100 }, (_, frame) => {
    actors.flash(1);
    return draw(1000 + 16 * frame, IMP).flash;
  });
  assert.equal(flashes.filter((flash) => flash > 0.6).length, 4);
  assert.ok(flashes.filter((flash) => flash === 0).length > 55);
});

test('a ray stops at a body that it meets', () => {
  const cast = (from, way) => Math.round(100 * castAt(from, way, IMP)) / 100;
  assert.equal(cast([0, 1, 0], [0, 0, -1]), 3.6);
  assert.equal(cast([0, 5.8, -1], [0, -0.8, -0.6]), 5); // through the top
  assert.equal(cast([0, 1, -4], [1, 0, 0]), 0);
  assert.equal(cast([0, 1, 0], [0, 0, 1]), Infinity);
  assert.equal(cast([0.5, 1, 0], [0, 0, -1]), Infinity);
  assert.equal(cast([0, 2, 0], [0, 0, -1]), Infinity);
});

test('a death lingers, even if it is told after the body has gone', () => {
  const { draw, actors, players, view } = stage({ players: SHEET, actors: { imp: SHEET } });
  draw(0, IMP);
  assert.equal(draw(50).column, undefined);
  actors.play(1, 'die');
  assert.deepEqual(
    [60, 1900, 2100].map((now) => draw(now).column),
    [8, 9, undefined],
  );
  draw(3000, ANN);
  players.play(1, 'die');
  view.id = ANN.id;
  assert.equal(draw(3010).column, undefined);
});

test('a player is painted and crouches, and a kind with no sheet keeps its figure', () => {
  const low = { ...ANN, shape: { ...SHAPE, height: 1 } };
  const squashed = stage({ players: SHEET }).draw(0, low, IMP);
  assert.deepEqual([squashed.width, squashed.height, squashed.paint], [0.9, 1, '#f00']);
  assert.deepEqual(squashed.replaced, [1]);
  const players = { ...SHEET, animations: { idle: 2, crouch: 1 } };
  const { column, height } = stage({ players }).draw(0, low);
  assert.deepEqual([column, height], [2, 1.8]);
  const prone = { ...SHEET, animations: { idle: 1, prone: 1 }, choose: () => 'prone' };
  assert.equal(stage({ players: prone }).draw(0, low).height, 1.8);
});

test('a bad sheet is refused at once', () => {
  for (const [fault, words] of [
    [{ image: undefined }, /an image or draw/],
    [{ cell: 32 }, /\[width, height\]/],
    [{ directions: 4 }, /1, 5 or 8/],
    [{ animations: {} }, /an animation/],
    [{ animations: { walk: { fps: 3 } } }, /frames for "walk"/],
  ]) {
    assert.throws(() => stage({ players: { ...SHEET, ...fault } }), words);
  }
});
