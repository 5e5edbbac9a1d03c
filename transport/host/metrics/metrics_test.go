package metrics

import (
	"fmt"
	"strings"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/transport"
)

func hasSample(s transport.Stats, sample string) bool {
	var metrics strings.Builder
	var r Report
	r.addHub(s)
	r.write(&metrics)
	return strings.Count(metrics.String(), "\ntinyfps_"+sample+"\n") == 1
}

func TestCountersStartAtZero(t *testing.T) {
	is := is.New(t)
	for _, r := range transport.CloseReasons() {
		series := fmt.Sprintf(`closes_total{code="%d",reason=%q}`, r.Code, r.Text)
		is.True(hasSample(transport.Stats{}, series+" 0"))
		is.True(hasSample(transport.Stats{Closes: map[proto.Reason]uint64{r: 2}}, series+" 2"))
	}
	odd := transport.Stats{Refusals: map[int]uint64{418: 1}}
	is.True(hasSample(odd, `refusals_total{status="418"} 1`))
	is.True(hasSample(odd, `refusals_total{status="408"} 0`)) // a client that left as its room opened
	is.True(hasSample(odd, `refusals_total{status="429"} 0`))
	is.True(hasSample(odd, `refusals_total{status="503"} 0`))
}

func TestOverloadShows(t *testing.T) {
	is.New(t).True(hasSample(transport.Stats{}, "overloaded 0") && hasSample(transport.Stats{Overloaded: true}, "overloaded 1"))
}

func TestAGamesSamplesCannotSpoilTheScrape(t *testing.T) {
	var r Report
	r.Counter("kills_total", "Two\nlines.", 1, "name", "a\"} 9\nforged{\\\xff", "map", "x")
	r.Gauge("rooms", "Rooms.", 2e7)
	r.Counter("kills_total", "", 2, "map", "x", "name", "a\"} 9\nforged{\\\xfe")
	r.Gauge("kills_total", "", 1)
	r.Gauge("a\nb", "", 1)
	r.Gauge("odd", "", 1, "name")
	r.Gauge("twice", "", 1, "a", "1", "a", "2")
	var text strings.Builder
	r.write(&text)
	is.New(t).Equal(text.String(), `# left out "kills_total": it is already a counter
# left out "a\nb": a name has only letters, digits and underscores
# left out "odd": a label has no value
# left out "twice": the label "a" is repeated or not a valid name
# HELP kills_total Two\nlines.
# TYPE kills_total counter
kills_total{map="x",name="a\"} 9\nforged{\\`+"\uFFFD"+`"} 3
# HELP rooms Rooms.
# TYPE rooms gauge
rooms 20000000
`)
}
