// Fields that start on whole bytes: the twin of Go's proto/bytes.go.

import { BitReader } from './bits.js';

/** Past the end it reads zeros, and is then short. */
export class ByteReader extends BitReader {
  /** @param {ArrayLike<number>} bytes */
  constructor(bytes) {
    super(Uint8Array.from(bytes));
  }

  get done() {
    return this.rest.length === 0;
  }

  /** A varint. One past 2 ** 53 is rounded. */
  unsigned() {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = this.read(8);
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }

  /** A varint whose lowest bit is its sign. */
  zigzag() {
    const value = this.unsigned();
    return value % 2 ? -(value + 1) / 2 : value / 2;
  }

  /** @param {number} count */
  take(count) {
    const taken = this.rest.subarray(0, count);
    this.read(8 * Math.min(count, taken.length + 1));
    return taken;
  }
}
