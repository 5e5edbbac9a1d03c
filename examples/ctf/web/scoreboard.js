// The table of both teams.

import { element, nameOf } from './dom.js';
import { TEAMS } from './teams.js';

/** @import {Client} from 'tinyfps' */
/** @import {Match} from './teams.js' */

/** @type {(client: Client, match: Match) => HTMLElement[]} */
export function scoreboard(client, match) {
  const tables = TEAMS.map((_, team) => tableOf(client, match, team));
  return [headingOf(match), element('div', 'teams', ...tables)];
}

/** @param {Match} match */
function headingOf({ over, score: [red, blue], map, round, goal }) {
  if (!over) return element('h2', '', `${map} · round ${round} · first to ${goal}`);
  if (red === blue) return element('h1', '', 'A draw');
  const { name } = TEAMS[red > blue ? 0 : 1];
  return element('h1', `name ${name}`, `${name} wins`);
}

/** @type {(client: Client, match: Match, team: number) => HTMLElement} */
function tableOf(client, match, team) {
  const names = new Map(client.players().map(({ id, name }) => [id, name]));
  const rows = match.players
    .filter((row) => row.team === team && names.has(row.id))
    .sort((a, b) => b.captures - a.captures || b.kills - a.kills || a.deaths - b.deaths)
    .map(({ id, captures, kills, deaths, bot, dead, carrier }) => {
      const who = element('td', '', nameOf({ name: names.get(id) ?? '', team }));
      if (bot) who.append(element('small', '', 'bot'));
      if (carrier) who.append(element('i', `pennant ${TEAMS[1 - team].name}`));
      const line = element(
        'tr',
        '',
        who,
        ...[captures, kills, deaths].map((n) => element('td', '', n)),
      );
      line.classList.toggle('you', id === client.id());
      line.classList.toggle('dead', Boolean(dead));
      return line;
    });
  const titles = [TEAMS[team].name, 'flags', 'kills', 'deaths'].map((title) =>
    element('th', '', title),
  );
  return element('table', TEAMS[team].name, element('tr', '', ...titles), ...rows);
}
