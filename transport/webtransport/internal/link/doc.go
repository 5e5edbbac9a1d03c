// Package link carries one WebSocket over a stream and datagrams, so that a lost packet delays
// neither inputs nor snapshots. Each end turns a session into a [net.Conn] that behaves like TCP,
// except that snapshots may be lost, and may be reordered with a game's messages. The package does
// not depend on QUIC. Its JavaScript twin is transport/web/client/net/webtransport.
//
// The rest of this comment specifies the wire format. Numbers are big-endian, and all counters wrap.
//
// # Connecting
//
//  1. The client sends GET to the room's path with the query "_webtransport". The response is the
//     offer, {"host":"…","port":8787,"hash":"…"}. Without "port", the server offers no WebTransport.
//     Without "host", the host name is that of the room's URL. "hash" is the base64 SHA-256 of a
//     certificate that the client would not otherwise trust.
//  2. The client opens a QUIC connection to that address, a session at "/?_webtransport", and one
//     bidirectional stream.
//  3. Meanwhile the client opens a WebSocket at the room's URL, with "_webtransport" as the last part
//     of the query. The only message is the offer again, with a "pass" of 16 bytes in base64. The pass
//     works once, within 10 s. If a load balancer led to a different listener, the client repeats
//     step 2 there. The client closes the WebSocket, or the server does so after a second.
//  4. The client writes the pass on the stream, and then the 16 bytes of a WebSocket key. The server
//     runs its handler for the request of step 3.
//  5. The server writes the HTTP/1.1 response on the stream. After status 101, frames follow.
//
// # Layout
//
//	client's datagram   offset u32, bytes
//	client's stream     any number of: offset u32, length u16, bytes
//	server's datagram   number u16 (from 1), fences u16, taken u32, one snapshot without a frame header
//	server's stream     WebSocket frames; bit 0x40 of a message's first byte marks a fence
//
// A piece is an offset and its bytes. A stamp is the first three fields of the server's datagram.
//
// # From the client
//
// The client's masked frames form one sequence of bytes, and an offset counts from the start of that
// sequence. The field taken acknowledges how many of those bytes the server has. Each datagram repeats
// all unacknowledged bytes, up to 1,000. The server accepts each byte once and in order, from whichever
// piece brings it first, so a message such as a shot keeps its position among the inputs.
//
// Any frame but an input also goes on the stream, after the unacknowledged inputs before it. So does an
// input that no other frame follows within 100 ms, and everything that exceeds the 1,000 bytes.
//
// Repeats are rate limited. Each piece that completes a frame or a header allows one piece that only
// repeats. Further repeats count against the hub's limit on frames, and a large piece counts once more for
// every 1,150 bytes that it repeats.
//
// Each input has a datagram of its own. Two in one would save the server little, because quic-go
// acknowledges datagrams in separate packets either way.
//
// A page that is closing may give its close code as the session's error code instead of in a frame.
//
// # From the server
//
// A fence is a message that must stay in order with snapshots. Every message is a fence, such as a
// roster, a respawn or a map, except a game's own messages and "_entity". The field fences counts the
// fences sent before the snapshot. The client holds a snapshot until it has received that many fences.
// It drops a snapshot that arrives after the next fence, or after a datagram with a higher number. So a
// lost fence delays snapshots until the fence is retransmitted.
//
// A snapshot of more than 1,142 bytes goes on the stream as a fence, after a datagram that has only a
// stamp. That size is about 100 visible players, or 48 in the stock protocol. Packet loss stalls such a
// room as it would on TCP.
package link
