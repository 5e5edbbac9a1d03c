package roomtest_test

import (
	"errors"
	"path/filepath"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

func keeping[T any](state *T, l *level.Level) room.Config {
	cfg := room.Config{Level: l}
	cfg.Hooks.Save, cfg.Hooks.Restore = room.Keep("game", state)
	return cfg
}

func TestALaterBuildMeetsARoomFromAFolder(t *testing.T) {
	is, folder := is.New(t), filepath.Join(t.TempDir(), "deployed")
	yard, err := level.Parse([]byte(`{"sectors": [{"pts": [[0, 0], [8, 0], [8, 8], [0, 8]], "floor": 0, "ceil": 4}], "spawns": [[4, 4]]}`))
	is.NoErr(err)
	r, err := room.New(keeping(&struct{ laps int }{3}, yard))
	is.NoErr(err)
	roomtest.Join(r, "Ann")
	is.NoErr(roomtest.SaveTo(r, folder))

	_, err = roomtest.RestoreFrom(folder, keeping(new(struct{ rounds int }), yard))
	is.True(errors.Is(err, room.ErrDeclined))

	var tagged struct {
		rounds int `save:"laps"`
	}
	_, err = roomtest.RestoreFrom(folder, keeping(&tagged, level.Hall())) // This build lacks the saved map.
	is.NoErr(err)
	is.Equal(tagged.rounds, 3)
}
