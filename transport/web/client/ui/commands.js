// The client's own actions, besides moving: each does one thing as it goes down.

import { ALWAYS, command } from '../input/actions.js';
import { PAD, withButton } from '../input/bindings.js';
import { lazyPanel } from './panels.js';
import { addTools } from './tools.js';

/** @import {Action} from '../input/actions.js' */
/** @import {Parts} from './mount.js' */

const GRAPH = [new URL('./graph.js', import.meta.url)];
const SETTINGS = [
  new URL('./settings-panel.js', import.meta.url),
  new URL('./rebinding.js', import.meta.url),
  new URL('../input/keymap.js', import.meta.url),
];

/** @type {(parts: Omit<Parts, 'screen'>, signal: AbortSignal) => void} */
export function addCommands(parts, signal) {
  const { core, events, controls, viewpoint, overlay, playback } = parts;
  const toggleGraph = lazyPanel('graph', GRAPH, parts, signal);
  const toggleSettings = lazyPanel('settings', SETTINGS, parts, signal);
  addTools(overlay.root, toggleSettings);

  function fire() {
    const aim = core.aim(viewpoint.targets, viewpoint.actors);
    if (aim) events.emit('fire', aim);
  }
  const previous = () => viewpoint.followNext(-1);
  const next = () => viewpoint.followNext(1);

  const firing = withButton(command(['playing'], ['Mouse0', 'KeyF', PAD.rightTrigger], fire), {
    label: 'Fire',
    place: 'fire',
    wanted: () => events.isHeard('fire'),
  });
  /** @type {Action[]} */
  const commands = [
    { ...firing, purpose: 'Fire' },
    command(['full', 'closed'], ['Enter', PAD.a], () => overlay.notice.accept()),
    { ...command(ALWAYS, ['KeyN'], toggleGraph), purpose: 'Network graph' },
    { ...command(ALWAYS, ['KeyO', PAD.start], toggleSettings), purpose: 'Settings' },
  ];
  const spectators = [
    forSpectators('Take a seat', ['Enter', PAD.y], core.join),
    forSpectators(
      'Next',
      ['Mouse0', 'Tap', 'Space', 'ArrowRight', PAD.a, PAD.right, PAD.rightBumper],
      next,
    ),
    forSpectators('Previous', ['ArrowLeft', PAD.left, PAD.leftBumper], previous),
  ];
  if (!playback) commands.push(...spectators); // a replay has its own, and no seat
  for (const action of commands) controls.actions.add(action);
}

/** @type {(label: string, sources: string[], run: () => void) => Action} */
function forSpectators(label, sources, run) {
  return withButton(command(['watching'], sources, run), { label, place: 'row' });
}
