import { css } from './dom.js';

// A game's HUD shares the shadow root, so private classes have a prefix.
export const OVERLAY_CSS = css`
  /* The page's rules for our element would beat these, were they not important. */
  :host {
    all: initial !important;
    direction: ltr !important; /* which "all" leaves out */
    display: block !important;
    position: relative !important;
    width: 100% !important;
    height: 100% !important;
    aspect-ratio: 16/9 !important;
    contain: strict !important;
    contain-intrinsic-width: 300px !important; /* as a canvas has, where the container shrinks to fit */
    container-type: size !important;
    background: #13141d !important;
    color: #f2f0ec !important;
    font:
      14px/1.4 system-ui,
      sans-serif !important;
    -webkit-user-select: none !important;
    user-select: none !important;
    -webkit-touch-callout: none !important;
    -webkit-tap-highlight-color: transparent !important;
    touch-action: none !important;
    --safe-top: max(12px, env(safe-area-inset-top));
    --safe-right: max(12px, env(safe-area-inset-right));
    --safe-bottom: max(12px, env(safe-area-inset-bottom));
    --safe-left: max(12px, env(safe-area-inset-left));
  }
  :host > * {
    position: absolute;
    pointer-events: none;
  }
  :host > canvas,
  .fps-hud,
  .fps-tags,
  .fps-panel {
    inset: 0;
    width: 100%;
    height: 100%;
    outline: 0;
  }
  /* The insets of the area that a game may fill. touch-layer.js raises the bottom one. */
  .fps-hud {
    --free-top: calc(var(--safe-top) + 52px);
    --free-right: var(--safe-right);
    --free-bottom: calc(var(--safe-bottom) + max(60px, var(--fps-hint, 0px) + 20px));
    --free-left: var(--safe-left);
  }
  /* A player who is typing can see the field through a notice. */
  :host(:not([data-state='playing'], [data-state='watching'])) .fps-hud:focus-within {
    z-index: 1;
  }
  :host > canvas,
  button {
    pointer-events: auto;
    cursor: pointer;
  }
  input,
  textarea,
  select {
    pointer-events: auto;
    -webkit-user-select: text;
    user-select: text;
  }
  [hidden],
  .fps-hint:empty,
  .roster:empty {
    display: none !important;
  }

  .fps-tags div,
  .roster,
  .fps-hint,
  .fps-tools button {
    border-radius: 7px;
    background: #0c0d14b0;
  }
  .fps-tags div {
    position: absolute;
    top: 0;
    left: 0;
    padding: 1px 8px;
    border-bottom: 2px solid;
    font-weight: 600;
    white-space: pre;
    transform-origin: bottom;
  }
  .crosshair {
    inset: 0;
    margin: auto;
    width: 4px;
    height: 4px;
    border-radius: 50%;
    background: #fff;
    box-shadow: 0 0 0 1.5px #0008;
  }

  /* Its width leaves the top left to the page's bar. */
  .roster {
    top: var(--safe-top);
    right: var(--safe-right);
    box-sizing: border-box;
    max-width: 36%;
    padding: 6px 10px;
    font-size: 13px;
    line-height: 18px;
  }
  .roster div {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: pre;
  }
  .roster i {
    display: inline-block;
    width: 9px;
    height: 9px;
    margin-right: 8px;
    border-radius: 50%;
  }
  .roster .fps-you {
    font-weight: 700;
  }
  .roster .fps-more {
    color: #bcbac4;
  }

  .fps-hint {
    inset: auto 0 var(--safe-bottom);
    box-sizing: border-box;
    width: fit-content;
    max-width: calc(100% - 208px);
    margin: auto;
    padding: 6px 14px;
    text-align: center;
  }
  .fps-hint span {
    white-space: pre-wrap;
  }
  .fps-hint .fps-extra {
    white-space: pre;
  }
  .fps-hint span + span::before {
    content: '\a0\a0·  ';
    white-space: pre-wrap;
  }
  @container (width < 560px) or (height < 240px) {
    .fps-hint {
      left: var(--safe-left);
      margin: 0;
      max-width: calc(100% - 104px);
      font-size: 12px;
    }
    .fps-hint:not(:has(:not(.fps-extra))),
    .fps-hint .fps-extra {
      display: none;
    }
  }

  .fps-tools {
    right: var(--safe-right);
    bottom: var(--safe-bottom);
    display: flex;
    gap: 6px;
  }
  .fps-tools button {
    display: grid;
    place-content: center;
    width: 32px;
    height: 32px;
    padding: 0;
    border: 0;
    color: inherit;
  }
  .fps-tools svg {
    width: 20px;
    height: 20px;
    fill: none;
    stroke: currentColor;
    stroke-width: 2;
    stroke-linecap: round;
  }
  /* Thumbs have both corners, and the hint and the tools go between them. */
  :host([data-input='touch']) .fps-tools {
    right: 50%;
    translate: 50%;
  }
  :host([data-input='touch']) .fps-tools button {
    width: 44px;
    height: 44px;
  }
  :host([data-input='touch']) .fps-hint {
    inset: calc(50% + 24px) 0 auto;
    margin: auto;
    max-width: 80%;
  }
  /* A spectator's hint stays, so it keeps out of the middle. */
  :host([data-input='touch'][data-state='watching']) .fps-hint {
    top: 66%;
  }
  @container (orientation: landscape) {
    :host([data-input='touch'][data-state='watching']) .fps-hint {
      top: calc(var(--safe-top) + 52px);
    }
  }

  /* A warning goes under the crosshair, where no player can miss it. */
  :host([data-state]) .fps-hint[role='alert'] {
    inset: calc(50% + 24px) 0 auto;
    margin: auto;
    max-width: 80%;
    padding: 10px 18px;
    background: #ffd24d;
    color: #1a1400;
    font-size: 17px;
    font-weight: 600;
  }

  .fps-panel {
    display: grid;
    place-content: center;
    justify-items: center;
    gap: min(12px, 3cqh);
    text-align: center;
    background: #0c0d14c0;
  }
  .fps-panel h2,
  .fps-panel p {
    margin: 0 16px;
    max-width: 30em;
    overflow-wrap: anywhere;
  }
  .fps-panel h2 {
    font-size: clamp(16px, 6cqw, 24px);
  }
  .fps-panel p {
    color: #bcbac4;
  }
  .fps-apology {
    inset: auto 12px calc(var(--safe-bottom) + 60px);
    width: fit-content;
    margin: auto;
    padding: 6px 14px;
    border-radius: 7px;
    background: #4a1410f5;
  }
  .fps-button {
    min-height: 44px;
    padding: 0 24px;
    border: 0;
    border-radius: 8px;
    background: #ff9d42;
    color: #1c0e04;
    font: inherit;
    font-weight: 700;
  }
`;
