package transport

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"time"

	"github.com/tinyfps/tinyfps/room"
)

// A savedRoom is what a hub gives its store. It is stored as savedMagic, a byte that is 1 for a public room,
// the time in Unix milliseconds, the CRC-32 of all those, and the checkpoint. Numbers are big-endian.
type savedRoom struct {
	public     bool
	played     time.Time // when the room last ran
	checkpoint []byte    // It has a checksum of its own.
}

const (
	savedMagic  = "tinyfps hub 1\n"
	savedHeader = len(savedMagic) + 1 + 8 + crc32.Size
)

func (s savedRoom) encode() []byte {
	data := append(make([]byte, 0, savedHeader+len(s.checkpoint)), savedMagic+"\x00"...)
	if s.public {
		data[len(savedMagic)] = 1
	}
	data = binary.BigEndian.AppendUint64(data, uint64(s.played.UnixMilli()))
	data = binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
	return append(data, s.checkpoint...)
}

func decodeSaved(data []byte) (*savedRoom, error) {
	const sumAt = savedHeader - crc32.Size
	if len(data) < savedHeader || !bytes.HasPrefix(data, []byte(savedMagic)) ||
		crc32.ChecksumIEEE(data[:sumAt]) != binary.BigEndian.Uint32(data[sumAt:]) {
		return nil, fmt.Errorf("%w, or is from a later build: its header is wrong", room.ErrDamaged)
	}
	fields := data[len(savedMagic):]
	played := time.UnixMilli(int64(binary.BigEndian.Uint64(fields[1:])))
	return &savedRoom{public: fields[0] == 1, played: played, checkpoint: data[savedHeader:]}, nil
}
