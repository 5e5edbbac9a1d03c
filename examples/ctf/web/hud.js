// The text over the picture.

import { addLine, element, flash, nameOf } from './dom.js';
import { scoreboard } from './scoreboard.js';
import { distance, placeOf, raised } from './space.js';
import { NO_MATCH, rowOf, TEAMS } from './teams.js';

/** @import {Client, Point, Scene, View} from 'tinyfps' */
/** @import {Badge, FlagNews, Match, Row, Vitals} from './teams.js' */

const RETRY_MS = 2000;
const FEED_MS = 6000;
const NEWS_MS = 2800;
const LOW_HEALTH = 30;
/** A flag's marker floats this far above its foot, and is not needed from nearer than the next. */
const MARKER_HEIGHT = 3;
const MARKER_METRES = 7;
const VERBS = { take: 'took', drop: 'dropped', return: 'returned', capture: 'captured' };

export class Hud {
  root = element('div', 'ctf');

  #client;
  #match = NO_MATCH;
  #viewedId = -1;
  #wantsScores = false;

  #hurt = this.#add('hurt');
  #markers = TEAMS.map(({ name }) => this.#add(`marker ${name}`));
  #hit = this.#add('hit');
  #tally = this.#add('tally');
  #sides = TEAMS.map(({ name }) => element('div', `side ${name}`));
  #clock = element('div', 'clock');
  #feed = this.#add('feed');
  #news = this.#add('news');
  #orders = this.#add('orders');
  #vitals = this.#add('vitals');
  #scores = this.#add('scores');

  /** @param {Client} client */
  constructor(client) {
    this.#client = client;
    const href = new URL('hud.css', import.meta.url);
    const sheet = Object.assign(document.createElement('link'), { rel: 'stylesheet', href });
    this.root.hidden = true;
    sheet.onload = () => (this.root.hidden = false);
    sheet.onerror = () => setTimeout(() => this.root.before(sheet), RETRY_MS); // which loads it again
    client.hud.append(sheet, this.root);
    this.#add('keys').append(`Tab scores · ${client.replay ? '' : 'T chat · '}M sound`);
    this.#tally.append(this.#sides[0], this.#clock, this.#sides[1]);

    client.action('scores', { key: 'Tab', pad: 8, touch: 'Scores' }, (down) => {
      this.#wantsScores = down;
      this.#showScores();
    });
    // A replay opens again with each seek, which leaves these behind.
    client.on('open', () => {
      this.#feed.replaceChildren();
      for (const fade of this.#news.getAnimations()) fade.cancel();
    });
    this.showMatch(NO_MATCH);
  }

  /** @param {string} className */
  #add(className) {
    return this.root.appendChild(element('div', className));
  }

  /** @param {Match} match */
  showMatch(match) {
    this.#match = match;
    this.#tally.hidden = match.round === 0;
    this.#sides.forEach((side, team) => {
      const pennant = element('i', `pennant ${match.flags[team]}`);
      pennant.ariaLabel = `${TEAMS[team].name} flag: ${match.flags[team]}`;
      side.replaceChildren(pennant, element('b', '', match.score[team]));
    });
    this.#vitals.hidden = !rowOf(match, this.#client.id());
    this.#showOrders();
    this.#showScores();
  }

  #showScores() {
    this.#scores.hidden = !this.#wantsScores && !this.#match.over;
    if (!this.#scores.hidden)
      this.#scores.replaceChildren(...scoreboard(this.#client, this.#match));
  }

  /** Says what the viewed player should do next, or to a spectator what it is doing. */
  #showOrders() {
    const { over, flags } = this.#match;
    const viewed = rowOf(this.#match, this.#viewedId);
    this.root.classList.toggle('dead', Boolean(viewed?.dead));
    this.#orders.hidden = over || !viewed;
    if (!viewed) return;
    const [own, enemy] = [TEAMS[viewed.team].name, TEAMS[1 - viewed.team].name];
    let words = '';
    if (viewed.dead) words = 'Back in a moment';
    else if (viewed.id !== this.#client.id())
      words = viewed.carrier ? `Carrying the ${enemy} flag` : '';
    else if (viewed.carrier && flags[viewed.team] === 'home')
      words = 'You have the flag: run home!';
    else if (viewed.carrier) words = 'You have the flag, but yours must be home to score';
    else if (viewed.shielded || isNew(viewed))
      words = `You are ${own}: bring the ${enemy} flag to yours`;
    this.#orders.className = `orders ${viewed.carrier ? enemy : own}`;
    this.#orders.textContent = words;
  }

  /** @param {number} seconds */
  showClock(seconds) {
    this.#clock.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
  }

  /** @param {Vitals} vitals */
  showVitals({ health, ammo }) {
    /** @type {(name: string, value: number, low: boolean) => HTMLElement} */
    const gauge = (name, value, low) =>
      element(
        'div',
        low ? `${name} low` : name,
        element('b', '', value),
        element('small', '', name),
      );
    this.#vitals.replaceChildren(
      gauge('health', health, health <= LOW_HEALTH),
      gauge('rockets', ammo, ammo === 0),
    );
  }

  /** @type {(by: Badge | undefined, victim: Badge) => void} */
  showKill(by, victim) {
    if (by && by.id !== victim.id) {
      addLine(this.#feed, FEED_MS, nameOf(by), ' blasted ', nameOf(victim));
    } else {
      addLine(this.#feed, FEED_MS, nameOf(victim), by ? ' blew up' : ' was killed by the floor');
    }
  }

  /** @param {FlagNews} news */
  showFlagNews({ deed, team, by }) {
    const flag = nameOf({ name: `${TEAMS[team].name} flag`, team });
    if (by) this.#news.replaceChildren(nameOf(by), ` ${VERBS[deed]} the `, flag);
    else this.#news.replaceChildren('The ', flag, ' is home again');
    this.#news.className = `news ${deed}`;
    flash(this.#news, NEWS_MS);
  }

  markHit() {
    flash(this.#hit, 220);
  }

  markHurt() {
    this.#hurt.animate([{ opacity: 1 }, { opacity: 0 }], 500);
  }

  /** @type {(scene: Scene, view: View) => void} */
  frame(scene, view) {
    if (view.id !== this.#viewedId) {
      this.#viewedId = view.id;
      this.#showOrders();
    }
    this.#markers.forEach((marker, team) => {
      const flag = scene.entities.find(({ kind, state }) => kind === 'flag' && state.team === team);
      const at = flag && raised(placeOf(flag), MARKER_HEIGHT);
      // An enemy who is only just out of sight is in the frame too, and must not be marked.
      const secret = flag && flag.follows >= 0 && rowOf(this.#match, view.id)?.team === team;
      marker.hidden = !at || !placeMarker(marker, scene, at, view.eye, Boolean(secret));
    });
  }
}

/** @param {Row} row */
const isNew = ({ captures, kills, deaths }) => captures + kills + deaths === 0;

/**
 * Puts a marker over a point, and returns whether it should show.
 * @type {(marker: HTMLElement, scene: Scene, at: Point, eye: Point, secret: boolean) => boolean}
 */
function placeMarker(marker, scene, at, eye, secret) {
  const { x, y, depth, visible } = scene.project(at);
  const metres = distance(at, eye);
  if (depth <= 0 || metres < MARKER_METRES || (secret && !visible)) return false;
  marker.style.transform = `translate(${x}px, ${y}px) translate(-50%, -100%)`;
  const text = `${Math.round(metres)} m`;
  if (marker.textContent !== text) marker.replaceChildren(element('i', 'pennant'), text);
  return true;
}
