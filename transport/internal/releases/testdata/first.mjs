// Plays in a room with the first release's browser client, less its picture.
// The arguments are that client's folder and the room's URL.

import { argv } from 'node:process';
import { pathToFileURL } from 'node:url';
import { runAndAgree } from './run.mjs';

const [folder, url] = argv.slice(2);
const { Session } = await import(pathToFileURL(`${folder}/session.js`));
const ignore = () => {};

await runAndAgree((name) => {
  const session = new Session({ name }, () => new WebSocket(url), ignore, ignore);
  session.start();
  return (keys) => {
    const now = performance.now();
    session.step(now, keys);
    return {
      self: session.predictor?.view(),
      others: session.timeline.at(now).filter(({ id }) => id !== session.id),
      level: session.level,
    };
  };
});
