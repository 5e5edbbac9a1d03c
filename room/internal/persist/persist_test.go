package persist_test

import (
	"errors"
	"log/slog"
	"math"
	"math/rand/v2"
	"net/netip"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/room/internal/persist"
)

type host struct{ name string }

var codec = persist.Codec{Outside: []reflect.Type{reflect.TypeFor[*host]()}, Trusts: func(reflect.Type) bool { return true }}

func encode(pointers ...any) ([]byte, error) {
	var roots []persist.Root
	for i, p := range pointers {
		roots = append(roots, persist.Root{Name: string(rune('a' + i)), Pointer: p})
	}
	return codec.Encode(roots, func(h any) (string, error) { return h.(*host).name, nil })
}

func decoder(data []byte) (*persist.Decoder, error) {
	d, err := codec.Decoder(data)
	d.Find = func(name string) (any, error) { return &host{"new " + name}, nil }
	return d, err
}

func carry(from, to any) error {
	data, err := encode(from)
	if err != nil {
		return err
	}
	d, err := decoder(data)
	if err != nil {
		return err
	}
	return d.Decode("a", to)
}

type node struct {
	n    int
	next *node
}

type everything struct {
	yes         bool
	small       int8
	large       int64
	most        uint64
	single      float32
	double      float64
	text        string
	data, none  []byte
	list, empty []int16
	grid        [2][2]uint16
	byName      map[string][]node
	set         map[[2]int]struct{}
	nothings    []struct{}
	when        time.Time
	addr        netip.Addr
	ring        *node
	stamped
}

type stamped struct {
	time.Time
	extra int
}

func sample() *everything {
	when := time.Date(2030, 1, 2, 3, 4, 5, 6, time.UTC)
	e := &everything{
		true, -128, math.MinInt64, math.MaxUint64, 0.1, math.Inf(-1), "\xffé", []byte{0, 255}, nil, []int16{-1, 300}, []int16{},
		[2][2]uint16{{1, 2}, {3, 65535}}, map[string][]node{"a": {{1, &node{n: 2}}}, "": nil}, map[[2]int]struct{}{{1, -1}: {}},
		make([]struct{}, 3), when, netip.MustParseAddr("2001:db8::1"), &node{n: 7}, stamped{when, 9},
	}
	e.ring.next = &node{8, e.ring}
	return e
}

func TestEverySortOfValueComesBack(t *testing.T) {
	is := is.New(t)
	var got everything
	is.NoErr(carry(sample(), &got))
	is.True(reflect.DeepEqual(&got, sample()))
	is.True(got.ring.next.next == got.ring)
}

func TestPointersKeepTheirIdentity(t *testing.T) {
	type box struct{ inner node }
	type web struct {
		early  *node // into a value that comes later
		byNode map[*node]*node
		own    node
		list   []node
		boxed  **box
		inBox  *node // into a value that is met after it has been written alone
		whole  *web
		number *int
	}
	is := is.New(t)
	b := &box{node{n: 3}}
	w := &web{own: node{n: 1}, list: []node{{}, {n: 2}}, boxed: &b, inBox: &b.inner}
	w.early, w.whole, w.number, w.byNode = &w.own, w, &w.list[1].n, map[*node]*node{&w.list[1]: w.inBox}

	got := new(web)
	is.NoErr(carry(w, got))
	is.True(got.early == &got.own && got.whole == got && got.number == &got.list[1].n)
	is.True(got.inBox == &(*got.boxed).inner && got.inBox.n == 3)
	is.True(len(got.byNode) == 1 && got.byNode[&got.list[1]] == got.inBox)
}

func TestRootsShareTheirObjectsInEitherOrder(t *testing.T) {
	type first struct{ scores map[*node]int }
	type second struct{ own node }
	b := &second{node{n: 5}}
	data, err := encode(&first{map[*node]int{&b.own: 6}}, b)
	is.New(t).NoErr(err)
	for _, order := range []string{"ab", "ba"} {
		is := is.New(t)
		d, err := decoder(data)
		is.NoErr(err)
		a, b := new(first), new(second)
		for _, name := range strings.Split(order, "") {
			is.NoErr(d.Decode(name, map[string]any{"a": a, "b": b}[name]))
		}
		is.True(len(a.scores) == 1 && a.scores[&b.own] == 6 && b.own.n == 5)
	}
}

func TestWhatTheProgramSetUpStays(t *testing.T) {
	type game struct {
		mu    sync.Mutex
		goal  int `save:"-"`
		steer func() int
		own   *node
		host  *host
		rng   *rand.Rand
	}
	is := is.New(t)
	old := &game{goal: 1, steer: func() int { return 1 }, own: &node{n: 1}, host: &host{"host"}, rng: rand.New(rand.NewPCG(1, 2))}
	old.rng.Uint64()
	old.mu.Lock()
	own := &node{n: 2}
	got := &game{goal: 2, steer: func() int { return 2 }, own: own}
	is.NoErr(carry(old, got))
	is.True(got.goal == 2 && got.steer() == 2 && got.mu.TryLock())
	is.True(got.own == own && own.n == 1)
	is.Equal(got.host.name, "new host")
	is.Equal(got.rng.Uint64(), old.rng.Uint64())
}

func TestAnObjectThatWasSetUpIsFilledInOnce(t *testing.T) {
	type game struct {
		turn, leader *node
		teams        []*node `save:",owned"`
	}
	build := func() *game {
		teams := []*node{{n: 1}, {n: 2}}
		return &game{teams[0], boss, teams}
	}
	is, old, got := is.New(t), build(), build()
	old.turn, old.leader = old.teams[1], &node{n: 9}
	first, second := got.teams[0], got.teams[1]
	is.NoErr(carry(old, got))
	is.True(got.teams[0] == first && got.teams[1] == second && got.turn == second)
	is.Equal([]int{first.n, second.n, got.leader.n, boss.n}, []int{1, 2, 9, 3})
}

func TestSettingsStayBehindAPointer(t *testing.T) {
	type history struct {
		limit int `save:"-"`
		n     int
		older *history
		lock  *sync.Mutex
	}
	is := is.New(t)
	old := &history{1, 2, &history{limit: 3, n: 4}, new(sync.Mutex)}
	old.lock.Lock()
	got := &history{limit: 5, older: &history{limit: 6}}
	is.NoErr(carry(&old, &got))
	is.Equal([]int{got.limit, got.n, got.older.limit, got.older.n}, []int{5, 2, 6, 4})
	is.True(got.lock.TryLock())
}

func TestMapsKeepTheirIdentity(t *testing.T) {
	type tree map[string]tree
	type stock = map[string]*node
	type pair struct{ a, b stock }
	is := is.New(t)
	shared, loop := stock{"key": {n: 1}}, tree{}
	loop["self"] = loop
	data, err := encode(&pair{shared, shared}, &shared, &loop)
	is.NoErr(err)
	d, err := decoder(data)
	is.NoErr(err)

	var alone stock
	var both pair
	is.NoErr(d.Decode("b", &alone)) // before the root that holds its entries
	is.NoErr(d.Decode("a", &both))
	alone["new"] = nil
	is.True(len(both.a) == 2 && len(both.b) == 2 && both.b["key"].n == 1)
	is.NoErr(d.Decode("c", &loop))
	is.Equal(len(loop["self"]["self"]), 1)

	var second struct{ b stock }
	is.NoErr(carry(&pair{shared, shared}, &second))
	is.Equal(second.b["key"].n, 1)
}

var (
	kinds = []node{{n: 1}, {n: 2}}
	boss  = &node{n: 3}
)

func TestWhatCannotBeSavedIsNamed(t *testing.T) {
	type timer struct{ then func() }
	type settings struct{ kinds []node }
	configured := &struct {
		settings `save:"-"`
		kind     *node
	}{settings: settings{make([]node, 2)}}
	configured.kind = &configured.kinds[1]
	concurrent := new(struct{ scores sync.Map })
	concurrent.scores.Store(1, 1)
	type list []list
	endless := list{nil}
	endless[0] = endless
	for want, v := range map[string]any{
		"field then of persist_test.timer": &struct{ timers []timer }{},
		"field then": &struct {
			first timer
			rest  []timer
		}{rest: []timer{{func() {}}}},
		"field handler of slog.Logger":     &struct{ log *slog.Logger }{slog.Default()},
		"field phase":                      &struct{ phase any }{},
		"node points into a package-level": &[]*node{&kinds[1]},
		"into a package-level variable":    &map[int]*node{0: boss},
		"points into the field settings":   configured,
		"field scores":                     concurrent,
		"levels deep":                      &endless,
		`under the name "laps"`: &struct {
			rounds int `save:"laps"`
			laps   int
		}{},
		"func()":      &struct{ later []func() }{},
		"rand.NewPCG": &struct{ rng *rand.Rand }{rand.New(rand.NewChaCha8([32]byte{}))},
	} {
		if _, err := encode(v); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q in it", err, want)
		}
	}
}

func TestAStructMayChangeBetweenBuilds(t *testing.T) {
	type old struct {
		score  uint8
		home   node
		cursor *node
		all    everything
	}
	is := is.New(t)
	saved := &old{score: 200, home: node{n: 4}, all: *sample()}
	saved.cursor = &saved.home

	var lost struct {
		cursor *node
		points float32 `save:"score"`
	}
	is.NoErr(carry(saved, &lost))
	is.True(lost.points == 200 && lost.cursor.n == 4)

	gained := struct{ n, lives int }{lives: 3}
	is.NoErr(carry(&struct{ n int8 }{-5}, &gained))
	is.True(gained.n == -5 && gained.lives == 3)

	for want, change := range map[string][2]any{
		`lost the fields ["n"] and gained ["m"]`: {&struct{ n int }{}, &struct{ m int }{}},
		"n: 200 does not fit in a int8":          {&struct{ n uint8 }{200}, &struct{ n int8 }{}},
		"n: -1 does not fit in a uint64":         {&struct{ n int }{-1}, &struct{ n uint64 }{}},
		"does not fit in a int64":                {&struct{ n uint64 }{math.MaxUint64}, &struct{ n int64 }{}},
		"n: 0.5 does not fit in a int":           {&struct{ n float64 }{0.5}, &struct{ n int }{}},
		"3 elements do not fit":                  {&[3]int{}, &[2]int{}},
		"does not fit in a float32":              {&struct{ n float64 }{1e300}, &struct{ n float32 }{}},
		"n: the saved value cannot be read":      {&struct{ n string }{}, &struct{ n int }{}},
	} {
		if err := carry(change[0], change[1]); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q in it", err, want)
		}
	}
}

func TestDataThatIsCutShortIsDamaged(t *testing.T) {
	is := is.New(t)
	data, err := encode(sample())
	is.NoErr(err)
	for n := range data {
		d, err := decoder(data[:n])
		if err == nil {
			err = d.Decode("a", new(everything))
		}
		is.True(errors.Is(err, persist.ErrDamaged))
	}
}

// Whatever decodes can be encoded again.
func FuzzDecode(f *testing.F) {
	data, _ := encode(sample())
	f.Add(data)
	f.Fuzz(func(t *testing.T, data []byte) {
		var got everything
		if d, err := decoder(data); err == nil && d.Has("a") && d.Decode("a", &got) == nil {
			is.New(t).NoErr(carry(&got, new(everything)))
		}
	})
}
