package level

import (
	"bytes"
	"compress/gzip"
	"slices"
)

// compress returns a gzip file of the message.
func compress(message []byte) []byte {
	var file bytes.Buffer
	z := gzip.NewWriter(&file)
	_, _ = z.Write(message) // A buffer cannot fail.
	_ = z.Close()
	// A copy drops the buffer's spare room, which two callers who append would share.
	return slices.Clip(bytes.Clone(file.Bytes()))
}
