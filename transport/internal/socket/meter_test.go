package socket

import (
	"log/slog"
	"slices"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/transport/internal/gate"
	"github.com/tinyfps/tinyfps/transport/internal/ws"
)

// FuzzParserHandover checks what lets sockets share a parser: whenever the meter
// says that a stream is between messages, gws takes another client's message
// as if it were its first.
func FuzzParserHandover(f *testing.F) {
	f.Add([]byte("\x01\x81\x00\x00\x00\x00a\x89\x80\x00\x00\x00\x00\x80\xfe\x00\x01\x00\x00\x00\x00b"), uint8(0))
	f.Add([]byte("\x82\xff\x00\x00\x00\x00\x00\x00\x00\x01\x01\x02\x03\x04a\x02\x80\x00\x00\x00\x00"), uint8(2))
	limits, err := gate.Limits{}.WithDefaults()
	is.New(f).NoErr(err)
	parsers := ws.NewParsers(limits.MessageBytes, slog.Default())
	f.Fuzz(func(t *testing.T, stream []byte, piece uint8) {
		is := is.New(t)
		m, p := newMeter(&limits), parsers.New()
		defer p.Stop()
		for b := range slices.Chunk(stream, 1+int(piece)) {
			if _, refusal := m.scan(b); refusal != nil {
				return
			}
			if _, ended := p.Feed(b, func(ws.Opcode, []byte) {}); ended {
				return
			}
			if m.stream.BetweenMessages() {
				var got []string
				_, ended := p.Feed([]byte("\x81\x82\x00\x00\x00\x00ok"), func(_ ws.Opcode, b []byte) { got = append(got, string(b)) })
				is.True(!ended && slices.Equal(got, []string{"ok"}))
			}
		}
	})
}
