package delay_test

import (
	"testing"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/room/internal/delay"
)

var limits = delay.Limits{Ticks: 10, Bytes: 100_000, StateRate: 1000, StateBurst: 2000}

func advance[T any](b *delay.Buffer[T], ticks int) (items []T) {
	for _, item := range b.Advance(ticks) {
		items = append(items, item)
	}
	return items
}

func TestNothingComesOutEarlyAfterALateWakeUp(t *testing.T) {
	is, b := is.New(t), delay.New[string](limits)
	b.Push("a", 1)
	is.Equal(len(advance(b, 50)), 0) // It may have been pushed in the last of those.
	b.Push("b", 1)
	is.Equal(len(advance(b, 9)), 0)
	is.Equal(advance(b, 1), []string{"a"})
	is.True(!b.Empty())
	is.Equal(advance(b, 9), []string{"b"})
	is.True(b.Empty())
}

func TestMarksCostNoMemory(t *testing.T) {
	is, b := is.New(t), delay.New[string](limits)
	for range 100_000 {
		is.Equal(b.Mark(), uint64(0))
	}
	b.Push("a", 1)
	is.Equal(b.Mark(), uint64(2))
	advance(b, 1)
	is.Equal(b.Mark(), uint64(3))
	is.Equal(advance(b, 10), []string{"", "a", ""})
}

func TestStatesThatComeTooFastAreSkippedAndTheLastArrives(t *testing.T) {
	is, b := is.New(t), delay.New[[2]int](limits)
	newest, counts := [2]int{}, [2]int{}
	for tick := 1; tick <= 250; tick++ {
		for topic, name := range []string{"large", "small"} {
			if tick <= 200 {
				b.PushState(name, [2]int{topic, tick}, []int{10_000, 10}[topic])
			}
		}
		for _, state := range advance(b, 1) {
			topic, pushed := state[0], state[1]
			is.True(pushed > newest[topic] && pushed <= tick-limits.Ticks)
			newest[topic], counts[topic] = pushed, counts[topic]+1
		}
	}
	is.Equal(newest, [2]int{200, 200})
	is.True(counts[0] < 25 && counts[1] >= counts[0]/2) // The large one does not starve the small.
	is.True(b.Empty() && !b.Overflowed())
}

func TestAFullBufferLeavesNoGap(t *testing.T) {
	is, b := is.New(t), delay.New[string](limits)
	b.Push("a", 60_000)
	b.Push("b", 60_000)
	b.Push("c", 1)
	b.PushState("d", "d", 1)
	is.True(b.Overflowed())
	is.Equal(len(advance(b, 1)), 0)
	is.Equal(advance(b, 10), []string{"a"})
}
