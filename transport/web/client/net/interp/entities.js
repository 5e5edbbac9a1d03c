import { planeAt } from '../level/plane.js';
import { ALL_SLOTS, carried, flown } from '../proto/entity.js';
import { diff } from '../proto/proto.js';
import { NO_SEAT } from '../proto/text.js';

/** @import {Body, Entity} from '../../api.js' */
/** @import {Level} from '../level/level.js' */
/** @import {Version} from '../proto/entity.js' */

/**
 * How many changes of one slot can wait for their ticks to be drawn. A change each tick needs one
 * for each tick of delay.
 */
const MOST_VERSIONS = 32;

/**
 * Turns one connection's entity messages into places. Each takes effect when its tick is drawn, so
 * a rocket bursts as its target is seen to be there.
 */
export class Entities {
  /** @type {Version[][]} The versions of each slot, oldest first. */
  slots = [];

  clear() {
    this.slots = [];
  }

  /** @param {Version} version */
  push(version) {
    if (version.slot === ALL_SLOTS) {
      this.clear();
      return;
    }
    while (this.slots.length <= version.slot) this.slots.push([]);
    const versions = this.slots[version.slot];
    versions.push(version);
    if (versions.length > MOST_VERSIONS) versions.shift();
  }

  /**
   * Each entity as it should be drawn. One that follows a player who is not drawn is left out.
   * @param {number} tick The timeline's. With NaN, the newest of each stands still.
   * @param {(id: number) => Body | null | undefined} bodyOf A player as drawn, the viewer too.
   * @param {Level | null} [level] With its lifts as drawn.
   * @returns {Entity[]}
   */
  at(tick, bodyOf, level) {
    const entities = [];
    for (const versions of this.slots) {
      let due = versions.length - 1;
      while (due >= 0 && ticksSince(versions[due].tick, tick) < 0) due--;
      if (due < 0) continue;
      versions.splice(0, due);
      const entity = drawEntity(versions[0], tick, bodyOf);
      if (!entity) continue;
      if (level) keepToFloor(entity, versions[0].floor, level);
      entities.push(entity);
    }
    return entities;
  }
}

/**
 * This can go by 16 bits because a host repeats an entity every few minutes.
 * @type {(then: number, tick: number) => number}
 */
export function ticksSince(then, tick) {
  if (Number.isNaN(tick)) return 0;
  const whole = Math.floor(tick);
  return diff(whole, then) + tick - whole;
}

/**
 * @param {Version} version
 * @param {number} tick
 * @param {(id: number) => Body | null | undefined} bodyOf
 * @returns {Entity | null}
 */
function drawEntity(version, tick, bodyOf) {
  const { id, kind, yaw, follow, state } = version;
  if (!kind) return null;
  if (follow === null) {
    const flight = flown(version, ticksSince(version.tick, tick));
    return { id, kind, ...flight, yaw, follows: NO_SEAT, state };
  }
  const carrier = bodyOf(follow);
  if (!carrier) return null;
  const place = { ...carried(version, carrier), vx: 0, vy: 0, vz: 0 };
  return { id, kind, ...place, yaw: yaw + carrier.yaw, follows: follow, state };
}

/**
 * Puts an entity that lies on a floor at that floor's height. The host's word is of the past, and
 * lifts are drawn in the present.
 * @type {(entity: Entity, floor: number, level: Level) => void}
 */
function keepToFloor(entity, floor, level) {
  const sector = floor > 0 ? level.sectorAt(entity.x, entity.z) : -1;
  if (sector < 0) return;
  const slab = level.slabsOf[sector][floor - 2];
  const plane = slab ? level.view.slabPlanes(slab).top : level.view.planes(sector).floor;
  entity.y = planeAt(plane, entity.x, entity.z);
}
