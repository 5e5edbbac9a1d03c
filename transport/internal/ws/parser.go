package ws

import (
	"encoding/binary"
	"iter"
	"log/slog"
	"runtime/debug"
	"unicode/utf8"

	"github.com/lxzan/gws"
	"github.com/tinyfps/tinyfps/proto"
)

// Parsers creates the parsers of one hub.
type Parsers struct {
	upgrader *gws.Upgrader
	log      *slog.Logger
}

// NewParsers returns Parsers that accept messages of up to messageBytes, and log panics to log.
func NewParsers(messageBytes int, log *slog.Logger) Parsers {
	return Parsers{newUpgrader(messageBytes), log}
}

// A Parser parses the bytes that a client sends. gws expects to block in Read, so its read loop runs as a
// coroutine that is resumed with bytes and yields each message. Between messages, a Parser holds no state of
// the stream.
type Parser struct {
	pipe   pipe
	resume func() (event, bool)
	stop   func()
}

// New starts a parser, which must be stopped or fed to the end of a stream.
func (ps Parsers) New() *Parser {
	p := new(Parser)
	p.resume, p.stop = iter.Pull(func(yield func(event) bool) {
		// gws panics on a length with the top bit set. A server refuses that first,
		// but no other such fault should cost more than one connection either.
		defer func() {
			if v := recover(); v != nil {
				ps.log.Error("a panic in the frame parser closed a connection", "panic", v, "stack", string(debug.Stack()))
			}
		}()
		if conn, err := p.pipe.upgrade(ps.upgrader, "any"); err == nil {
			p.pipe.output, p.pipe.yield = nil, yield
			conn.ReadLoop()
		}
	})
	return p
}

// Feed parses the next bytes of a stream, and passes each message, ping and pong to handle, which must not
// keep the payload. Feed reports whether a close frame or a protocol error has ended the stream. The parser
// cannot be used after that.
func (p *Parser) Feed(b []byte, handle func(Opcode, []byte)) (reason proto.Reason, ended bool) {
	p.pipe.input = b
	for {
		e, ok := p.resume()
		if !ok {
			return p.reason(), true
		}
		if e.opcode == Continuation {
			return reason, false
		}
		handle(e.opcode, e.payload)
	}
}

// Stop ends the parser's coroutine.
func (p *Parser) Stop() { p.stop() }

// badGateway is a registered close code that gws takes for a fault.
const badGateway = 1014

// reason says why gws's loop ended. A client's own close text is never kept.
func (p *Parser) reason() proto.Reason {
	if bye := p.pipe.goodbye; bye != nil && bye.Code == badGateway && utf8.Valid(bye.Reason) {
		return proto.Normal
	}
	if bye := p.pipe.goodbye; bye != nil && bye.Code == proto.GoingAway.Code && utf8.Valid(bye.Reason) {
		return proto.Away // A browser may close a page's socket before the page can.
	}
	if answer := p.pipe.output; len(answer) >= 4 {
		code := binary.BigEndian.Uint16(answer[2:])
		for _, r := range [...]proto.Reason{proto.Malformed, proto.BadText, proto.TooBig, proto.Reconnect, proto.Away} {
			if r.Code == code {
				return r
			}
		}
	}
	if p.pipe.goodbye != nil {
		return proto.Normal
	}
	return proto.Malformed
}
