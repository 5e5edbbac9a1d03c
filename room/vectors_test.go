package room_test

import (
	"encoding/hex"
	"encoding/json"
	"os"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

type vectors struct {
	Names []struct {
		Before  []string
		Name    json.RawMessage
		Becomes string
	}
	Stories []struct {
		Name       string
		MaxPlayers int
		Steps      []struct {
			Connect, Disconnect, From string
			Ticks                     int
			Text                      *string
			Hex                       string
			Sent                      map[string][]any
			Unchecked                 bool
		}
	}
}

func loadVectors(t testing.TB) (v vectors) {
	is := is.New(t)
	data, err := os.ReadFile("testdata/room.json")
	is.NoErr(err)
	is.NoErr(json.Unmarshal(data, &v))
	is.True(len(v.Names) > 0 && len(v.Stories) > 0)
	return v
}

func TestStockNames(t *testing.T) {
	is := is.New(t)
	for _, v := range loadVectors(t).Names {
		r := newRoom(t, room.Config{})
		for _, name := range v.Before {
			roomtest.Join(r, name)
		}
		c := roomtest.Connect(r, room.PeerInfo{})
		c.Peer.Receive(room.Frame{Text: true, Data: []byte(`{"t":"join","name":` + string(v.Name) + `}`)})
		is.Equal(c.Roster().Players[len(v.Before)].Name, v.Becomes)
	}
}

func TestStockStories(t *testing.T) {
	for _, story := range loadVectors(t).Stories {
		t.Run(story.Name, func(t *testing.T) {
			is := is.New(t)
			r := newRoom(t, room.Config{MaxPlayers: story.MaxPlayers, StockRate: true})
			conns, seen := map[string]*roomtest.Conn{}, map[string]int{}
			for _, step := range story.Steps {
				switch {
				case step.Connect != "":
					conns[step.Connect], seen[step.Connect] = roomtest.Connect(r, room.PeerInfo{}), 0
				case step.Disconnect != "":
					drop(conns[step.Disconnect])
				case step.Text != nil:
					conns[step.From].Peer.Receive(room.Frame{Text: true, Data: []byte(*step.Text)})
				case step.From != "":
					data, err := hex.DecodeString(step.Hex)
					is.NoErr(err)
					conns[step.From].Peer.Receive(room.Frame{Data: data})
				}
				tick(r, step.Ticks)
				for name, c := range conns {
					frames := c.Frames()[seen[name]:]
					seen[name] += len(frames)
					want, listed := step.Sent[name]
					if step.Unchecked && !listed {
						continue
					}
					is.Equal(len(frames), len(want))
					for i, f := range frames {
						var got any = hex.EncodeToString(f.Data)
						if f.Text {
							is.NoErr(json.Unmarshal(f.Data, &got))
						}
						is.Equal(got, want[i])
					}
				}
			}
		})
	}
}
