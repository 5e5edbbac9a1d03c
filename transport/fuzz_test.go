package transport_test

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
	"github.com/tinyfps/tinyfps/transport"
)

// A scripted connection reads a script in pieces, and keeps what is written.
type scripted struct {
	net.Conn
	*httptest.ResponseRecorder
	script []byte
	piece  int
	output lockedBuffer
	read   chan struct{} // closed when the hub has had enough, or all
}

func (s *scripted) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	return s, bufio.NewReadWriter(bufio.NewReader(s), nil), nil
}

func (s *scripted) Read(b []byte) (int, error) {
	n := copy(b[:min(len(b), s.piece)], s.script)
	if s.script = s.script[n:]; n == 0 {
		return 0, io.EOF
	}
	return n, nil
}

func (s *scripted) Write(b []byte) (int, error) { return s.output.Write(b) }

func (s *scripted) Close() error {
	select {
	case s.read <- struct{}{}:
	default:
	}
	return nil
}

// FuzzRawBytes sends anything at all after the handshake. The host must answer
// in well-formed frames, cost the room's other player nothing, and clean up.
func FuzzRawBytes(f *testing.F) {
	join := textFrame(proto.Join{Name: "Ann", Version: proto.Version})
	f.Add(slices.Concat(join, inputFrame(1), frame(fin|opText, []byte(`{"t":"say"}`)), frame(fin|opClose, proto.Normal.Append(nil))), uint8(3))
	f.Add(slices.Concat(textFrame(proto.Join{Watch: true}), frame(opText, nil), frame(fin|opPing, []byte("x")), frame(fin|opMore, nil), join), uint8(0))
	f.Add([]byte{fin | opBinary, 0xff, 0x80, 0, 0, 0, 0, 0, 0, 1, 1, 2, 3, 4}, uint8(255))
	f.Fuzz(func(t *testing.T, script []byte, piece uint8) {
		is := is.New(t)
		var clock roomtest.Clock
		var honest *roomtest.Conn
		cfg := withRoom(room.Config{Hooks: room.Hooks{
			Join: func(w *room.World, _ *room.Player) error {
				if honest == nil {
					honest = roomtest.Join(w.Room(), "honest")
				}
				return nil
			},
			Message: func(w *room.World, _ *room.Player, m proto.Message) { w.Broadcast(m.Type, nil) },
		}})
		cfg.Every, cfg.Logger = clock.Every, slog.New(slog.DiscardHandler)
		hub, err := transport.NewHub(cfg)
		is.NoErr(err)
		request, err := http.ReadRequest(bufio.NewReader(bytes.NewReader(handshake("host", "/r"))))
		is.NoErr(err)
		conn := &scripted{ResponseRecorder: httptest.NewRecorder(), script: script, piece: 1 + int(piece), read: make(chan struct{}, 1)}
		hub.ServeHTTP(conn, request)
		<-conn.read
		is.NoErr(hub.Shutdown(context.Background()))
		if honest != nil {
			is.Equal(honest.Err(), proto.GoingAway)
		}

		_, frames, _ := bytes.Cut([]byte(conn.output.String()), []byte("\r\n\r\n"))
		var got inbox
		var message []byte
		for in := bytes.NewReader(frames); in.Len() > 0; {
			first, payload, err := readFrame(in)
			is.NoErr(err)
			_, err = got.take(first, payload, &message)
			is.NoErr(err)
		}
		is.True(got.close != nil)
	})
}
