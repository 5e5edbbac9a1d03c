package room

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"hash/crc32"
	"runtime"
	"slices"
	"sync"
	"weak"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/room/internal/persist"
)

// This file is the outside of a saved room: its version, its maps and its checksum.

const (
	checkpointMagic   = "tinyfps room\n"
	checkpointVersion = 1
)

// ErrDamaged is wrapped by the error of [Restore] if the data is corrupt, or is in a later format.
var ErrDamaged = persist.ErrDamaged

// A Checkpoint is the saved state of a room at one moment. It is immutable, and safe for concurrent use.
type Checkpoint struct {
	state  []byte
	levels []*level.Level // The room was on the first.
}

// Encode returns the checkpoint as bytes for [Restore], and the maps that the bytes refer to, by id. An id
// is a digest of the map's content, so store each map once, as its [level.Level.Message]. The first call
// for a large map takes some milliseconds.
//
// The bytes are "tinyfps room" and a line feed; the format version as one byte; a varint count and the
// SHA-256 digest of each map, starting with the current map; the state, in the format of package
// room/internal/persist; and the big-endian CRC-32 of all preceding bytes.
func (c *Checkpoint) Encode() (data []byte, maps map[string]*level.Level) {
	data = binary.AppendUvarint(append([]byte(checkpointMagic), checkpointVersion), uint64(len(c.levels)))
	maps = map[string]*level.Level{}
	for _, l := range c.levels {
		digest := digestOf(l)
		data, maps[mapID(l)] = append(data, digest[:]...), l
	}
	data = append(data, c.state...)
	return binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data)), maps
}

func openCheckpoint(data []byte) (mapIDs []string, state []byte, err error) {
	rest, ours := bytes.CutPrefix(data, []byte(checkpointMagic))
	end := len(data) - crc32.Size
	switch {
	case !ours || len(rest) <= crc32.Size:
		return nil, nil, fmt.Errorf("room: %w: it is not a saved room", ErrDamaged)
	case rest[0] != checkpointVersion:
		return nil, nil, fmt.Errorf("room: %w, or is from a later build: its format is version %d, and this build reads version %d", ErrDamaged, rest[0], checkpointVersion)
	case crc32.ChecksumIEEE(data[:end]) != binary.BigEndian.Uint32(data[end:]):
		return nil, nil, fmt.Errorf("room: %w: its checksum is wrong", ErrDamaged)
	}
	rest = rest[1 : len(rest)-crc32.Size]
	count, size := binary.Uvarint(rest)
	if size <= 0 || count == 0 || count > uint64((len(rest)-size)/sha256.Size) {
		return nil, nil, fmt.Errorf("room: %w: its list of maps is invalid", ErrDamaged)
	}
	digests := rest[size:][:count*sha256.Size]
	for digest := range slices.Chunk(digests, sha256.Size) {
		mapIDs = append(mapIDs, hex.EncodeToString(digest))
	}
	return mapIDs, rest[size+len(digests):], nil
}

// digests has that of each map in use, by a weak pointer to its message, which all its views share.
var digests sync.Map

func digestOf(l *level.Level) [sha256.Size]byte {
	first := &l.Message()[0]
	key := weak.Make(first)
	if known, ok := digests.Load(key); ok {
		return known.([sha256.Size]byte)
	}
	digest := sha256.Sum256(l.Message())
	if _, known := digests.LoadOrStore(key, digest); !known {
		runtime.AddCleanup(first, func(key weak.Pointer[byte]) { digests.Delete(key) }, key)
	}
	return digest
}

func mapID(l *level.Level) string {
	digest := digestOf(l)
	return hex.EncodeToString(digest[:])
}

// sameMap is quick for two views of one map, whose messages are the same memory.
func sameMap(a, b *level.Level) bool { return bytes.Equal(a.Message(), b.Message()) }
