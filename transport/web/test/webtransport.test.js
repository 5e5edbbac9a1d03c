import assert from 'node:assert/strict';
import test from 'node:test';
import { Downlink } from '../client/net/webtransport/downlink.js';
import { BINARY, makeFrame, TEXT } from '../client/net/webtransport/frame.js';
import { Uplink } from '../client/net/webtransport/uplink.js';

const ACCEPTED = 'HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\n\r\n';
const FENCED_TEXT = 0xc1;
const FENCED_BINARY = 0xc2;

/** A downlink, and all that it has told its listener. A snapshot is told as its first byte. */
function downlink(answer = ACCEPTED) {
  const heard = [];
  const link = new Downlink({
    opened: () => {},
    message: (data) => heard.push(typeof data === 'string' ? data : new Uint8Array(data)[0]),
    ping: (payload) => heard.push(['ping', ...payload]),
    taken: (bytes) => (link.taken = bytes),
    closed: (code, reason) => heard.push([code, reason]),
  });
  link.takeStream(Buffer.from(answer));
  return { link, heard };
}

function frame(first, payload) {
  const { length } = (payload = Buffer.from(payload));
  const size = Buffer.of(127, 0, 0, 0, 0, 0, length >> 16, length >> 8, length);
  const short = length < 126 ? Buffer.of(length) : Buffer.of(126, length >> 8, length);
  return Buffer.concat([Buffer.of(first), length > 0xffff ? size : short, payload]);
}

const datagram = (number, fences, ...snapshot) =>
  Uint8Array.of(number >> 8, number, fences >> 8, fences, 0, 0, 1, 2, ...snapshot);

test('a snapshot waits for the fence before it, and is dropped once the next has come', () => {
  const { link, heard } = downlink();
  link.takeDatagram(datagram(1, 1, 11));
  assert.deepEqual(heard, []);
  link.takeStream(frame(FENCED_TEXT, 'roster'));
  link.takeDatagram(datagram(3, 1, 13));
  link.takeDatagram(datagram(2, 1, 12));
  link.takeStream(Buffer.concat([frame(0x81, 'hit'), frame(FENCED_TEXT, 'respawn')]));
  link.takeDatagram(datagram(4, 1, 14));
  link.takeDatagram(datagram(5, 2, 15));
  assert.deepEqual(heard, ['roster', 11, 13, 'hit', 'respawn', 15]);
});

test('numbers and fences wrap', () => {
  const { link, heard } = downlink();
  for (let i = 1; i <= 0x10010; i++) {
    link.takeDatagram(datagram(i, i, 1));
    link.takeStream(frame(FENCED_TEXT, ''));
  }
  assert.equal(heard.filter((data) => data === 1).length, 0x10010);
});

test('a stamp alone acknowledges, and its snapshot comes on the stream', () => {
  const { link, heard } = downlink();
  link.takeDatagram(datagram(1, 0));
  link.takeStream(frame(FENCED_BINARY, Buffer.alloc(3000, 7)));
  assert.deepEqual([link.taken, heard], [258, [7]]);
});

test('the stream may be cut anywhere, and a message into fragments', () => {
  const map = 'é'.repeat(40000);
  const bytes = Buffer.concat([
    Buffer.from(ACCEPTED),
    frame(0x41, Buffer.from(map).subarray(0, 70001)),
    frame(0x89, [5]),
    frame(0x80, Buffer.from(map).subarray(70001)),
    frame(0x88, [0x10, 0x05, ...Buffer.from('kicked')]),
  ]);
  for (const size of [7, 1200, bytes.length]) {
    const { link, heard } = downlink('');
    link.takeDatagram(datagram(1, 1, 11));
    for (let at = 0; at < bytes.length; at += size) link.takeStream(bytes.subarray(at, at + size));
    assert.deepEqual(heard, [['ping', 5], map, 11, [4101, 'kicked']]);
  }
});

test('a refusal by middleware is told as a hub tells its own', () => {
  const head = 'Content-Type: text/plain\r\nContent-Length: 5\r\n\r\n';
  for (const [answer, status, text, code] of [
    [`HTTP/1.1 401 Unauthorized\r\n${head}who?\n`, 401, 'who?', 1008],
    ['HTTP/1.1 503 Service Unavailable\r\n\r\n<html>', 503, 'Service Unavailable', 1013],
  ]) {
    const { link, heard } = downlink(answer);
    link.takeEnd();
    assert.deepEqual(heard, [JSON.stringify({ t: '_refused', status, text }), [code, text]]);
  }
});

test('the host gets each byte once and in order, whatever datagrams are lost', (t) => {
  t.mock.timers.enable({ apis: ['setTimeout'] });
  for (const lost of [() => false, (i) => i % 3 === 0, (i) => i % 150 < 100, () => true]) {
    let got = Buffer.of();
    let step = 0;
    function take(piece, headBytes) {
      const known = got.length - Buffer.from(piece).readUInt32BE();
      if (known >= 0) got = Buffer.concat([got, piece.subarray(headBytes + known)]);
    }
    const link = new Uplink(
      (piece) => take(piece, 6),
      (piece) => {
        assert.ok(piece.length < 1100);
        if (!lost(step)) take(piece, 4);
      },
    );
    const sent = [];
    for (; step < 400; step++) {
      const shot = step % 97 === 0;
      const message = [shot ? TEXT : BINARY, Buffer.alloc(shot ? step * 200 : 8, step)];
      sent.push(makeFrame(...message));
      link.send(...message);
      if (!lost(step)) {
        assert.equal(got.length, Buffer.concat(sent).length, 'a loss holds up nothing after it');
      }
      if (step % 5 === 0) link.acknowledge(got.length);
    }
    t.mock.timers.tick(100);
    assert.ok(got.equals(Buffer.concat(sent)));
  }
});
