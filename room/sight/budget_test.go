package sight_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/sight"
)

// withAnyBudget runs a test on a filter that has all it needs, and on one that has only its views.
func withAnyBudget(t *testing.T, test func(*testing.T, *sight.Filter)) {
	t.Run("ample", func(t *testing.T) { test(t, new(sight.Filter)) })
	t.Run("starved", func(t *testing.T) {
		filter := new(sight.Filter)
		filter.Starve()
		test(t, filter)
	})
}

// playScattered plays a crowd that starts all over a level.
func playScattered(t *testing.T, l *level.Level, players, ticks int, visible func(*room.World, *room.Player, *room.Player) bool) {
	rng := rand.New(rand.NewPCG(9, 9))
	newCrowd(t, players, room.Config{Level: l, MaxPlayers: players, Hooks: room.Hooks{
		Visible: visible,
		Join:    func(w *room.World, p *room.Player) error { scatter(w, p, rng); return nil },
	}}, proto.Version).play(ticks)
}

func TestALargeRoomKeepsToItsBudget(t *testing.T) {
	const players, ticks = 200, 24
	is, l := is.New(t), warren(t, 3, 6, 0.35)
	var rooms [2]struct {
		hiddenFrom [players]int
		leastLeft  int
	}
	var playing sync.WaitGroup
	for i := range rooms {
		r, filter := &rooms[i], new(sight.Filter)
		r.leastLeft = sight.BeamWork
		playing.Go(func() {
			playScattered(t, l, players, ticks, func(w *room.World, viewer, target *room.Player) bool {
				shown := filter.Visible(w, viewer, target)
				if r.leastLeft = min(r.leastLeft, filter.BeamsLeft()); !shown {
					r.hiddenFrom[viewer.ID()]++
				}
				return shown
			})
		})
	}
	playing.Wait()
	is.Equal(rooms[0], rooms[1])                                     // whichever filled in the chart
	is.True(rooms[0].leastLeft < sight.BeamWork/2)                   // The shares ran out,
	is.True(rooms[0].leastLeft > 0)                                  // and little more was spent.
	is.True(slices.Min(rooms[0].hiddenFrom[:]) > players*ticks/2/10) // Each viewer is spared a tenth at least.
}

func TestAPlayerWhoSquandersItsShareSeesNoMore(t *testing.T) {
	l := load(t, arenaFile)
	hiddenFromFirst := func(squanders bool) (hidden int) {
		var filter sight.Filter
		playScattered(t, l, 12, 120, func(w *room.World, viewer, target *room.Player) bool {
			if squanders {
				filter.Squander(w.Player(0))
			}
			shown := filter.Visible(w, viewer, target)
			if !shown && viewer.ID() == 0 {
				hidden++
			}
			return shown
		})
		return hidden
	}
	honest := hiddenFromFirst(false)
	is.New(t).True(honest > 100)
	is.New(t).Equal(hiddenFromFirst(true), honest)
}

func TestAChartHasWhereverALineLeads(t *testing.T) {
	for name, l := range map[string]*level.Level{"arena": load(t, arenaFile), "comb": comb(t), "furnished": furnished(t, 0)} {
		leads, rng := sight.Chart(l), rand.New(rand.NewPCG(10, 10))
		var farthest, ruledOut int
		for range 5000 * *longer {
			e := &l.Edges()[rng.IntN(len(l.Edges()))]
			index := slices.Index(l.PieceEdges(e.Piece), *e)
			if e.Beyond >= 0 && !leads(e.Piece, index, rng.IntN(l.Pieces())) {
				ruledOut++
			}
			along := rng.Float64()
			x, z := e.AX+along*(e.BX-e.AX), e.AZ+along*(e.BZ-e.AZ)
			dz, dx := math.Sincos(math.Atan2(e.BZ-e.AZ, e.BX-e.AX) - math.Pi*rng.Float64())
			isExit := func(e level.Edge) bool { return dx*(e.AZ-z) <= dz*(e.AX-x) && dx*(e.BZ-z) > dz*(e.BX-x) }
			for next, steps := e, 0; next.Beyond >= 0 && (next.Moves || next.Floor < next.Ceil); steps++ {
				if farthest = max(farthest, steps); !leads(e.Piece, index, next.Beyond) {
					t.Fatalf("%s: a line from (%v, %v) along (%v, %v) gets to piece %d", name, x, z, dx, dz, next.Beyond)
				}
				edges := l.PieceEdges(next.Beyond)
				next = &edges[slices.IndexFunc(edges, isExit)]
			}
		}
		is.New(t).True(farthest > 5 && ruledOut > 500)
	}
}

func TestThingsAreHiddenOnlyWhileADoorIsShut(t *testing.T) {
	l := row(t, []float64{20, 21, 40}, level.Sector{Ceil: 4}, level.Sector{Ceil: 4, Tag: "gate"}, level.Sector{Ceil: 4})
	s := newScene(t, room.Config{Level: l}, level.Spawn{X: 2, Z: 2})
	move := func(ceil float64) {
		s.is.NoErr(s.room.Post(func(w *room.World) { s.is.NoErr(w.MoveSector("gate", 0, ceil, 20)) }))
	}
	move(0)
	s.showsPlayer(100) // so that the first view is of a shut door
	// comesTo moves the door, and plays until the thing beyond it is shown or hidden.
	comesTo := func(want bool, ceil float64) bool {
		move(ceil)
		for range 200 {
			s.room.Tick()
			shown := s.shows(room.Thing{At: level.Vec{X: 35, Z: 2}, Radius: 0.4, Height: 1})
			s.is.NoErr(s.room.Post(func(w *room.World) {
				floor, soon := w.Level().AtTick(w.Level().Tick() + 18).Heights(1)
				s.is.True(shown || soon <= floor)
			}))
			if shown == want {
				return true
			}
		}
		return false
	}
	for range 2 { // The second time, both views are in the gallery.
		s.is.True(comesTo(false, 0))
		s.is.True(comesTo(true, 4))
	}
}
