package folder

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"strings"
)

const roomSuffix = ".room"

// A key stands for a room's name, which a client has chosen. It makes a file name that is safe on any system, and
// that does not give away the name of a private room.
type key [16]byte

func keyOf(name string) key {
	digest := sha256.Sum256([]byte(name))
	return key(digest[:])
}

// keyOfFile reports false for a file that is not a room's.
func keyOfFile(file string) (key, bool) {
	digits, _ := strings.CutSuffix(file, roomSuffix)
	k, err := hex.DecodeString(digits)
	if err != nil || len(k) != len(key{}) {
		return key{}, false
	}
	return key(k), key(k).file() == file
}

func (k key) String() string { return hex.EncodeToString(k[:]) }

func (k key) file() string { return k.String() + roomSuffix }

// offset is that of the room's byte in the lock file.
func (k key) offset() int64 { return int64(binary.BigEndian.Uint64(k[:]) >> 2) }
