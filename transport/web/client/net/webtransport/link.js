// A WebTransport session that behaves as a WebSocket.
// transport/webtransport/internal/link/doc.go specifies the wire format.

import { CLOSED, CONNECTING, OPEN } from '../dial.js';
import { report } from '../events.js';
import { AWAY, DROPPED, NORMAL } from '../proto/reason.js';
import { Downlink } from './downlink.js';
import { BINARY, CLOSE, PONG, TEXT } from './frame.js';
import { Uplink } from './uplink.js';

/** The handshake's key follows the pass. A page has no use for the answer to it. */
const KEY_BYTES = 16;
/** How long the last frames have to arrive. */
const LINGER_MS = 1000;
/** Datagrams that the browser keeps while the page is busy. By itself it may keep only one. */
const KEPT_DATAGRAMS = 64;

export class Link {
  binaryType = 'arraybuffer';
  readyState = CONNECTING;
  /** @type {((event: any) => void) | null} */
  onopen = null;
  /** @type {((event: any) => void) | null} */
  onclose = null;
  /** @type {((event: any) => void) | null} */
  onmessage = null;
  /** Whether the server or the page ended the link, as opposed to a network failure. */
  orderly = false;
  /** Starts the stream, and names the request that the server is to move to this link. */
  pass = new Uint8Array();

  #transport;
  #incoming;
  #writeStream;
  #up;
  #down;

  /**
   * @param {WebTransport} transport
   * @param {WebTransportBidirectionalStream} stream
   */
  constructor(transport, stream) {
    /** @type {any} Browsers follow different drafts. */
    const datagrams = transport.datagrams;
    datagrams.incomingHighWaterMark = KEPT_DATAGRAMS;
    datagrams.incomingMaxBufferedDatagrams = KEPT_DATAGRAMS;
    this.#transport = transport;
    this.#incoming = stream.readable;
    this.#writeStream = writerOf(stream.writable);
    this.#up = new Uplink(
      this.#writeStream,
      writerOf(datagrams.createWritable?.() ?? datagrams.writable),
    );
    this.#down = new Downlink({
      opened: () => this.#opened(),
      message: (data) => this.readyState === OPEN && this.onmessage?.({ data }),
      ping: (payload) => this.readyState === OPEN && this.#up.send(PONG, payload),
      taken: (bytes) => this.#up.acknowledge(bytes),
      closed: (code, reason) => {
        this.orderly = true;
        this.#end(code, reason);
      },
    });
  }

  /** Sends the pass, which makes the server handle the request. */
  start() {
    const down = this.#down;
    this.#writeStream(Uint8Array.of(...this.pass, ...new Uint8Array(KEY_BYTES)));
    readAll(this.#transport.datagrams.readable, (bytes) => down.takeDatagram(bytes));
    readAll(this.#incoming, (bytes) => down.takeStream(bytes)).then(() => {
      down.takeEnd();
      this.#end(DROPPED, '');
      this.cut();
    });
    return this;
  }

  /** @param {string | ArrayBuffer} data */
  send(data) {
    if (typeof data === 'string') this.#up.send(TEXT, new TextEncoder().encode(data));
    else this.#up.send(BINARY, new Uint8Array(data));
  }

  close(code = NORMAL) {
    this.#end(code, '');
    if (code !== AWAY) return;
    // A page that is going may not live to write the frame, so the session's end has the code too.
    this.cut(code);
    this.orderly = true;
  }

  /** Ends the session at once. */
  cut(closeCode = 0) {
    try {
      this.#transport.close({ closeCode });
    } catch {
      // It has ended already.
    }
  }

  #opened() {
    if (this.readyState !== CONNECTING) return;
    this.readyState = OPEN;
    this.onopen?.({});
  }

  /** @type {(code: number, reason: string) => void} */
  #end(code, reason) {
    if (this.readyState === CLOSED) return;
    this.readyState = CLOSED;
    if (code !== DROPPED) {
      this.#up.send(CLOSE, Uint8Array.of(code >> 8, code));
      const cut = setTimeout(() => this.cut(code), LINGER_MS);
      this.#transport.closed.finally(() => clearTimeout(cut)).catch(() => {});
    }
    this.onclose?.({ code, reason });
  }
}

/**
 * A write fails only when the session has, which reading finds out.
 * @param {WritableStream} writable
 * @returns {(bytes: Uint8Array) => void}
 */
function writerOf(writable) {
  const writer = writable.getWriter();
  return (bytes) => void writer.write(bytes).catch(() => {});
}

/**
 * Returns when the stream has ended, in whatever way.
 * @type {(readable: ReadableStream, take: (bytes: Uint8Array) => void) => Promise<void>}
 */
async function readAll(readable, take) {
  const reader = readable.getReader();
  for (;;) {
    const { value } = await reader.read().catch(() => ({ value: undefined }));
    if (!value) return;
    try {
      take(value);
    } catch (error) {
      report(error); // as a listener's error on a WebSocket would be
    }
  }
}
