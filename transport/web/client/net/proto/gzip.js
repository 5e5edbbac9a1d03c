// The binary frame in which a map comes: a gzip file of its text frame.

import { concat } from './bits.js';

/** The first byte of every gzip file, which serves as the frame's type. */
const GZIP_TYPE = 0x1f;
export const MAX_MAP_BYTES = 8 << 20;

/** @param {Uint8Array} frame */
export function isGzipMap(frame) {
  return frame[0] === GZIP_TYPE;
}

/**
 * Gives the map's text frame. It rejects a damaged file, and unpacks no more than a map may be.
 * @param {Uint8Array} frame
 * @returns {Promise<string>}
 */
export async function decodeGzipMap(frame) {
  return new TextDecoder().decode(await inflate(frame.slice(), 'gzip', MAX_MAP_BYTES));
}

/**
 * Rejects if the checksum is wrong, or as soon as it has unpacked too much.
 * @type {(packed: BufferSource, format: CompressionFormat, mostBytes: number) => Promise<Uint8Array>}
 */
export async function inflate(packed, format, mostBytes) {
  const source = new ReadableStream({
    start(stream) {
      stream.enqueue(packed);
      stream.close();
    },
  });
  const reader = source.pipeThrough(new DecompressionStream(format)).getReader();
  const pieces = [];
  let length = 0;
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    pieces.push(read.value);
    length += read.value.length;
    if (length > mostBytes) {
      await reader.cancel();
      throw new RangeError(`it unpacks to more than ${mostBytes} bytes`);
    }
  }
  return concat(pieces);
}
