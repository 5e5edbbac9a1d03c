// The binary frame in which a map comes: a gzip file of its text frame.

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
  const file = new Blob([frame.slice()]).stream();
  const reader = file.pipeThrough(new DecompressionStream('gzip')).getReader();
  const utf8 = new TextDecoder();
  let text = '';
  let bytes = 0;
  for (;;) {
    const { done, value } = await reader.read();
    if (done) return text + utf8.decode();
    bytes += value.length;
    if (bytes > MAX_MAP_BYTES) {
      await reader.cancel();
      throw new RangeError('a map unpacks to more than 8 MiB');
    }
    text += utf8.decode(value, { stream: true });
  }
}
