// Plays in a room with today's browser client, less its picture.
// The arguments are that client's folder and the room's URL.

import { argv } from 'node:process';
import { pathToFileURL } from 'node:url';
import { runAndAgree } from './run.mjs';

const [folder, url] = argv.slice(2);
const { connect } = await import(pathToFileURL(`${folder}/connect.js`));

await runAndAgree((name) => connect({ url, name }).update);
