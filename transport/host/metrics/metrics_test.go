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
