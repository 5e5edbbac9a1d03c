package transport

import (
	"bytes"
	"errors"
	"testing"
	"time"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/room"
)

// FuzzEnvelope checks that any bytes either are reported as damaged, or decode to a room that encodes and decodes alike.
func FuzzEnvelope(f *testing.F) {
	f.Add(savedRoom{public: true, played: time.UnixMilli(1e12), checkpoint: []byte("state")}.encode())
	f.Add(savedRoom{}.encode())
	f.Add([]byte(savedMagic))
	f.Fuzz(func(t *testing.T, data []byte) {
		is := is.New(t)
		saved, err := decodeSaved(data)
		if err != nil {
			is.True(saved == nil && errors.Is(err, room.ErrDamaged))
			return
		}
		again, err := decodeSaved(saved.encode())
		is.NoErr(err)
		is.True(again.public == saved.public && again.played.Equal(saved.played) && bytes.Equal(again.checkpoint, data[savedHeader:]))
	})
}
