// The shadow root: the canvas, and the text over it. Names are only ever set as text.

/** @import {Point, View} from '../api.js' */
/** @import {Session} from '../net/session.js' */
/** @import {Figure} from '../types.js' */

// A game's HUD shares the root, so private classes have a prefix.
const CSS = `
:host { all: initial; display: block; position: relative; width: 100%; height: 100%; aspect-ratio: 16/9; contain: strict;
  background: #13141d; color: #f2f0ec; font: 14px/1.4 system-ui, sans-serif; user-select: none }
:host > * { position: absolute; pointer-events: none }
[hidden], .fps-hint:empty, .roster:empty { display: none !important }
:host > canvas, .fps-hud, .fps-tags, .fps-panel { inset: 0; width: 100%; height: 100%; outline: 0 }
:host > canvas, button { pointer-events: auto; cursor: pointer }
.fps-tags div, .roster, .fps-hint { background: #0c0d14b0; border-radius: 7px; white-space: pre }
.fps-tags div { position: absolute; padding: 1px 8px; font-weight: 600; border-bottom: 2px solid; transform-origin: bottom }
.roster { top: 12px; right: 12px; padding: 6px 12px; max-height: 60%; overflow: hidden; font-size: 13px }
.roster i { display: inline-block; width: 9px; height: 9px; margin-right: 8px; border-radius: 50% }
.roster .fps-you { font-weight: 700 }
.crosshair { inset: 0; margin: auto; width: 4px; height: 4px; border-radius: 50%; background: #fff; box-shadow: 0 0 0 1.5px #0008 }
.fps-hint { inset: auto 0 20px; margin: auto; width: fit-content; max-width: 80%; padding: 7px 16px; text-align: center; white-space: pre-wrap }
.fps-panel { display: grid; place-content: center; justify-items: center; gap: 12px; text-align: center; background: #0c0d14c0 }
.fps-panel h2, .fps-panel p { margin: 0 16px; max-width: 30em; overflow-wrap: anywhere }
.fps-panel h2 { font-size: 24px }
.fps-panel p { color: #bcbac4 }
.fps-panel button { padding: 9px 24px; border: 0; border-radius: 8px; font: inherit; font-weight: 700; color: #1c0e04; background: #ff9d42 }`;

/** @type {Record<number, string>} */
const WHY = {
  1001: 'The host went away.',
  1005: 'The host closed the connection.',
  1006: 'The host cannot be reached, or turned you away.',
};

/** @template {keyof HTMLElementTagNameMap} T @param {ParentNode} parent @param {T} tag */
const child = (parent, tag, className = '') =>
  parent.appendChild(Object.assign(document.createElement(tag), { className }));

/** @param {Element} element @param {string} text */
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export class Overlay {
  /** @type {Map<number, HTMLElement>} */
  #tags = new Map();
  /** @type {Session['members']} */
  #members = [];

  /** @param {HTMLElement} container @param {Session} session */
  constructor(container, session) {
    this.session = session;
    this.host = child(container, 'div');
    const root = (this.root = this.host.attachShadow({ mode: 'open', delegatesFocus: true }));
    this.style(CSS);
    this.canvas = Object.assign(child(root, 'canvas'), { tabIndex: 0, ariaLabel: 'The game' });
    this.tags = child(root, 'div', 'fps-tags');
    this.crosshair = child(root, 'div', 'crosshair');
    this.roster = child(root, 'div', 'roster');
    this.hud = child(root, 'div', 'fps-hud');
    this.hint = child(root, 'div', 'fps-hint');
    this.panel = Object.assign(child(root, 'div', 'fps-panel'), { role: 'status' });
    this.title = child(this.panel, 'h2');
    this.detail = child(this.panel, 'p');
    this.button = child(this.panel, 'button');
    this.button.onclick = () => {
      if (session.state === 'full') session.ask(true);
      if (session.state === 'closed') session.start();
      this.canvas.focus();
    };
    this.update(-1, false, false);
  }

  /** @param {string} css */
  style(css) {
    const sheet = new CSSStyleSheet(); // unlike a <style>, allowed under a strict policy
    sheet.replaceSync(css);
    this.root.adoptedStyleSheets = [...this.root.adoptedStyleSheets, sheet];
  }

  /** @param {string} state */
  show(state, title = '', detail = '', action = '') {
    if (this.host.dataset.state !== state) this.host.dataset.state = state;
    this.panel.hidden = !title;
    this.button.hidden = !action;
    this.crosshair.hidden = state !== 'playing';
    write(this.title, title);
    write(this.detail, detail);
    write(this.button, action);
  }

  /** @param {number} viewed @param {boolean} locked @param {boolean} lost */
  update(viewed, locked, lost) {
    const { state, why, members, id, link, watch, refusedAt } = this.session;
    const reason =
      why.reason.replace(/^./, (c) => c.toUpperCase()) ||
      (WHY[why.code] ?? `Close code ${why.code}.`);
    this.show(
      state,
      ...({
        connecting: [
          'Connecting…',
          link.open && link.quiet > 2 ? 'Waiting for the room and its map.' : '',
        ],
        reconnecting: ['Reconnecting…', reason],
        full: ['The room is full', 'Waiting for a free place.', watch ? '' : 'Watch'],
        closed: ['Connection closed', reason, link.redial ? 'Join again' : ''],
      }[/** @type {string} */ (state)] ??
        (lost ? ['Graphics were reset', 'Waiting for the browser to restore them.'] : [])),
    );
    if (locked && (state === 'closed' || state === 'full')) document.exitPointerLock();

    let hint = '';
    if (state === 'playing' && !locked)
      hint = 'Click to look around  ·  WASD to run  ·  Space to jump  ·  N for the network';
    if (state === 'watching') {
      const star = members.find((m) => m.id === viewed);
      hint = `${star ? `Watching \u2068${star.name}\u2069  ·  Click for the next player` : 'Nobody is here yet'}  ·  `;
      hint += performance.now() - refusedAt < 3000 ? 'No seat is free' : 'Enter to take a seat';
    }
    if (hint && members.length && link.quiet > 2) hint = 'Waiting for the host…';
    write(this.hint, hint);

    if (members === this.#members) return;
    this.#members = members;
    for (const list of [this.roster, this.tags]) list.replaceChildren();
    this.#tags.clear();
    for (const m of members) {
      const row = child(this.roster, 'div', m.id === id ? 'fps-you' : ''),
        tag = child(this.tags, 'div');
      child(row, 'i').style.backgroundColor = tag.style.borderColor = m.color;
      row.append(m.name);
      tag.append(m.name);
      tag.hidden = true;
      this.#tags.set(m.id, tag);
    }
  }

  /** @param {Figure[]} figures @param {View} view @param {(p: Point) => number[]} [project] */
  tag(figures, view, project) {
    for (const [id, tag] of this.#tags) {
      const p = figures.find((f) => f.id === id),
        [x, y, depth] = (p && project?.([p.x, p.y + 1.92, p.z])) || [];
      tag.hidden =
        !p ||
        !(depth > 0.3 && depth < 60) ||
        Boolean(this.session.level?.blocked(view.eye, [p.x, p.y + 1.6, p.z]));
      if (!tag.hidden)
        tag.style.transform = `translate(${x}px, ${y}px) translate(-50%, -100%) scale(${Math.min(0.7 + 2 / depth, 1.2)})`;
    }
  }
}
