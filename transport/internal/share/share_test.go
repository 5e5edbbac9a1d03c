package share

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/netip"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/matryer/is"
)

type holder struct {
	groups []string
	use    Use
}

func (h *holder) Use() Use { return h.use }

func from(addr string) []string { return Groups(netip.MustParseAddr(addr), "") }

func survey(capacity int, holders []*holder) *Survey[*holder] {
	var all []Holding[*holder]
	for i, h := range holders {
		all = append(all, Holding[*holder]{h, h.groups, 1 / float64(capacity), uint64(i)})
	}
	return newSurvey(all)
}

func many(n int, addr string, use Use) (all []*holder) {
	for range n {
		all = append(all, &holder{from(addr), use})
	}
	return all
}

// Whatever the mix, a seat in use goes only from a group that has over half of the
// host, and never for a newcomer of that group.
func TestOnlyAHogLosesPlayers(t *testing.T) {
	is, random := is.New(t), rand.New(rand.NewPCG(1, 2))
	someone := func() []string {
		skewed := func() int { return random.IntN(1 + random.IntN(3)) }
		return Groups(netip.AddrFrom4([4]byte{10, byte(skewed()), byte(skewed()), byte(skewed())}), []string{"", "", "a"}[skewed()])
	}
	dropped := 0
	for range 2000 {
		holders := make([]*holder, 2+random.IntN(12))
		for i := range holders {
			holders[i] = &holder{someone(), Playing - Use(random.IntN(1+random.IntN(6)))}
		}
		capacity := len(holders)
		for s := survey(capacity, holders); ; {
			newcomer := someone()
			loser, ok := s.Choose(newcomer)
			if !ok {
				break
			}
			if loser.use >= Held {
				dropped++
				is.True(slices.ContainsFunc(loser.groups, func(g string) bool {
					size := 0
					for _, h := range holders {
						if slices.Contains(h.groups, g) {
							size++
						}
					}
					return 2*size > capacity && !slices.Contains(newcomer, g)
				}))
			}
			is.True(slices.Contains(holders, loser)) // and nobody is taken twice
			holders = slices.DeleteFunc(holders, func(h *holder) bool { return h == loser })
		}
	}
	is.True(dropped > 50)
}

func TestWhoGivesWay(t *testing.T) {
	const a, b, c, newcomer = "192.0.2.1", "198.51.100.1", "203.0.113.1", "10.0.0.1"
	for name, test := range map[string]struct {
		holders [][]*holder
		want    int // an index, or -1 for a refusal
	}{
		"exactly half keeps its players":           {[][]*holder{many(3, a, Playing), many(3, b, Playing)}, -1},
		"a hog's held seat before its player":      {[][]*holder{many(1, a, Held), many(2, a, Playing), many(1, b, Held)}, 0},
		"a hog's idler before another's spectator": {[][]*holder{many(1, b, Waiting), many(1, a, Idle), many(2, a, Playing)}, 1},
		"any spectator before a hog's player":      {[][]*holder{many(1, b, Waiting), many(3, a, Playing)}, 0},
		"the larger address's spectator":           {[][]*holder{many(1, a, Waiting), many(1, a, Playing), many(1, b, Waiting), many(1, c, Playing)}, 0},
		"not someone who has only just come":       {[][]*holder{many(1, a, Arriving), many(1, b, Arriving), many(1, c, Playing)}, -1},
		"but the oldest of a crowd of them":        {[][]*holder{many(2, a, Arriving), many(2, b, Playing), many(2, c, Playing)}, 0},
		"and a flood before a hog's player":        {[][]*holder{many(1, b, Arriving), many(1, c, Arriving), many(3, a, Playing)}, 0},
		"the address that makes its network a hog": {[][]*holder{many(2, a, Playing), many(1, "192.0.2.2", Playing), many(1, b, Playing)}, 1},
		"a hog replaces only its own":              {[][]*holder{many(1, b, Silent), many(3, newcomer, Playing)}, -1},
		"as behind a proxy that hides addresses":   {[][]*holder{many(2, newcomer, Playing), many(2, newcomer, Silent)}, 2},
	} {
		t.Run(name, func(t *testing.T) {
			holders := slices.Concat(test.holders...)
			loser, _ := survey(len(holders), holders).Choose(from(newcomer))
			is.New(t).Equal(slices.Index(holders, loser), test.want)
		})
	}
}

func TestWhoeverHasSatDownSinceTheSurveyIsSafe(t *testing.T) {
	holders := slices.Concat(many(1, "192.0.2.1", Waiting), many(1, "198.51.100.1", Playing))
	s := survey(2, holders)
	holders[0].use = Playing
	_, ok := s.Choose(from("10.0.0.1"))
	is.New(t).True(!ok)
}

func TestAHogShedsOnlyForOthersAndOnlyDownToHalf(t *testing.T) {
	is := is.New(t)
	hog := many(7, "192.0.2.1", Playing)
	is.Equal(survey(10, slices.Concat(hog, many(1, "198.51.100.1", Waiting))).Hog(), "")
	s := survey(10, slices.Concat(hog, many(1, "198.51.100.1", Playing)))
	for _, want := range []*holder{hog[6], hog[5], nil} {
		got, _ := s.Surplus()
		is.True(got == want)
	}
}

func TestARationGrowsWithSeatsAndBindsANetworkToo(t *testing.T) {
	is := is.New(t)
	var r Ration
	megabytes := func(groups func(i int) []string) (n int) {
		for ; r.Take(groups(n), 1<<20); n++ {
		}
		return n
	}
	school := func(int) []string { return from("192.0.2.1") }
	is.Equal(megabytes(school), 32)
	r.Refill(time.Second, nil)
	is.Equal(megabytes(school), 2)
	r.Refill(time.Second, slices.Repeat([][]string{school(0)}, 320))
	is.Equal(megabytes(school), 12)
	is.Equal(megabytes(func(i int) []string { return from(fmt.Sprintf("2001:db8:1:%x00::", i)) }), 128)
	r.Refill(time.Minute, nil)
	is.True(!r.InUse())
}

func TestAPaceKeepsItsRateAndOneGroupsQueueHoldsUpNobodyElse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		is, p, start := is.New(t), new(Pace), time.Now()
		gap := func() time.Duration { return paceBurst / 5 }
		var crowd sync.WaitGroup
		for i := range 106 {
			crowd.Go(func() { is.NoErr(p.Wait(t.Context(), from(fmt.Sprintf("2001:db8:1:%x00::", i)), gap)) })
			synctest.Wait()
		}
		is.NoErr(p.Wait(t.Context(), from("2001:db8:2::"), gap))
		is.Equal(time.Since(start), 2*gap())

		impatient, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		is.Equal(p.Wait(impatient, from("2001:db8:1::"), gap), context.DeadlineExceeded)
		crowd.Wait()
		is.Equal(time.Since(start), 101*gap())
		is.Equal(len(p.queues), 0)
	})
}
