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

// A Summary describes a recording, for a list of replays.
type Summary struct {
	// Seconds is the recording's length.
	Seconds int `json:"seconds"`
	// Map is "Hall" if the recording ends on that map. Other maps have no name, so a game should put the map's name
	// in its label.
	Map string `json:"map,omitempty"`
	// Label is the last text that the game passed to [room.World.SetLabel], such as its map and score.
	Label string `json:"label,omitempty"`
	// Players is the largest number of people who played at once. Names lists the first eight who joined.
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

// Summarize describes a complete or truncated recording of the given size, and inflates only its last blocks. A
// recording with no summary record is sampled instead. A sampled summary has no label, counts bots as people, and
// may miss players who joined late.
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
