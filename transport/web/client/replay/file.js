// Reads a recording: the twin of Go's room/replay/reader.go, whose package comment has the format.

import { inflate } from '../net/proto/gzip.js';
import { TICK_MS, wrap } from '../net/proto/proto.js';

/**
 * One frame that the room sent. ms is the time of a snapshot, and for text that of the next snapshot.
 * Text with a topic stands until the next with that topic; a roster and a map have one each.
 * @typedef {{ms: number, isSnapshot: boolean, topic: string, frame: Uint8Array}} Entry
 */

/**
 * The entries end with a snapshot. fault says why the file ended early, or is "".
 * @typedef {{entries: Entry[], duration: number, fault: string}} Recording
 */

const MAGIC = 'tinyfps replay\n';
const VERSION = 1;
const BLOCK_HEAD = 8;
const MAX_BLOCK = 32 << 20;
// All of it is held in memory, so a small file must not inflate without end.
const MOST_BYTES = 512 << 20;
const MOST_ENTRIES = 2e6;

// The kinds of record.
const SNAPSHOT_KIND = 1;
const EVENT_KIND = 2;
const STATE_KIND = 3;
const ROSTER_KIND = 4;
const MAP_KIND = 5;
const END_KIND = 6;

/** No game's type starts with "_", so these clash with no topic. */
const TOPICS = new Map([
  [EVENT_KIND, ''],
  [ROSTER_KIND, '_roster'],
  [MAP_KIND, '_map'],
]);

const CUT = 'The recording was cut short.';
const TOO_LONG = 'The recording is too long to load completely.';

export const utf8 = new TextDecoder();

/**
 * Reads as much as is good, and throws if that is nothing.
 * @param {Uint8Array<ArrayBuffer>} file
 * @returns {Promise<Recording>}
 */
export async function readRecording(file) {
  checkHead(file);
  const reader = new Reader();
  const fault = await reader.readBlocks(file);
  const entries = reader.entries.slice(0, reader.timed);
  if (entries.length === 0) throw new Error(`${fault} It has nothing to play.`.trim());
  return { entries, duration: entries[entries.length - 1].ms, fault };
}

/** @param {Uint8Array} file */
function checkHead(file) {
  if (!MAGIC.startsWith(utf8.decode(file.subarray(0, MAGIC.length)))) {
    throw new Error('This file is not a tinyfps replay.');
  }
  const version = file[MAGIC.length] ?? VERSION;
  if (version !== VERSION) {
    throw new Error(
      `This replay has format version ${version}, and this page plays only version ${VERSION}.`,
    );
  }
}

class Reader {
  /** @type {Entry[]} */
  entries = [];
  /** How many of them have their time, which is all up to the latest snapshot. */
  timed = 0;

  /** @type {number | undefined} */
  #wireTick;
  #ticks = 0;
  #bytes = 0;

  /**
   * Returns why it stopped short, or "".
   * @param {Uint8Array<ArrayBuffer>} file
   */
  async readBlocks(file) {
    const fields = new DataView(file.buffer, file.byteOffset, file.length);
    for (let at = MAGIC.length + 1; at + BLOCK_HEAD <= file.length;) {
      const damaged = `The file is damaged in the block at byte ${at}.`;
      const length = fields.getUint32(at);
      const check = fields.getUint32(at + 4);
      if (length === 0 && check === 0) break; // zeros, where a crash lost data
      if (length !== ~check >>> 0 || length > MAX_BLOCK) return damaged;
      const start = at + BLOCK_HEAD;
      at = start + length;
      if (at > file.length) break;
      try {
        const block = await inflate(file.subarray(start, at), 'deflate', MAX_BLOCK);
        if (this.#readRecords(block)) return '';
      } catch {
        return damaged;
      }
      if (this.#bytes > MOST_BYTES || this.entries.length > MOST_ENTRIES) return TOO_LONG;
    }
    return CUT;
  }

  /**
   * Returns whether the last of them is the recording's end.
   * @param {Uint8Array} block
   */
  #readRecords(block) {
    this.#bytes += block.length;
    for (let rest = block; rest.length > 0 && this.entries.length <= MOST_ENTRIES;) {
      const kind = rest[0];
      const [body, after] = cutField(rest.subarray(1));
      rest = after;
      if (kind === END_KIND) return true;
      if (kind === SNAPSHOT_KIND) this.#addSnapshot(body);
      else this.#addText(kind, body);
    }
    return false;
  }

  /** @param {Uint8Array} frame */
  #addSnapshot(frame) {
    if (frame.length < 3) throw new RangeError('a snapshot has no tick');
    const tick = (frame[1] << 8) | frame[2];
    this.#ticks += wrap(tick - (this.#wireTick ?? tick));
    this.#wireTick = tick;
    this.entries.push({ ms: 0, isSnapshot: true, topic: '', frame });
    for (; this.timed < this.entries.length; this.timed++) {
      this.entries[this.timed].ms = this.#ticks * TICK_MS;
    }
  }

  /**
   * Skips the kinds that it does not know, which are the format's room to grow.
   * @type {(kind: number, body: Uint8Array) => void}
   */
  #addText(kind, body) {
    const [name, frame] = kind === STATE_KIND ? cutField(body) : [null, body];
    const topic = name ? utf8.decode(name) : TOPICS.get(kind);
    if (topic !== undefined) this.entries.push({ ms: 0, isSnapshot: false, topic, frame });
  }
}

/**
 * Splits off a field that starts with its length: seven bits a byte, the lowest first.
 * @param {Uint8Array} bytes
 */
function cutField(bytes) {
  let length = 0;
  for (let i = 0; i < Math.min(bytes.length, 5); i++) {
    length += (bytes[i] & 0x7f) * 128 ** i;
    if (bytes[i] >= 0x80) continue;
    const end = i + 1 + length;
    if (end <= bytes.length) return [bytes.subarray(i + 1, end), bytes.subarray(end)];
    break;
  }
  throw new RangeError('a block ends in the middle of a record');
}
