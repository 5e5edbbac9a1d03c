// The style sheet of bar.js.

import { css } from '../ui/dom.js';

// The picture and the game's HUD end above the bar, so that it covers nothing of theirs.
export const BAR_CSS = css`
  :host > * {
    --rows: 1;
    --bar: calc(var(--rows) * 44px + 8px + env(safe-area-inset-bottom));
    --safe-bottom: calc(var(--bar) + 12px);
  }
  :host > canvas,
  .fps-tags,
  .fps-hud {
    --safe-bottom: 12px;
    height: calc(100% - var(--bar));
  }
  .fps-replay {
    inset: auto 0 0;
    display: flex;
    align-items: center;
    gap: 0 8px;
    box-sizing: border-box;
    height: var(--bar);
    padding: 4px var(--safe-right) calc(4px + env(safe-area-inset-bottom)) var(--safe-left);
    background: #13141d;
    color-scheme: dark;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
    pointer-events: auto;
  }
  .fps-replay :is(button, select, input) {
    box-sizing: border-box;
    height: 44px;
    min-width: 44px;
    margin: 0;
    border: 0;
    border-radius: 8px;
    color: inherit;
    font: inherit;
    cursor: pointer;
  }
  .fps-replay button {
    display: grid;
    place-content: center;
    background: #ff9d42;
  }
  .fps-replay svg {
    width: 20px;
    height: 20px;
    fill: #1c0e04;
  }
  .fps-replay input {
    flex: 1;
    accent-color: #ff9d42;
    background: none;
  }
  .fps-replay select {
    padding: 0 8px;
    background: #262833;
    text-overflow: ellipsis;
  }
  .fps-replay .fps-followed {
    width: 11em;
  }
  .fps-fault {
    inset: auto 0 calc(var(--safe-bottom) + 52px);
    width: fit-content;
    max-width: 80%;
    margin: auto;
    padding: 6px 14px;
    border-radius: 7px;
    background: #4a1410e0;
  }
  @container (width < 600px) {
    :host > * {
      --rows: 2;
    }
    .fps-replay {
      flex-wrap: wrap;
    }
    .fps-replay input {
      order: -1;
      flex: 1 0 100%;
    }
    .fps-replay .fps-followed {
      flex: 1;
      width: 0;
    }
  }
`;
