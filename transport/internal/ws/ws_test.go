package ws

import (
	"bytes"
	"log/slog"
	"slices"
	"strings"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/proto"
)

// On a socket, the meter refuses these bytes before gws sees them.
func TestAPanicInGWSEndsOnlyItsParserAndIsLogged(t *testing.T) {
	is := is.New(t)
	var log bytes.Buffer
	p := NewParsers(4096, slog.New(slog.NewTextHandler(&log, nil))).New()
	reason, ended := p.Feed([]byte{0x82, 0xff, 0x80, 0, 0, 0, 0, 0, 0, 1, 1, 2, 3, 4}, nil)
	is.True(ended && reason == proto.Malformed)
	is.True(strings.Contains(log.String(), "runtime error") && strings.Contains(log.String(), "ReadLoop"))
}

func TestFramesOfEverySizeAreScannedAndParsedInAnyPieces(t *testing.T) {
	is := is.New(t)
	sizes := []int{0, 125, 126, 65535, 65536}
	var stream []byte
	for _, size := range sizes {
		stream = AppendMasked(stream, Binary, bytes.Repeat([]byte{7}, size))
	}
	stream = AppendMasked(stream, Close, proto.Normal.Append(nil))
	for _, piece := range []int{3, 1000, len(stream)} {
		var s Scanner
		var scanned, parsed []int
		var reason proto.Reason
		p := NewParsers(1<<20, slog.Default()).New()
		for b := range slices.Chunk(stream, piece) {
			is.True(!s.Closed())
			reason, _ = p.Feed(b, func(_ Opcode, payload []byte) { parsed = append(parsed, bytes.Count(payload, []byte{7})) })
			for len(b) > 0 {
				n, h, found := s.Next(b)
				if b = b[n:]; found && h.Opcode == Binary {
					scanned = append(scanned, int(h.Length))
				}
			}
		}
		is.Equal(scanned, sizes)
		is.Equal(parsed, sizes)
		is.True(s.Closed() && s.BetweenMessages() && reason == proto.Normal)
	}
}
