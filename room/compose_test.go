package room_test

import (
	"errors"
	"reflect"
	"slices"
	"testing"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

func TestEveryHookOfEverySetRunsInOrder(t *testing.T) {
	for field := range reflect.TypeFor[room.Hooks]().Fields() {
		if field.Type.Kind() != reflect.Func {
			continue
		}
		zeros := func(types func(func(reflect.Type) bool)) (values []reflect.Value) {
			for t := range types {
				values = append(values, reflect.Zero(t))
			}
			return values
		}
		var ran []int
		sets := make([]room.Hooks, 4)
		for _, i := range []int{1, 3} {
			reflect.ValueOf(&sets[i]).Elem().FieldByName(field.Name).Set(reflect.MakeFunc(field.Type, func([]reflect.Value) []reflect.Value {
				ran = append(ran, i)
				return zeros(field.Type.Outs())
			}))
		}
		reflect.ValueOf(room.Compose(sets...)).FieldByName(field.Name).Call(zeros(field.Type.Ins()))
		if !slices.Equal(ran, []int{1, 3}) {
			t.Errorf("%s ran for the sets %v", field.Name, ran)
		}
	}
	is.New(t).True(reflect.ValueOf(room.Compose(room.Hooks{}, room.Hooks{})).IsZero())
}

func TestTheSetsBeforeARefusalSeeThePlayerLeave(t *testing.T) {
	is := is.New(t)
	var present [3]int
	set := func(i int, answer error) room.Hooks {
		return room.Hooks{
			Join: func(*room.World, *room.Player) error {
				if answer == nil {
					present[i]++
				}
				return answer
			},
			Leave: func(w *room.World, p *room.Player, _ proto.Reason) {
				is.Equal(w.Player(p.ID()), nil)
				present[i]--
			},
		}
	}
	r := newRoom(t, room.Config{Hooks: room.Compose(set(0, nil), set(1, proto.TryLater), set(2, nil))})
	is.True(errors.Is(roomtest.Join(r, "Ann").Err(), proto.TryLater))
	is.Equal(present, [3]int{})
}

func TestAHandlerGetsTheMessagesOfItsType(t *testing.T) {
	is := is.New(t)
	type vote struct{ Map int }
	var votes []vote
	readies := 0
	r := newRoom(t, room.Config{Hooks: room.Compose(
		room.Handle("vote", func(_ *room.World, _ *room.Player, v vote) { votes = append(votes, v) }),
		room.Handle("ready", func(*room.World, *room.Player, struct{}) { readies++ }),
	)})
	ann := roomtest.Join(r, "Ann")
	ann.Message("vote", map[string]any{"map": 2})
	ann.Message("vote", map[string]any{"map": "two"})
	ann.Message("ready", nil)
	ann.Message("other", nil)
	is.Equal(votes, []vote{{2}})
	is.Equal(readies, 1)
}
