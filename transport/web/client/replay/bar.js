// The controls under a replay's picture.

import { append, appendIcon, write } from '../ui/dom.js';
import { SPEEDS } from './playback.js';
import { BAR_CSS } from './styles.js';

/** @import {Replay} from '../api.js' */
/** @import {Parts} from '../ui/mount.js' */

// Paths in a square of 24.
const PLAY = 'M7 4v16l13-8z';
const PAUSE = 'M6 4h4v16H6zM14 4h4v16h-4z';

/**
 * fault says why the file ends early, or is "".
 * @type {(replay: Replay, parts: Parts, fault: string) => void}
 */
export function addBar(replay, { core, events, overlay, viewpoint }, fault) {
  overlay.style(BAR_CSS);
  const bar = append(overlay.root, 'div', { className: 'fps-replay' });
  const shows = [addPause(bar, replay), addPosition(bar, replay), addSpeed(bar, replay)];

  const followed = append(bar, 'select', {
    className: 'fps-followed',
    ariaLabel: 'Player to follow',
    title: 'Player to follow (↑ ↓)',
    onchange: () => replay.follow(Number(followed.value)),
  });
  let listed = '';
  core.on('roster', (members) => {
    const names = JSON.stringify(members.map(({ id, name }) => [id, name]));
    if (names === listed) return; // or a list that is open would close
    listed = names;
    followed.replaceChildren(...members.map(({ id, name }) => new Option(name, String(id))));
  });
  shows.push(() => choose(followed, viewpoint.view.id));

  if (fault) shows.push(addFault(overlay.root, replay, fault));
  events.on('draw', () => shows.forEach((show) => show()));
}

// Each of these adds a control, and returns what brings it up to date.

/** @type {(bar: HTMLElement, replay: Replay) => () => void} */
function addPause(bar, replay) {
  const button = append(bar, 'button', { onclick: () => replay.pause(!replay.paused()) });
  const icon = appendIcon(button, PAUSE);
  return () => {
    const label = replay.paused() ? 'Play' : 'Pause';
    if (button.ariaLabel === label) return;
    Object.assign(button, { ariaLabel: label, title: `${label} (Space)` });
    icon.setAttribute('d', replay.paused() ? PLAY : PAUSE);
  };
}

/** @type {(bar: HTMLElement, replay: Replay) => () => void} */
function addPosition(bar, replay) {
  const clock = append(bar, 'span');
  const slider = append(bar, 'input', {
    type: 'range',
    max: String(replay.duration),
    step: 'any',
    ariaLabel: 'Position',
    title: 'Position (← →)',
    oninput: () => replay.seek(slider.valueAsNumber),
  });
  // Time stands still under a finger, or the knob would run from it.
  slider.onpointerdown = () => {
    const wasPaused = replay.paused();
    const dragging = new AbortController();
    replay.pause();
    function resume() {
      dragging.abort();
      replay.pause(wasPaused || replay.time() >= replay.duration - 0.001);
    }
    for (const end of ['pointerup', 'pointercancel']) {
      addEventListener(end, resume, { signal: dragging.signal, capture: true });
    }
  };
  return () => {
    write(clock, `${minutes(replay.time())} / ${minutes(replay.duration)}`);
    slider.valueAsNumber = replay.time();
    slider.ariaValueText = minutes(replay.time());
  };
}

/** @type {(bar: HTMLElement, replay: Replay) => () => void} */
function addSpeed(bar, replay) {
  const list = append(bar, 'select', {
    ariaLabel: 'Speed',
    title: 'Speed (, .)',
    onchange: () => replay.setSpeed(Number(list.value)),
  });
  list.append(...SPEEDS.map((speed) => new Option(`${speed}×`, String(speed))));
  return () => choose(list, replay.speed());
}

/**
 * Says what is wrong with the file, as it starts and where it ends.
 * @type {(root: ShadowRoot, replay: Replay, fault: string) => () => void}
 */
function addFault(root, replay, fault) {
  const textContent = `${fault} It plays up to ${minutes(replay.duration)}.`;
  const note = append(root, 'div', { className: 'fps-fault', role: 'alert', textContent });
  return () => {
    note.hidden = replay.time() > 5 && replay.time() < replay.duration - 1;
  };
}

/**
 * Leaves a list that is right alone, since the viewer may have it open.
 * @type {(list: HTMLSelectElement, value: number) => void}
 */
function choose(list, value) {
  if (list.value !== String(value)) list.value = String(value);
}

/** @param {number} seconds */
export function minutes(seconds) {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`;
}
