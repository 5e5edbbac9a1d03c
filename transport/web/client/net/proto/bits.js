/** The size of a field that gives the width of others. */
export const WIDTH_BITS = 5;

/** Reads fields of up to 32 bits, high bit first. Past the end it reads zeros. */
export class BitReader {
  #bytes;
  #position = 0;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.#bytes = bytes;
  }

  /** Whether a field has run past the end. */
  get short() {
    return this.#position > 8 * this.#bytes.length;
  }

  /** The bytes that no field has touched. */
  get rest() {
    return this.#bytes.subarray(Math.ceil(this.#position / 8));
  }

  /** @param {number} width */
  read(width) {
    let value = 0;
    for (let left = width; left > 0;) {
      const unread = 8 - (this.#position % 8);
      const taken = Math.min(left, unread);
      const byte = this.#bytes[this.#position >> 3] ?? 0;
      value = value * (1 << taken) + ((byte >> (unread - taken)) & ((1 << taken) - 1));
      this.#position += taken;
      left -= taken;
    }
    return value;
  }

  flag() {
    return this.read(1) === 1;
  }

  /** @param {number} width */
  signed(width) {
    return (this.read(width) << (32 - width)) >> (32 - width);
  }

  float() {
    SCRATCH.setUint32(0, this.read(32));
    return SCRATCH.getFloat32(0);
  }

  double() {
    SCRATCH.setUint32(0, this.read(32));
    SCRATCH.setUint32(4, this.read(32));
    return SCRATCH.getFloat64(0);
  }

  /**
   * Reads signed numbers that share a width, which is the usual one unless they name another.
   * @param {number} usual
   * @param {number} count
   */
  group(usual, count) {
    const width = this.flag() ? this.read(WIDTH_BITS) : usual;
    return Array.from({ length: count }, () => this.signed(width));
  }
}

const SCRATCH = new DataView(new ArrayBuffer(8));

/** @param {Uint8Array[]} parts */
export function concat(parts) {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}
