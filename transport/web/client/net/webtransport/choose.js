// Uses WebTransport where the server offers it and UDP gets through, and WebSocket otherwise.
// This folder is loaded on demand. It is the twin of Go's transport/webtransport.

import { OPEN } from '../dial.js';
import { MALFORMED, NORMAL } from '../proto/reason.js';

/** @import {Socket} from '../../api.js' */
/** @import {Dialer} from '../dial.js' */
/** @import {Link} from './link.js' */

/** @typedef {{host?: string, port?: number, hash?: string, pass?: string}} Offer */

/** Asks a room's URL for the offer, and a WebSocket there for a pass. Every session has it too. */
const MARK = '_webtransport';
const OFFER_MS = 3000;
// The offer takes a round trip. QUIC gets three, and the least wait more to repeat a lost packet.
const HANDSHAKE_TRIPS = 3;
const LEAST_WAIT_MS = 350;
const MOST_WAIT_MS = 800;
/** How long WebSocket is used after WebTransport has failed. */
const SHUN_MS = 60_000;

/**
 * Makes a dialer try WebTransport first from now on.
 * @param {Dialer} dialer
 */
export function preferWebTransport(dialer) {
  const webSocket = dialer.socketAt;
  const loading = import('./link.js'); // beside the offer and the handshake, not before them
  loading.catch(() => {}); // It fails each link, in openLink.
  let failedAt = -Infinity;
  /** @type {Link | undefined} */
  let last;

  /** @param {string} address */
  async function tryLink(address) {
    if (last && !last.orderly) failedAt = Date.now();
    last = undefined;
    if (Date.now() - failedAt < SHUN_MS) return undefined;
    const start = performance.now();
    const offer = await askForOffer(address);
    if (!offer.port) return undefined;
    const roundTrip = performance.now() - start;
    const wait = Math.min(LEAST_WAIT_MS + HANDSHAKE_TRIPS * roundTrip, MOST_WAIT_MS);
    const open = (/** @type {Offer} */ at) => openLink(transportFor(address, at), wait, loading);
    try {
      return await openWithPass(offer, open, webSocket(withMark(address)));
    } catch {
      failedAt = Date.now();
      return undefined;
    }
  }

  dialer.socketAt = (address) =>
    onceChosen(tryLink(address), (link) => {
      last = link;
      dialer.transport = link ? 'WebTransport' : 'WebSocket';
      return link?.start() ?? webSocket(address);
    });
}

/**
 * @param {string} address The room's.
 * @returns {Promise<Offer>}
 */
async function askForOffer(address) {
  try {
    const url = new URL(address.replace(/^ws/, 'http'));
    url.search = MARK; // the room's query may hold a ticket that works once
    const answer = await fetch(url, {
      cache: 'no-store',
      credentials: 'include', // as a WebSocket would, so that the server knows what would be lost
      signal: AbortSignal.timeout(OFFER_MS),
    });
    return { ...(await answer.json()) };
  } catch {
    return {};
  }
}

/** @param {string} address */
function withMark(address) {
  const url = new URL(address);
  url.search = [url.search, MARK].filter(Boolean).join('&');
  return url.href;
}

/**
 * Opens a link while the server answers the room's request with a pass. The request goes over TCP,
 * through any proxy and with the page's cookies, and the pass moves it to the link.
 * @param {Offer} offer
 * @param {(offer: Offer) => Promise<Link>} open
 * @param {Socket} request
 */
async function openWithPass(offer, open, request) {
  /** @type {Link | undefined} */
  let link;
  try {
    const answer = passFrom(request);
    answer.catch(() => {}); // It is awaited only if the link opens.
    link = await open(offer);
    const passed = await answer;
    if (passed.host !== offer.host || passed.port !== offer.port || passed.hash !== offer.hash) {
      link.cut(); // A balancer chose another node.
      link = await open(passed);
    }
    link.pass = fromBase64(passed.pass ?? '');
    return link;
  } catch (error) {
    link?.cut();
    throw error;
  } finally {
    request.close(NORMAL);
  }
}

/** @type {(request: Socket) => Promise<Offer>} */
async function passFrom(request) {
  const { data } = await new Promise((resolve, reject) => {
    request.onmessage = resolve;
    request.onclose = reject;
    AbortSignal.timeout(OFFER_MS).addEventListener('abort', reject);
  });
  request.close(NORMAL); // The server waits for that.
  const offer = JSON.parse(data);
  if (!offer.pass) throw new Error('the offer has no pass');
  return offer;
}

/** @param {string} text */
function fromBase64(text) {
  return Uint8Array.from(atob(text), (c) => c.charCodeAt(0));
}

/** @type {(address: string, offer: Offer) => WebTransport} */
function transportFor(address, { host, port, hash }) {
  const url = new URL(`https://${new URL(address).host}/?${MARK}`);
  if (host) url.hostname = host.includes(':') ? `[${host}]` : host;
  url.port = String(port);
  /** @type {WebTransportOptions} */
  const options = {};
  if (hash) options.serverCertificateHashes = [{ algorithm: 'sha-256', value: fromBase64(hash) }];
  return new WebTransport(url, options);
}

/**
 * The server's Admit hears nothing of a link until it is started, so giving up costs no ticket.
 * @param {WebTransport} transport
 * @param {number} ms How long the handshake may take.
 * @param {Promise<{Link: typeof Link}>} loading
 */
async function openLink(transport, ms, loading) {
  transport.closed.catch(() => {}); // The link finds out from its stream.
  const opened = transport.ready.then(() => transport.createBidirectionalStream());
  try {
    const stream = await Promise.race([opened, timeout(ms)]);
    return new (await loading).Link(transport, stream);
  } catch (error) {
    transport.close();
    throw error;
  }
}

/**
 * Fails after so long. The time is counted in steps, so that a page which is busy starting up does
 * not blame the network.
 * @param {number} ms
 * @returns {Promise<never>}
 */
async function timeout(ms) {
  const STEPS = 4;
  for (let i = 0; i < STEPS; i++) await new Promise((resolve) => setTimeout(resolve, ms / STEPS));
  throw new Error('the WebTransport handshake timed out');
}

/**
 * Returns a socket that stands for the one that open will give.
 * @param {Promise<Link | undefined>} attempt
 * @param {(link?: Link) => Socket} open
 * @returns {Socket}
 */
function onceChosen(attempt, open) {
  /** @type {Socket | undefined} */
  let real;
  let closed = false;
  /** @type {Socket} */
  const socket = {
    binaryType: 'arraybuffer',
    onopen: null,
    onclose: null,
    onmessage: null,
    send(data) {
      if (real?.readyState === OPEN) real.send(data);
    },
    close(code) {
      closed = true;
      real?.close(code);
    },
  };
  attempt
    .then((link) => {
      if (closed) return link?.cut();
      real = open(link);
      real.binaryType = 'arraybuffer';
      real.onopen = (event) => socket.onopen?.(event);
      real.onmessage = (event) => socket.onmessage?.(event);
      real.onclose = (event) => socket.onclose?.(event);
    })
    .catch((error) => socket.onclose?.({ code: MALFORMED, reason: error.message }));
  return socket;
}
