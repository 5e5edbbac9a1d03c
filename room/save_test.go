package room_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"flag"
	"fmt"
	"hash/crc32"
	"log/slog"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/level/leveltest"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/bot"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

var savedRooms = flag.Int("saved-rooms", 2, "seeded games in the test of saving at any tick")

func randomLevel(rng *rand.Rand) *level.Level {
	for {
		if l, err := level.Compile(leveltest.Shaped(rng, 0)); err == nil {
			return l
		}
	}
}

func encoded(t testing.TB, r *room.Room) (data []byte) {
	r.Save(func(c *room.Checkpoint, err error) {
		is.New(t).NoErr(err)
		data, _ = c.Encode()
	})
	return data
}

// A table is a brawl with its people.
type table struct {
	*brawl
	room   *room.Room
	people []*roomtest.Conn
}

func openTable(t testing.TB, seed uint64, maps ...*level.Level) *table {
	g, cfg := newBrawl(seed, maps...)
	tb := &table{brawl: g, room: newRoom(t, cfg)}
	for _, name := range []string{"Ann", "Bob"} {
		tb.people = append(tb.people, roomtest.JoinAs(tb.room, room.PeerInfo{Name: name, Identity: room.Identity{ID: name, Data: map[string]string{"rank": "1"}}}))
	}
	return tb
}

// play takes one tick, in which what people do follows from the seed and the tick alone.
func (tb *table) play(seed uint64, tick int) {
	rng := rand.New(rand.NewPCG(seed, uint64(tick)))
	switch who := rng.IntN(len(tb.people)); rng.IntN(150) {
	case 0:
		tb.people = append(tb.people, roomtest.Join(tb.room, "Guest"))
	case 1:
		if who > 0 {
			tb.people[who].Peer.Disconnect([]proto.Reason{proto.Dropped, proto.Away, proto.Normal}[rng.IntN(3)])
		}
	}
	for _, c := range tb.people {
		for range [...]int{1, 1, 1, 0, 2}[rng.IntN(5)] {
			c.Step(wildInput(rng, tick))
		}
	}
	tb.room.Tick()
}

func (tb *table) restored(t testing.TB) *table {
	g, cfg := newBrawl(0, tb.maps...)
	r, err := roomtest.Restore(tb.room, cfg)
	is.New(t).NoErr(err)
	next := &table{brawl: g, room: r}
	for _, c := range tb.people {
		if c.Err() == nil {
			c = c.Resume(r)
		} else {
			c = roomtest.Connect(newRoom(t, room.Config{}), room.PeerInfo{})
			c.Peer.Disconnect(proto.Normal)
		}
		next.people = append(next.people, c)
	}
	return next
}

func TestARoomThatIsRestoredAtAnyTickGoesOnBitForBit(t *testing.T) {
	for seed := range uint64(*savedRooms) {
		rng := rand.New(rand.NewPCG(seed, 1))
		maps := []*level.Level{randomLevel(rng), randomLevel(rng)}
		steady, restarted := openTable(t, seed, maps...), openTable(t, seed, maps...)
		for tick := range 900 {
			if rng.IntN(40) == 0 {
				restarted = restarted.restored(t)
			}
			steady.play(seed, tick)
			restarted.play(seed, tick)
			if tick%10 != 9 {
				continue
			}
			if want, got := steady.describe(steady.room), restarted.describe(restarted.room); got != want {
				t.Fatalf("seed %d: got\n%s\nwant\n%s", seed, got, want)
			}
		}
	}
}

func TestAPlayerWhoIsBackIsToldAllThatStands(t *testing.T) {
	is := is.New(t)
	before := openTable(t, 1, level.Hall())
	for tick := range 200 {
		before.play(1, tick)
	}
	after := before.restored(t)
	for _, tb := range []*table{before, after} {
		tb.play(1, 200)
		tb.play(1, 201)
	}
	was, now := before.people[0], after.people[0]
	is.Equal(now.Roster(), was.Roster())
	is.Equal(now.Self(), was.Self())
	for _, topic := range []string{"round", "shots"} {
		all := roomtest.Messages[map[string]any](was, topic)
		is.Equal(roomtest.Messages[map[string]any](now, topic)[0], all[len(all)-1])
	}
	is.True(slices.ContainsFunc(roomtest.Texts[proto.Entity](now), func(e proto.Entity) bool { return e.Kind == "flag" }))
	is.Equal(roomtest.Texts[proto.Seat](now)[0], roomtest.Texts[proto.Seat](was)[0])
}

// A diary is a game that notes its hooks.
type diary struct {
	ticks int
	notes []string `save:"-"`
}

func (d *diary) config() room.Config {
	note := func(what string) func(*room.World, *room.Player) {
		return func(_ *room.World, p *room.Player) { d.notes = append(d.notes, what+" "+p.Name()) }
	}
	hooks := room.Hooks{
		Tick: func(*room.World) { d.ticks++ }, Drop: note("drop"), Return: note("return"),
		Leave: func(w *room.World, p *room.Player, _ proto.Reason) { note("leave")(w, p) },
		Close: func(_ *room.World, why proto.Reason) { d.notes = append(d.notes, fmt.Sprint("close ", why.Code)) },
	}
	hooks.Save, hooks.Restore = room.Keep("diary", d)
	return room.Config{Hooks: hooks, MaxPlayers: 3, CloseWhenEmpty: true, StockRate: true}
}

func restart(t *testing.T, r *room.Room) (*diary, *room.Room, *roomtest.Clock) {
	d, clock := new(diary), new(roomtest.Clock)
	next, err := roomtest.Restore(r, d.config())
	is.New(t).NoErr(err)
	next.Start(clock.Every)
	return d, next, clock
}

func TestNoTimePassesUntilAllAreBack(t *testing.T) {
	is := is.New(t)
	r := newRoom(t, new(diary).config())
	ann, bob := roomtest.Join(r, "Ann"), roomtest.Join(r, "Bob")
	tick(r, 10)

	d, r, clock := restart(t, r)
	watch(r)
	clock.Advance(time.Minute)
	ann = ann.Resume(r)
	ann.Input(proto.Forward, 0, 0)
	drop(ann) // It reloads.
	ann = ann.Resume(r)
	clock.Advance(900 * time.Millisecond)
	is.Equal(d.ticks, 10)
	is.Equal(r.Stats(), room.Stats{Players: 2, Held: 1, Spectators: 1})

	bob.Resume(r)
	clock.Advance(2 * proto.TickDuration)
	is.Equal(d.ticks, 12)
	is.Equal(ann.Self().Ack, uint16(0xffff)) // Its input was for no tick.
	is.Equal(d.notes, nil)
}

func TestWhoeverIsASecondLateHasAHeldSeat(t *testing.T) {
	is := is.New(t)
	r := newRoom(t, new(diary).config())
	ann, bob := roomtest.Join(r, "Ann"), roomtest.Join(r, "Bob")
	joinStock(r, "Stock")
	first, second := roomtest.Join(r, "First"), roomtest.Join(r, "Second")

	d, r, clock := restart(t, r)
	second = second.Resume(r)
	first = first.Resume(r)
	is.Equal(roomtest.Texts[proto.Wait](second)[0].Place, 2)
	ann.Resume(r)
	clock.Advance(time.Second + 4*proto.TickDuration)
	is.Equal(d.ticks, 4)
	is.Equal(d.notes, []string{"drop Bob", "leave Stock"}) // A stock client has no way back.
	is.Equal(first.Roster().You, 2)
	is.Equal(bob.Resume(r).Roster().You, 1)
	is.Equal(d.notes[2:], []string{"return Bob"})
}

func TestARoomWhosePlayersHadAllDroppedWaitsForThem(t *testing.T) {
	is := is.New(t)
	before := newRoom(t, new(diary).config())
	ann, bob := roomtest.Join(before, "Ann"), roomtest.Join(before, "Bob")
	drop(ann)
	bob.Peer.Disconnect(proto.Away)

	d, r, clock := restart(t, before)
	clock.Advance(time.Minute)
	is.Equal(d.ticks, 0)
	is.Equal(bob.Resume(r).Roster().You, 1)
	clock.Advance(time.Second)
	ann.Resume(r)
	is.Equal(d.notes, []string{"return Bob", "return Ann"})

	d, r, clock = restart(t, before)
	clock.Advance(121 * time.Second)
	is.True(isClosed(r) && d.ticks == 0)
}

func TestARoomThatNobodyReturnsToEnds(t *testing.T) {
	is := is.New(t)
	r := newRoom(t, new(diary).config())
	roomtest.Join(r, "Ann")
	_, r, _ = restart(t, r)
	d, r, clock := restart(t, r) // It is saved again as it waits.
	clock.Advance(119 * time.Second)
	is.True(!isClosed(r))
	clock.Advance(2 * time.Second)
	is.True(isClosed(r))
	is.Equal(d.ticks, 0)
	is.Equal(d.notes, []string{"leave Ann", "close 1000"})
}

func TestSuspendingClosesARoomThatNobodyLeaves(t *testing.T) {
	is := is.New(t)
	d := new(diary)
	r := newRoom(t, d.config())
	ann := roomtest.Join(r, "Ann")
	var errs []error
	note := func(_ *room.Checkpoint, err error) { errs = append(errs, err) }
	r.Suspend(note)
	r.Save(note)
	is.Equal(errs, []error{nil, room.ErrClosed})
	is.True(errors.Is(ann.Err(), proto.Suspended) && proto.Suspended.Retry() && isClosed(r))
	is.Equal(d.notes, []string{"close 1012"})
	is.Equal(r.Stats(), room.Stats{})
}

func TestARoomIsResumableWhileNoStockClientPlays(t *testing.T) {
	is, r := is.New(t), newRoom(t, room.Config{})
	roomtest.JoinAs(r, room.PeerInfo{Name: "Ann"})
	is.True(r.Resumable())
	bob := joinStock(r, "Bob")
	is.True(!r.Resumable())
	drop(bob)
	is.True(r.Resumable())
}

func TestAGameThatCannotBeSavedWholePlaysOn(t *testing.T) {
	withBots := bot.Fill(room.Hooks{}, bot.Config{Count: 1})
	withBots.Join = func(*room.World, *room.Player) error { return nil }
	closures := room.Hooks{}
	closures.Save, closures.Restore = room.Keep("game", &[]func(){func() {}})
	for want, hooks := range map[string]room.Hooks{"no Save": withBots, "cannot be saved": closures} {
		is := is.New(t)
		r := newRoom(t, room.Config{Hooks: hooks})
		ann := roomtest.Join(r, "Ann")
		var failure error
		r.Suspend(func(_ *room.Checkpoint, err error) { failure = err })
		is.True(strings.Contains(failure.Error(), want))
		is.Equal(r.Saves(), hooks.Save != nil)
		is.NoErr(ann.Err())
	}
}

func TestANewBuildMigratesOrDeclines(t *testing.T) {
	is := is.New(t)
	r := newRoom(t, (&diary{ticks: 120}).config())
	roomtest.Join(r, "Ann")

	var game struct{ seconds int }
	var hooks room.Hooks
	hooks.Save, hooks.Restore = room.Keep("diary 2", &game)
	hooks.Close = func(*room.World, proto.Reason) { t.Error("a hook of a room that never was has run") }
	for _, declining := range []room.Hooks{hooks, {}, {Tick: func(*room.World) {}}} {
		_, err := roomtest.Restore(r, room.Config{Hooks: declining})
		is.True(errors.Is(err, room.ErrDeclined))
	}

	hooks.Restore = func(*room.World, *room.Saved) error { panic("oops") }
	_, err := roomtest.Restore(r, room.Config{Hooks: hooks, Logger: slog.New(slog.DiscardHandler)})
	is.True(errors.Is(err, room.ErrDamaged))

	hooks.Restore = func(_ *room.World, s *room.Saved) error {
		var old struct{ ticks int }
		err := s.Get("diary", &old)
		game.seconds = old.ticks / proto.TickRate
		return err
	}
	_, err = roomtest.Restore(r, room.Config{Hooks: hooks})
	is.NoErr(err)
	is.Equal(game.seconds, 2)
}

func TestACheckpointHoldsNoTokenAndNoMap(t *testing.T) {
	is := is.New(t)
	r := newRoom(t, room.Config{MaxPlayers: 1})
	seated, waiting := roomtest.Join(r, "Ann"), roomtest.Join(r, "Bob")
	data := encoded(t, r)
	for _, c := range []*roomtest.Conn{seated, waiting} {
		is.True(!bytes.Contains(data, []byte(roomtest.Texts[proto.Seat](c)[0].Token)))
	}
	is.True(!bytes.Contains(data, level.Hall().Message()[:40]))

	r, err := room.Restore(room.Config{MaxPlayers: 1}, data, nil)
	is.NoErr(err)
	is.Equal(len(roomtest.Texts[proto.Full](roomtest.Join(r, "Ann"))), 1) // No token is not the lost one.
}

func TestAnyDamageIsNoticed(t *testing.T) {
	is := is.New(t)
	r := newRoom(t, room.Config{})
	roomtest.Join(r, "Ann")
	data := encoded(t, r)
	for i := 0; i < len(data); i += 1 + i/20 {
		flipped := bytes.Clone(data)
		flipped[i] ^= 4
		for _, damaged := range [][]byte{flipped, data[:i]} {
			_, err := room.Restore(room.Config{}, damaged, nil)
			is.True(errors.Is(err, room.ErrDamaged))
		}
	}
}

func TestNobodyIsRestoredInsideTheWallOfAnEditedMap(t *testing.T) {
	is := is.New(t)
	box := func(x0, x1, floor float64) level.Sector {
		return level.Sector{Pts: [][2]float64{{x0, -10}, {x1, -10}, {x1, 10}, {x0, 10}}, Floor: floor, Ceil: 6}
	}
	compile := func(sectors ...level.Sector) *level.Level {
		l, err := level.Compile(level.Map{Sectors: sectors, Spawns: []level.Spawn{{X: 2, Z: 5}}})
		is.NoErr(err)
		return l
	}
	old, edited := compile(box(0, 40, 0)), compile(box(0, 10, 0), box(10, 20, 0.25), box(20, 30, 3))
	places := []struct {
		x, y  float64
		stays bool
	}{{5, 0, true}, {15, 0.25, true}, {19.9, 0, false}, {25, 0, false}, {35, 0, false}}

	r := newRoom(t, room.Config{Level: old})
	for i, at := range places {
		roomtest.Join(r, "")
		is.NoErr(r.Post(func(w *room.World) {
			is.NoErr(w.Place(w.Player(i), level.Vec{X: at.x}))
			_, err := w.Spawn(room.ActorConfig{Kind: "imp", At: level.Vec{X: at.x, Z: -5}})
			is.NoErr(err)
		}))
	}
	r, err := roomtest.Restore(r, room.Config{Level: edited})
	is.NoErr(err)
	is.NoErr(r.Post(func(w *room.World) {
		is.Equal(w.Level().Message(), edited.Message())
		for i, at := range places {
			for _, b := range []proto.Body{w.Player(i).Body(), w.Actor(i + 1).Body()} {
				is.Equal(b.Y, at.y)
				is.True(at.stays && b.X == at.x || !at.stays && b.X < 5)
			}
		}
	}))
}

// Bots and monsters have routes through the pieces of the old map.
func TestAGameGoesOnOnAnotherMap(t *testing.T) {
	for seed := range uint64(*savedRooms) {
		rng := rand.New(rand.NewPCG(seed, 2))
		tb := openTable(t, seed, randomLevel(rng))
		for tick := range 240 {
			if tick == 120 {
				tb.maps = []*level.Level{randomLevel(rng)}
				tb = tb.restored(t)
			}
			tb.play(seed, tick)
		}
		is := is.New(t)
		is.NoErr(tb.room.Post(func(w *room.World) {
			is.Equal(w.Ticks(), uint64(240))
			for p := range w.Players() {
				is.True(w.Level().Locate(physics.Middle(p.Body())).Sector >= 0)
			}
		}))
	}
}

// The files were written by the first release that saved rooms. Never change them.
func TestARoomOfVersion1OpensWhole(t *testing.T) {
	is := is.New(t)
	read := func(name string) []byte {
		data, err := os.ReadFile("testdata/saved-v1/" + name)
		is.NoErr(err)
		return data
	}
	var log bytes.Buffer
	g, cfg := newBrawl(0, level.Hall())
	cfg.Logger = slog.New(slog.NewTextHandler(&log, nil))
	r, err := room.Restore(cfg, read("brawl.room"), func(string) (*level.Level, error) { return level.Parse(read("map.json")) })
	is.NoErr(err)
	is.Equal(log.String(), "") // No field was dropped.
	is.Equal(g.describe(r), string(read("brawl.txt")))

	ann := roomtest.Connect(r, room.PeerInfo{Identity: room.Identity{ID: "Ann"}, ResumeOnly: true})
	ann.Say(proto.Join{Version: proto.Version, Token: string(read("token.txt"))})
	tick(r, 3*proto.TickRate)
	is.NoErr(ann.Err())
	is.Equal(ann.Self().ID, 0)
	is.True(r.Stats().Bots > 0)
}

func BenchmarkSave(b *testing.B) {
	for _, size := range []struct{ players, actors int }{{16, 0}, {4, 100}, {4, 1000}} {
		r := newRoom(b, room.Config{})
		for range size.players {
			roomtest.Join(r, "")
		}
		_ = r.Post(func(w *room.World) {
			for range size.actors {
				_, _ = w.Spawn(room.ActorConfig{Kind: "imp", At: physics.Feet(w.Player(0).Body()), Solid: true})
			}
		})
		tick(r, 40)
		data := encoded(b, r)
		b.Run(fmt.Sprintf("save/players=%d/actors=%d", size.players, size.actors), func(b *testing.B) {
			for b.Loop() {
				r.Save(func(*room.Checkpoint, error) {})
			}
			b.ReportMetric(float64(len(data)), "bytes")
		})
		b.Run(fmt.Sprintf("restore/players=%d/actors=%d", size.players, size.actors), func(b *testing.B) {
			for b.Loop() {
				_, _ = room.Restore(room.Config{}, data, nil)
			}
		})
	}
}

// The checksum is made right, so that the fuzzer gets past it. A room that is restored from nonsense may
// fail, but alone.
func FuzzRestore(f *testing.F) {
	tb := openTable(f, 1, level.Hall())
	for tick := range 60 {
		tb.play(1, tick)
	}
	data := encoded(f, tb.room)
	f.Add(data[:len(data)-crc32.Size])
	f.Fuzz(func(t *testing.T, data []byte) {
		_, cfg := newBrawl(0, level.Hall())
		cfg.Logger = slog.New(slog.DiscardHandler)
		data = binary.BigEndian.AppendUint32(bytes.Clone(data), crc32.ChecksumIEEE(data))
		r, err := room.Restore(cfg, data, func(string) (*level.Level, error) { return nil, os.ErrNotExist })
		if err != nil {
			is.New(t).True(errors.Is(err, room.ErrDamaged) || errors.Is(err, room.ErrDeclined) || errors.Is(err, os.ErrNotExist))
			return
		}
		r.Close(proto.Normal)
		is.New(t).True(isClosed(r))
	})
}
