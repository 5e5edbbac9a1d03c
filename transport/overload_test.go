package transport

import (
	"testing"
	"time"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/proto"
)

func TestTheVerdictOnLoad(t *testing.T) {
	const period, tick = 2 * proto.TickDuration, proto.TickDuration
	// A spell lasts one window. It has so many wake-ups that are on time, and so many that starve so long.
	type spell struct {
		onTime, starved int
		by              time.Duration
		busy            float64
	}
	var (
		calm    = spell{onTime: 100, busy: 0.5}
		full    = spell{onTime: 100, busy: 1}
		filling = spell{onTime: 90, starved: 10, by: tick + 1, busy: 0.9}
		jostled = spell{onTime: 90, starved: 10, by: tick + 1, busy: 0.5}
		late    = spell{onTime: 40, starved: 60, by: tick + 1}
		unfair  = spell{onTime: 75, starved: 25, by: 4 * period}
		pause   = spell{starved: 1, by: time.Minute}
		resumed = spell{onTime: 14, starved: 1, by: time.Minute}
	)
	for name, c := range map[string]struct {
		windows []spell
		want    string // after each: O for overloaded
	}{
		"steadily late, then on time":        {[]spell{late, late, calm, calm}, ".OO."},
		"late now and then":                  {[]spell{late, calm, late, calm}, "...."},
		"a few rooms starve for long":        {[]spell{unfair, unfair}, ".O"},
		"one pause falls across two windows": {[]spell{pause, resumed, calm}, "..."},
		"busy and on time":                   {[]spell{full, full, full}, "..."},
		"a little late, with CPU to spare":   {[]spell{jostled, jostled, jostled}, "..."},
		"busy, and late by fits":             {[]spell{full, filling, full, filling}, "..OO"},
		"filling up, and then still full":    {[]spell{filling, filling, full, full, calm, calm}, ".OOOO."},
	} {
		t.Run(name, func(t *testing.T) {
			var (
				p     wakeStats
				judge loadJudge
				busy  time.Duration
				got   string
			)
			for _, w := range c.windows {
				for range w.onTime {
					p.woke(period, 0, 0)
				}
				for range w.starved {
					p.woke(period, w.by, w.by)
				}
				busy += time.Duration(w.busy * float64(loadWindow))
				now := p.load()
				now.busy = busy
				judge.review(now, loadWindow)
				got += map[bool]string{false: ".", true: "O"}[judge.overloaded]
			}
			is.New(t).Equal(got, c.want)
		})
	}
}
