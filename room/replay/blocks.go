package replay

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
)

// This file finds a recording's blocks by their lengths, without inflating them.

// A span is where a block lies in its file, with its head.
type span struct{ start, end int64 }

// findBlocks returns the blocks up to the first that is cut short or has a bad length.
func findBlocks(file io.ReaderAt, size int64) (blocks []span, err error) {
	r, err := NewReader(io.NewSectionReader(file, 0, size))
	if err != nil {
		return nil, err
	}
	var head [blockHead]byte
	for start := r.nextAt; start+blockHead < size; {
		if _, err := file.ReadAt(head[:], start); err != nil {
			return nil, readError(err)
		}
		length := binary.BigEndian.Uint32(head[:])
		end := start + blockHead + int64(length)
		if length != ^binary.BigEndian.Uint32(head[4:]) || end > size {
			break
		}
		blocks, start = append(blocks, span{start, end}), end
	}
	return blocks, nil
}

// readBlocks reads some of a file's blocks as if they were all of it, and gives their
// frames to take, unless that is nil. The reader's err says what ended them.
func readBlocks(file io.ReaderAt, blocks []span, take func(Frame)) *Reader {
	parts := make([]io.Reader, len(blocks))
	for i, b := range blocks {
		parts[i] = io.NewSectionReader(file, b.start, b.end-b.start)
	}
	r := &Reader{r: io.MultiReader(parts...)}
	for f, err := r.Next(); err == nil; f, err = r.Next() {
		if take != nil {
			take(f)
		}
	}
	return r
}

// Repair finishes a recording whose writer has died. It drops any incomplete last block and appends the end record.
// A complete file is left unchanged. Repair returns [ErrCut] if the file has nothing to play.
func Repair(file *os.File) error {
	info, err := file.Stat()
	if err != nil {
		return fmt.Errorf("replay: %w", err)
	}
	blocks, err := findBlocks(file, info.Size())
	if err != nil {
		return err
	}
	for last := len(blocks) - 1; last >= 0; last-- {
		switch err := readBlocks(file, blocks[last:last+1], nil).err; {
		case errors.Is(err, io.EOF):
			return nil
		case errors.Is(err, ErrCut):
			return endAt(file, blocks[last].end)
		case !errors.Is(err, ErrDamaged): // A power cut may leave a block's length without its bytes.
			return err
		}
	}
	return ErrCut
}

func endAt(file *os.File, offset int64) error {
	err := file.Truncate(offset)
	if err == nil {
		_, err = file.WriteAt(seal(appendRecord(nil, endKind)), offset)
	}
	if err != nil {
		return fmt.Errorf("replay: %w", err)
	}
	return nil
}
