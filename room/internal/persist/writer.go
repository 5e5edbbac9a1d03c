package persist

import (
	"encoding/binary"
	"math"
	"math/bits"
)

// This file writes the simple values that reader.go reads.

// appendLength writes 0 for nil, which a program can tell from empty.
func appendLength(dst []byte, n int, isNil bool) []byte {
	if isNil {
		n = -1
	}
	return binary.AppendUvarint(dst, uint64(n+1))
}

// appendFloat puts the high byte first, so that a round number is short.
func appendFloat(dst []byte, f float64) []byte {
	return binary.AppendUvarint(dst, bits.ReverseBytes64(math.Float64bits(f)))
}

func appendText(dst []byte, s string) []byte {
	return append(binary.AppendUvarint(dst, uint64(len(s))), s...)
}

func appendBool(dst []byte, b bool) []byte {
	if b {
		return append(dst, 1)
	}
	return append(dst, 0)
}
