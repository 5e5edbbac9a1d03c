// What a renderer is given to draw.

import { shapeOf } from '../net/proto/shape.js';

/** @import {Figure, Frame, Lens, Level, Other, Picture} from '../api.js' */

/**
 * A picture to which a game has added nothing.
 * @type {(level: Level, camera: Lens, time: number, room: Pick<Frame, 'tick' | 'gear' | 'actors' | 'entities'>, shown: {figures: Other[], followed?: Other}) => Picture}
 */
export function pictureOf(level, camera, time, room, { figures, followed }) {
  const { tick, gear, actors, entities } = room;
  return {
    time,
    tick,
    gear,
    players: figures.map(figureOf),
    followed: followed ? figureOf(followed) : null,
    actors,
    entities,
    level,
    camera,
    boxes: [],
    beams: [],
    sprites: [],
    replaced: { players: new Set(), actors: new Set() },
  };
}

/** @type {(other: Other) => Figure} */
function figureOf(other) {
  const { id, name, color, x, y, z, vy, yaw, pitch, ground, gear = null } = other;
  return { id, name, color, x, y, z, vy, yaw, pitch, ground, shape: shapeOf(other), gear };
}
