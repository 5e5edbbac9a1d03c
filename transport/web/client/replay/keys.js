// A replay's keys and gamepad buttons. The bar has the same for a mouse and for fingers.

import { command } from '../input/actions.js';
import { PAD } from '../input/bindings.js';
import { SPEEDS } from './playback.js';

/** @import {Replay} from '../api.js' */
/** @import {Parts} from '../ui/mount.js' */

const SKIP_SECONDS = 5;

/** @type {(replay: Replay, parts: Parts) => void} */
export function addKeys(replay, { controls, viewpoint }) {
  /** @type {(sources: string[], run: () => void) => void} */
  function add(sources, run) {
    controls.actions.add(command(['watching'], sources, run));
  }
  const slower = () => SPEEDS.findLast((speed) => speed < replay.speed());
  const faster = () => SPEEDS.find((speed) => speed > replay.speed());

  add(['Space', PAD.a], () => replay.pause(!replay.paused()));
  add(['ArrowLeft', PAD.left], () => replay.seek(replay.time() - SKIP_SECONDS));
  add(['ArrowRight', PAD.right], () => replay.seek(replay.time() + SKIP_SECONDS));
  add(['Comma', PAD.down], () => replay.setSpeed(slower() ?? replay.speed()));
  add(['Period', PAD.up], () => replay.setSpeed(faster() ?? replay.speed()));
  add(['ArrowUp', PAD.leftBumper], () => viewpoint.followNext(-1));
  add(['ArrowDown', 'Mouse0', 'Tap', PAD.rightBumper], () => viewpoint.followNext(1));
}
