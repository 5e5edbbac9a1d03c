package room_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/entity"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

type board struct{ players []*room.Player }

func (b *board) join(_ *room.World, p *room.Player) error {
	b.players = append(b.players, p)
	return nil
}

type counter struct{ joins int }

func (c *counter) join(*room.World, *room.Player) error {
	c.joins++
	return nil
}

type register map[*room.Player]bool

func (r register) join(_ *room.World, p *room.Player) error {
	r[p] = true
	return nil
}

func TestHooksThatAreBoundToPartsOfAGameSeeTheRestoredState(t *testing.T) {
	type game struct {
		board    *board
		counter  *counter `save:",owned"`
		register register
		row      []board
		list     []*board
		byName   map[string]*board
	}
	build := func() (*game, room.Config) {
		g := &game{new(board), new(counter), register{}, make([]board, 2), []*board{{}}, map[string]*board{"red": {}}}
		var hooks room.Hooks
		hooks.Save, hooks.Restore = room.Keep("game", g)
		for _, join := range []func(*room.World, *room.Player) error{
			g.board.join, g.counter.join, g.register.join, g.row[1].join, g.list[0].join, g.byName["red"].join,
		} {
			hooks = room.Compose(hooks, room.Hooks{Join: join})
		}
		return g, room.Config{Hooks: hooks}
	}
	is := is.New(t)
	_, cfg := build()
	before := newRoom(t, cfg)
	roomtest.Join(before, "Ann")

	g, cfg := build()
	after, err := roomtest.Restore(before, cfg)
	is.NoErr(err)
	roomtest.Join(after, "Bob")
	is.Equal([]int{
		len(g.board.players), g.counter.joins, len(g.register), len(g.row[1].players), len(g.list[0].players), len(g.byName["red"].players),
	}, []int{2, 2, 2, 2, 2, 2})
}

func TestAPointerThatMayLeadOutOfTheRoomIsRefused(t *testing.T) {
	type kind struct{ Health int }
	type monster struct {
		*room.Actor
		kind *kind
	}
	kinds, places := map[string]*kind{"imp": {60}}, make([]level.Vec, 2)
	for _, state := range []any{
		&struct{ monsters []*monster }{[]*monster{{kind: kinds["imp"]}}},
		&struct{ monsters []*monster }{}, // The first save fails, before any monster exists.
		&struct{ chosen map[*room.Player]*kind }{},
		&struct{ goal *level.Vec }{&places[1]},
		&struct{ next *room.ActorConfig }{},
	} {
		var failure error
		newRoom(t, room.Config{Hooks: room.Hooks{
			Save:    func(_ *room.World, s *room.Saver) { s.Put("game", state) },
			Restore: func(*room.World, *room.Saved) error { return nil },
		}}).Save(func(_ *room.Checkpoint, err error) { failure = err })
		if failure == nil || !strings.Contains(failure.Error(), `save:",owned"`) {
			t.Errorf("%T: got %v", state, failure)
		}
	}
}

func TestAStructThatRefersToAnEntityNeedsNoTag(t *testing.T) {
	type rocket struct{ *entity.Entity }
	var hooks room.Hooks
	hooks.Save, hooks.Restore = room.Keep("game", &[]*rocket{{}})
	is.New(t).True(len(encoded(t, newRoom(t, room.Config{Hooks: hooks}))) > 0)
}

func TestRestoringWithNoWayToLoadAMapIsAnError(t *testing.T) {
	is := is.New(t)
	works, err := level.Load("../level/testdata/works.json")
	is.NoErr(err)
	_, err = room.Restore(room.Config{}, encoded(t, newRoom(t, room.Config{Level: works})), nil)
	is.True(err != nil && !errors.Is(err, room.ErrDamaged))
}
