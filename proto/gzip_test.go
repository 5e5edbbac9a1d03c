package proto_test

import (
	"bytes"
	"compress/gzip"
	"testing"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
)

func TestAGzipMapIsTheLevelsMessage(t *testing.T) {
	is, frame := is.New(t), level.Hall().GzipMessage()
	is.True(proto.IsGzipMap(frame) && !proto.IsGzipMap(nil) && !proto.IsGzipMap(proto.Snapshot{}.Append(nil)))
	m, err := proto.DecodeGzipMap(frame)
	is.NoErr(err)
	is.Equal(m.JSON, level.Hall().Message())
	for end := range frame {
		_, err := proto.DecodeGzipMap(frame[:end])
		is.True(err != nil)
	}
}

func TestAGzipMapUnpacksToNoMoreThanAMapMayBe(t *testing.T) {
	for size, fits := range map[int]bool{level.MaxBytes: true, level.MaxBytes + 1: false} {
		var frame bytes.Buffer
		z := gzip.NewWriter(&frame)
		_, _ = z.Write(make([]byte, size))
		is.New(t).NoErr(z.Close())
		_, err := proto.DecodeGzipMap(frame.Bytes())
		is.New(t).Equal(err == nil, fits)
	}
}

func FuzzGzipMap(f *testing.F) {
	var file bytes.Buffer
	z := gzip.NewWriter(&file)
	_, _ = z.Write([]byte(`{"t":"map"}`))
	_ = z.Close()
	f.Add(file.Bytes())
	f.Fuzz(func(t *testing.T, frame []byte) {
		if m, err := proto.DecodeGzipMap(frame); err == nil {
			is.New(t).True(proto.IsGzipMap(frame) && len(m.JSON) <= 8<<20)
		}
	})
}
