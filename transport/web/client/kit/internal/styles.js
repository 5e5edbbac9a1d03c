// The style sheet of match.js. Its parts are cells of one grid, so that none can cover another.

import { css } from '../../ui/dom.js';

// Any rule of a game's beats those in a layer.
export const MATCH_CSS = css`
  @layer kit {
    .roster:has(~ * .kit[data-phase]) {
      display: none;
    }
    .kit {
      --kit-panel: #0c0d14c4;
      --kit-accent: #ffb057;
      position: absolute;
      inset: 0;
      display: grid;
      grid-template:
        '. tally feed' minmax(44px, auto)
        'chat middle feed' minmax(0, 1fr)
        / minmax(0, 1fr) minmax(0, 1.6fr) minmax(0, 1fr);
      gap: 8px;
      padding: var(--safe-top) var(--free-right) var(--free-bottom) var(--free-left);
      font-size: clamp(12px, 2.2cqmin, 20px);
      font-variant-numeric: tabular-nums;
      text-shadow: 0 1px 3px #000a;
      overflow-wrap: anywhere;
    }
    .kit :is(h1, p) {
      margin: 0;
    }
    .kit :is(.kit-clock, .kit-caption, .kit-banner, .kit-news, .kit-note):empty,
    .kit:not([data-phase]) .kit-tally {
      display: none;
    }
    .kit-name {
      color: color-mix(in srgb, var(--color) 62%, white);
      font-weight: 700;
    }
    .kit-button {
      display: none;
      flex: none;
      min-width: 44px;
      height: 44px;
      padding: 0 12px;
      border: 0;
      border-radius: 8px;
      background: var(--kit-accent);
      color: #1c0e04;
      font: inherit;
      font-weight: 700;
    }
    :host([data-input='touch']) .kit-button {
      display: block;
    }

    .kit-tally {
      grid-area: tally;
      place-self: start center;
      max-width: 100%;
      overflow: hidden;
      border-radius: 0.5em;
      background: var(--kit-panel);
      text-align: center;
      white-space: nowrap;
    }
    .kit-sides {
      display: flex;
      justify-content: space-between;
      align-items: center;
    }
    .kit-clock {
      flex: 1 0 auto;
      padding: 0 0.4em;
      font-size: 1.5em;
    }
    .kit-side {
      display: grid;
      flex: 1 1 auto;
      min-width: 0;
      width: 4.6em;
      padding: 0.1em 0.3em 0.2em;
      background: color-mix(in srgb, var(--color) 55%, black);
      line-height: 1.1;
    }
    .kit-side b {
      font-size: 1.5em;
    }
    .kit-side bdi,
    .kit-caption {
      overflow: hidden;
      font-size: max(10px, 0.75em);
      text-overflow: ellipsis;
    }
    .kit-caption {
      padding: 0.1em 0.6em;
    }

    .kit-middle {
      grid-area: middle;
      display: flex;
      flex-direction: column;
      align-items: center;
      gap: 0.4em;
      text-align: center;
    }
    .kit-middle > :not(.kit-news),
    .kit-news > span {
      padding: 0.15em 0.7em;
      border-radius: 0.4em;
      background: var(--kit-panel);
    }
    .kit-banner {
      font-size: min(2.4em, 6cqmin);
      line-height: 1.25;
    }
    .kit-news {
      order: 1;
    }
    .kit-news > span {
      display: block;
      font-size: 1.3em;
    }

    /* A line that does not fit wraps into a second column, which is out of sight. */
    .kit-lines {
      display: flex;
      flex-flow: column wrap;
      gap: 0.2em 2em;
      min-height: 0;
      overflow: hidden;
    }
    .kit-lines > div {
      display: none;
      width: 100%;
    }
    .kit-lines > .kit-fresh:nth-child(-n + 6),
    .kit-chat:focus-within .kit-lines > div {
      display: flex;
    }
    .kit-lines p,
    .kit-chat > .kit-note {
      padding: 0.15em 0.6em;
      overflow: hidden; /* a tower of accents stays in its line */
      border-radius: 0.4em;
      background: var(--kit-panel);
    }
    .kit-feed {
      grid-area: feed;
    }
    .kit-feed > div {
      justify-content: end;
    }
    .kit-feed .kit-you p {
      box-shadow: inset 0 0 0 1px var(--kit-accent);
    }

    .kit-chat {
      grid-area: chat;
      display: flex;
      flex-direction: column;
      gap: 4px;
      min-height: 0;
    }
    .kit-said {
      flex: 1 1 0;
    }
    .kit-form {
      display: flex;
      gap: 4px;
    }
    .kit-form input {
      flex: 1;
      min-width: 0;
      padding: 6px 8px;
      border: 2px solid var(--kit-accent);
      border-radius: 8px;
      outline: 0;
      background: var(--kit-panel);
      color: inherit;
      font: inherit;
      font-size: max(16px, 1em); /* or a phone zooms in */
    }
    .kit-note {
      color: var(--kit-accent);
    }

    .kit-corner {
      position: absolute;
      bottom: var(--free-bottom);
      left: var(--free-left);
      display: flex;
      align-items: end;
      gap: 0.3em;
    }
    /* It goes under the stick, and ends before the tools. */
    :host([data-input='touch']) .kit-corner {
      bottom: var(--safe-bottom);
      max-width: calc(50% - 52px - var(--free-left));
    }
    .kit-gauge {
      display: grid;
      justify-items: center;
      width: 5em;
      min-width: min-content;
      padding: 0.2em;
      border-radius: 0.4em;
      background: var(--kit-panel);
      line-height: 1.15;
      white-space: nowrap;
    }
    .kit-gauge b {
      font-size: clamp(16px, 5cqmin, 2.1em);
    }
    .kit-gauge small {
      font-size: max(10px, 0.75em);
    }
    .kit-low {
      color: #ff7a66;
    }

    .kit-board {
      grid-area: middle / middle / middle / feed;
      align-self: start;
      display: flex;
      flex-direction: column;
      gap: 0.5em;
      box-sizing: border-box;
      max-height: 100%;
      padding: 0.7em;
      border-radius: 0.6em;
      background: linear-gradient(var(--kit-panel) 0 0) var(--kit-panel); /* twice, to be darker */
    }
    .kit-board :is(header, footer) {
      display: flex;
      justify-content: space-around;
      align-items: center;
      gap: 6px;
    }
    :host(:not([data-input='pad'])) .kit-board footer {
      display: none;
    }
    .kit-board h1 {
      flex: 1;
      font-size: 1.1em;
      line-height: 1.2;
      text-align: center;
    }
    [data-phase='results'] .kit-board h1 {
      font-size: min(2.4em, 5cqmin);
    }
    .kit-tables {
      display: grid;
      grid-template-columns: repeat(auto-fit, minmax(min(18em, 100%), 1fr));
      align-items: start;
      gap: 0.7em;
      overflow: auto;
      overscroll-behavior: contain;
      pointer-events: auto;
      touch-action: pan-x pan-y;
    }
    .kit-board table {
      --color: #555a70;
      border-collapse: collapse;
      white-space: nowrap;
    }
    .kit-board :is(th, td) {
      padding: 0.25em 0.5em;
      text-align: right;
    }
    .kit-board :is(th, td):first-child {
      width: 100%;
      min-width: 6em;
      max-width: 0;
      overflow: hidden;
      text-align: left;
      text-overflow: ellipsis;
    }
    .kit-board th {
      position: sticky;
      top: 0;
      z-index: 1;
      background: color-mix(in srgb, var(--color) 55%, black);
      font-size: 0.9em;
    }
    .kit-row small {
      margin-left: 0.6em;
    }
    .kit-row small,
    .kit-out {
      opacity: 0.6;
    }
    .kit-row.kit-you {
      background: color-mix(in srgb, var(--kit-accent) 20%, transparent);
    }

    /* The open board takes the place of all but the clock and chat. */
    .kit:has(.kit-board:not([hidden])) :is(.kit-middle, .kit-feed, .kit-corner) {
      visibility: hidden;
    }
    :host([data-input='touch']) .kit:has(.kit-board:not([hidden]), .kit-chat:focus-within) {
      padding-bottom: calc(var(--safe-bottom) + 52px);
    }
    @container (width >= 900px) {
      .kit:has(.kit-board:not([hidden])) {
        grid-template-columns: minmax(19%, 1fr) minmax(0, 54em) minmax(19%, 1fr);
      }
      .kit-board {
        grid-area: middle;
      }
    }

    /* The page's bar may reach the middle of the top edge, so the clock goes to the right. */
    @container (width < 900px) {
      .kit {
        grid-template-areas: 'tally tally tally' 'chat middle feed';
        grid-template-columns: minmax(0, 1fr) minmax(0, 1.3fr) minmax(0, 1fr);
      }
      .kit-tally {
        justify-self: end;
        max-width: 36cqw;
      }
      /* A spectator's hint is here. */
      :host([data-input='touch'][data-state='watching']) .kit-middle {
        padding-top: 40px;
      }
    }
    @container (width < 520px) and (orientation: portrait) {
      .kit {
        grid-template:
          'tally tally' minmax(44px, auto)
          'chat feed' 14cqh
          'middle middle' minmax(0, 1fr)
          / minmax(0, 1fr) minmax(0, 1fr);
      }
      .kit-board {
        grid-area: middle;
      }
      .kit:has(.kit-board:not([hidden])) .kit-chat {
        grid-column: 1 / -1;
      }
      :host([data-input='touch'][data-state='watching']) .kit-middle {
        padding-top: 0;
      }
    }

    /* A game's buttons are on the right, so chat may go on down to the stick. */
    @container (width >= 520px) {
      :host([data-input='touch'][data-state='playing'])
        .kit:has(.kit-board[hidden])
        .kit-chat:not(:focus-within) {
        margin-bottom: calc(168px - var(--fps-controls));
      }
    }

    /* A soft keyboard leaves only the top of the screen, so chat has all of that. */
    :host([data-input='touch']) .kit .kit-chat:focus-within {
      grid-area: 2 / 1 / -1 / -1;
    }
    :host([data-input='touch']) .kit:has(.kit-chat:focus-within) > :not(.kit-chat, .kit-tally) {
      visibility: hidden;
    }
  }

  /* The client's own controls and hints make way for the board and for a soft keyboard. */
  :host([data-input='touch'])
    .fps-hud:has(.kit-board:not([hidden]), .kit-chat:focus-within)
    ~ :is(.fps-touch, .fps-hint:not([role])) {
    visibility: hidden;
  }
`;
