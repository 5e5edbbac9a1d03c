package replay

import (
	"bytes"
	"encoding/json"
	"io"
	"slices"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
)

const (
	maxNames = 8

	// Of a file with no summary, the first blocks are read, which have most of the joins, and
	// then one in sampleStride. That is often enough to count ticks that wrap in 16 bits.
	firstSamples = 16
	sampleStride = 64
)

// A Summary is what a list says of a recording.
type Summary struct {
	// Seconds is its length.
	Seconds int `json:"seconds"`
	// Map is "Hall" if it ends on that. No other map has a name, so games put theirs in the label.
	Map string `json:"map,omitempty"`
	// Label is the last that the game gave [room.World.SetLabel], such as its map and score.
	Label string `json:"label,omitempty"`
	// Players is the most people that played at once, and Names has the first eight who came.
	Players int      `json:"players"`
	Names   []string `json:"names,omitempty"`
}

func (s *Summary) noteMap(message []byte) {
	if s.Map = ""; bytes.Equal(message, level.Hall().Message()) {
		s.Map = "Hall"
	}
}

func (s *Summary) noteName(name string) {
	if len(s.Names) < maxNames && !slices.Contains(s.Names, name) {
		s.Names = append(s.Names, name)
	}
}

// Summarize describes a recording of some size, whole or cut, and inflates only its last
// blocks. One that has no summary in it is sampled instead. That gives no label, counts
// bots as people, and may miss those who came late.
func Summarize(file io.ReaderAt, size int64) (Summary, error) {
	blocks, err := findBlocks(file, size)
	if err != nil {
		return Summary{}, err
	}
	var s Summary
	// The last block may be damaged, or hold only the end.
	if r := readBlocks(file, blocks[max(len(blocks)-2, 0):], nil); json.Unmarshal(r.summary, &s) == nil {
		return s, nil
	}
	return sample(file, blocks)
}

func sample(file io.ReaderAt, blocks []span) (s Summary, err error) {
	var samples []span
	for i, b := range blocks {
		if i < firstSamples || i%sampleStride == 0 || i >= len(blocks)-2 {
			samples = append(samples, b)
		}
	}
	r := readBlocks(file, samples, func(f Frame) {
		if f.Snapshot != nil {
			s.Players = max(s.Players, len(f.Snapshot.Players))
		}
		switch text := f.Text.(type) {
		case proto.Map:
			s.noteMap(text.JSON)
		case proto.Roster:
			for _, m := range text.Players {
				s.noteName(m.Name)
			}
		}
	})
	if !r.started {
		return Summary{}, ErrCut
	}
	s.Seconds = secondsOf(r.ticks)
	return s, nil
}

func secondsOf(ticks int64) int { return int((ticks + proto.TickRate/2) / proto.TickRate) }
