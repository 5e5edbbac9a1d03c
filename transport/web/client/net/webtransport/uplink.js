// What a client sends. Each datagram repeats all that the server has not acknowledged, so a shot is
// as quick as the inputs around it and keeps its place among them. Anything but an input also goes
// on the stream, behind the inputs before it, and so does an input that no other follows.

import { concat } from '../proto/bits.js';
import { BINARY, makeFrame } from './frame.js';

/** The most bytes that a datagram repeats, a second's inputs. */
const MOST_REPEATED = 1000;
/** How long after an input the next is waited for, to repeat it. */
const LAST_INPUT_MS = 100;
const LONGEST_PIECE = 0xffff;

export class Uplink {
  #writeStream;
  #writeDatagram;
  #pending = new Uint8Array();
  /** Where pending starts among all the bytes sent, in 32 bits. */
  #offset = 0;
  /** How much of pending is on the stream. */
  #streamed = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #lastInput;

  /**
   * @param {(bytes: Uint8Array) => void} writeStream
   * @param {(bytes: Uint8Array) => void} writeDatagram
   */
  constructor(writeStream, writeDatagram) {
    this.#writeStream = writeStream;
    this.#writeDatagram = writeDatagram;
  }

  /** @type {(opcode: number, payload: Uint8Array) => void} */
  send(opcode, payload) {
    clearTimeout(this.#lastInput);
    this.#pending = concat([this.#pending, makeFrame(opcode, payload)]);
    if (this.#pending.length > MOST_REPEATED) this.#forget(this.#streamed);
    const fits = this.#pending.length <= MOST_REPEATED;
    if (fits) this.#writeDatagram(concat([bigEndian(this.#offset, 4), this.#pending]));
    if (fits && opcode === BINARY) {
      this.#lastInput = setTimeout(() => this.#stream(), LAST_INPUT_MS);
    } else {
      this.#stream();
    }
  }

  /** @param {number} taken How many bytes the server has. */
  acknowledge(taken) {
    const more = (taken - this.#offset) >>> 0; // huge for an old stamp
    if (more <= this.#pending.length) this.#forget(more);
  }

  /** Puts on the stream whatever the server may lack. */
  #stream() {
    while (this.#streamed < this.#pending.length) {
      const piece = this.#pending.subarray(this.#streamed, this.#streamed + LONGEST_PIECE);
      const offset = this.#offset + this.#streamed;
      this.#writeStream(concat([bigEndian(offset, 4), bigEndian(piece.length, 2), piece]));
      this.#streamed += piece.length;
    }
  }

  /** @param {number} count */
  #forget(count) {
    this.#pending = this.#pending.subarray(count);
    this.#offset = (this.#offset + count) >>> 0;
    this.#streamed = Math.max(this.#streamed - count, 0);
  }
}

/** @type {(value: number, bytes: number) => Uint8Array} */
function bigEndian(value, bytes) {
  return Uint8Array.from({ length: bytes }, (_, i) => value >>> (8 * (bytes - 1 - i)));
}
