// What a server sends. It puts snapshots back among the stream's messages: each goes between the
// same two fences as at the server, or nowhere.

import { concat } from '../proto/bits.js';
import { diff } from '../proto/proto.js';
import { NO_CODE, TRY_LATER } from '../proto/reason.js';
import { CLOSE, parseFrame, PING, TEXT } from './frame.js';

/** @import {Frame} from './frame.js' */

/**
 * @typedef {object} Listener
 * @property {() => void} opened
 * @property {(data: string | ArrayBuffer) => void} message
 * @property {(payload: Uint8Array) => void} ping
 * @property {(bytes: number) => void} taken How many of the client's bytes the server has.
 * @property {(code: number, reason: string) => void} closed
 */

const STAMP_BYTES = 8;
/** The most snapshots that wait for the stream. */
const MOST_EARLY = 32;
const HEAD_END = '\r\n\r\n';
/** How a hub closes after a refusal for good. */
const POLICY = 1008;

const utf8 = new TextDecoder();
const oneForOne = new TextDecoder('latin1'); // a character for each byte

export class Downlink {
  #listener;
  #accepted = false;
  /** @type {Uint8Array} */
  #unread = new Uint8Array();
  /** @type {Frame[]} Of the message under way. */
  #fragments = [];
  #fences = 0;
  #newest = 0;
  /** @type {{fences: number, snapshot: ArrayBuffer}[]} */
  #early = [];

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  /** @param {Uint8Array} bytes */
  takeStream(bytes) {
    this.#unread = concat([this.#unread, bytes]);
    if (!this.#accepted) this.#readAnswer();
    while (this.#accepted) {
      const frame = parseFrame(this.#unread);
      if (!frame) return;
      this.#unread = this.#unread.subarray(frame.size);
      this.#takeFrame(frame);
    }
  }

  /** @param {Uint8Array} bytes */
  takeDatagram(bytes) {
    if (bytes.length < STAMP_BYTES) return;
    const stamp = new DataView(bytes.buffer, bytes.byteOffset);
    const number = stamp.getUint16(0);
    if (diff(number, this.#newest) <= 0) return;
    this.#newest = number;
    this.#listener.taken(stamp.getUint32(4));
    if (bytes.length === STAMP_BYTES) return; // its snapshot is on the stream
    if (this.#early.length === MOST_EARLY) this.#early.shift();
    this.#early.push({ fences: stamp.getUint16(2), snapshot: bytes.slice(STAMP_BYTES).buffer });
    this.#release();
  }

  /** Reports a refusal by middleware in the same form as a refusal by the hub. */
  takeEnd() {
    const answer = utf8.decode(this.#unread);
    const [, digits, phrase] = answer.match(/^HTTP\/1\.1 (\d{3}) (.*)/) ?? [];
    if (this.#accepted || !digits) return;
    const status = Number(digits);
    const [head, body] = answer.split(HEAD_END);
    const plain = /^content-type: text\/plain/im.test(head) && /^content-length:/im.test(head);
    const text = (plain && body?.trim().slice(0, 200)) || phrase;
    this.#listener.opened();
    this.#listener.message(JSON.stringify({ t: '_refused', status, text }));
    this.#listener.closed(status === 429 || status >= 500 ? TRY_LATER : POLICY, text);
  }

  #readAnswer() {
    const answer = oneForOne.decode(this.#unread);
    const end = answer.indexOf(HEAD_END);
    if (end < 0 || !answer.startsWith('HTTP/1.1 101')) return;
    this.#unread = this.#unread.subarray(end + HEAD_END.length);
    this.#accepted = true;
    this.#listener.opened();
  }

  /** @param {Frame} frame */
  #takeFrame(frame) {
    const { opcode, payload } = frame;
    if (opcode === PING) {
      this.#listener.ping(payload);
    } else if (opcode === CLOSE) {
      const code = payload.length < 2 ? NO_CODE : payload[0] * 256 + payload[1];
      this.#listener.closed(code, utf8.decode(payload.subarray(2)));
    } else if (opcode < CLOSE) {
      this.#fragments.push(frame);
      if (frame.final) this.#takeMessage(this.#fragments.splice(0));
    }
  }

  /** @param {Frame[]} fragments */
  #takeMessage(fragments) {
    const [{ opcode, fence }] = fragments;
    const bytes = concat(fragments.map((fragment) => fragment.payload));
    if (fence) this.#fences++;
    this.#listener.message(opcode === TEXT ? utf8.decode(bytes) : bytes.buffer);
    this.#release();
  }

  /** Delivers the snapshots whose turn has come, and drops those that have missed it. */
  #release() {
    while (this.#early.length > 0 && diff(this.#early[0].fences, this.#fences) <= 0) {
      const [{ fences, snapshot }] = this.#early.splice(0, 1);
      if (diff(fences, this.#fences) === 0) this.#listener.message(snapshot);
    }
  }
}
