// What a page sends and asks for. playwright hears nothing of that: see chromium.js.

import { until } from './wait.js';

/**
 * For open's before. It keeps in window.wire the urls of the page's sockets, the messages that it
 * said, the keys of each input, and the latest snapshot.
 */
export const tapWire = (page) =>
  page.addInitScript(() => {
    const wire = (window.wire = { urls: [], said: [], keys: [], snapshot: null });
    window.WebSocket = class extends WebSocket {
      constructor(...args) {
        super(...args);
        wire.urls.push(this.url);
        this.addEventListener('message', ({ data }) => {
          if (typeof data !== 'string') wire.snapshot = data;
        });
      }
      send(data) {
        if (typeof data === 'string') wire.said.push(JSON.parse(data));
        else wire.keys.push(new Uint8Array(data)[3]);
        super.send(data);
      }
    };
  });

/** Waits until the latest input of a tapped page holds just these keys. */
export const sends = (page, keys) => until(page, (keys) => window.wire.keys.at(-1) === keys, keys);

/**
 * Holds each request whose URL fits the pattern, in which * is anything, until answer(url) gives a
 * script to serve, an Error to fail with, or nothing to let the host answer.
 */
export async function intercept(page, urlPattern, answer) {
  const devTools = await page.context().newCDPSession(page);
  devTools.on('Fetch.requestPaused', async ({ requestId, request }) => {
    const [method, details] = replyWith(await answer(request.url));
    await devTools.send(method, { requestId, ...details }).catch(() => {}); // The page has moved on.
  });
  await devTools.send('Fetch.enable', { patterns: [{ urlPattern }] });
}

function replyWith(script) {
  if (script === undefined) return ['Fetch.continueRequest'];
  if (script instanceof Error) return ['Fetch.failRequest', { errorReason: 'Failed' }];
  const responseHeaders = [{ name: 'Content-Type', value: 'text/javascript' }];
  const body = Buffer.from(script).toString('base64');
  return ['Fetch.fulfillRequest', { responseCode: 200, responseHeaders, body }];
}
