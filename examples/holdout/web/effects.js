// What is drawn in the world besides bodies: tracers, sparks, missiles, supplies and warnings.

import { Effects } from '../kit/effects.js';
import { onMessages } from '../kit/messages.js';
import { along, beside, castAt, facing, placeOf, raised } from '../kit/space.js';
import { ACTS, art, GUNS } from './figures.js';

/** @import {Client, Entity, Point, Scene} from 'tinyfps' */

/** @type {Record<string, string>} By where a hit lands, and by the kind of a monster or an entity. */
// prettier-ignore
const COLORS = {
  head: '#ffd040', armour: '#b0c8ff', ghoul: '#70e060', gazer: '#c060e0', brute: '#e04030',
  grenade: '#80f050', fireball: '#ff6020', shells: '#ffa030', grenades: '#80f050', medikit: '#60e8ff',
};

/** @type {(scene: Scene, at: Point, height: number, age: number) => void} */
function drawFire({ sprite }, at, height, age) {
  const frame = Math.floor(6 * age);
  sprite(raised(at, -height / 2), art('blast'), {
    height,
    part: [96 * frame, 0, 96, 96],
    glow: true,
  });
}

/** @type {(scene: Scene, entity: Entity) => void} */
function drawEntity(scene, entity) {
  const [{ kind, vx, vy, vz }, at] = [entity, placeOf(entity)];
  if (kind === 'grenade' || kind === 'fireball') {
    scene.beam(at, along(at, [vx, vy, vz], -0.07), COLORS[kind], { width: 0.15, alpha: 0.7 });
    drawFire(scene, at, kind === 'grenade' ? 0.3 : 0.7, 0.3);
  } else {
    const bob = 0.1 * Math.sin(scene.time / 300);
    scene.sprite(raised(at, 0.5 + bob), art(kind), { height: 0.7, glow: true });
    scene.beam(at, raised(at, 2.5), COLORS[kind], { width: 0.5, alpha: 0.3 });
  }
}

/** @param {Client} client */
export function addEffects(client) {
  const effects = new Effects(client);

  onMessages(client, {
    hit({ at, kind, how, kill }) {
      effects.burst(at, { color: COLORS[how] ?? COLORS[kind], count: 4, ms: 300 });
      if (kill) effects.burst(at, { color: COLORS[kind], count: 10, size: 0.1 });
    },
    blast({ at }) {
      effects.add(450, (scene, age) => drawFire(scene, raised(at, 0.6), 4.5, age));
      effects.burst(at, { color: COLORS.head, count: 24, speed: 12 });
    },
  });

  client.on('event', ({ id, name, value, from, dir, yaw, pitch }) => {
    if ((name !== 'fire' && name !== 'pellet') || GUNS[value] === 'launcher') return;
    const muzzle = beside({ eye: from, yaw, pitch }, [0.18, -0.18, 1]);
    const flashes = name === 'fire' && id !== client.view().id; // Your own flash is in the HUD.
    /** @type {number | undefined} To the first monster or wall, as they stood when it was fired. */
    let reach;
    effects.add(90, ({ beam, sprite, cast, actors }, age) => {
      const living = actors.filter(({ look }) => ACTS[look] !== 'die');
      reach ??= Math.min(cast(from, dir), ...living.map((actor) => castAt(from, dir, actor)));
      const end = along(from, dir, reach - 0.05);
      beam(muzzle, end, '#ffd890', { width: 0.025, alpha: 0.6 * (1 - age) });
      sprite(raised(end, -0.15), art('flash'), { height: 0.3, glow: true });
      if (flashes) sprite(raised(muzzle, -0.25), art('flash'), { height: 0.5, glow: true });
    });
  });

  client.on('draw', (scene) => {
    for (const entity of scene.entities) drawEntity(scene, entity);
    for (const actor of scene.actors) {
      if (actor.kind !== 'brute' || ACTS[actor.look] !== 'windUp') continue;
      const start = raised(placeOf(actor), 0.2); // of the lane that it will charge down
      scene.beam(start, along(start, facing(actor.yaw, 0), 14), '#ff3018', {
        width: 0.4,
        alpha: 0.7,
      });
    }
  });
}
