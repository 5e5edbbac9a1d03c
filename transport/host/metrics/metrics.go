// Package metrics serves a hub's metrics, and a game's own, in Prometheus's text format.
package metrics

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tinyfps/tinyfps/transport"
)

// Handler serves the hub's metrics, whose names start with "tinyfps_". At each scrape it also calls the
// functions in more, on the request's goroutine, to add their samples.
func Handler(hub *transport.Hub, more ...func(*Report)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		var r Report
		r.addHub(hub.Stats())
		for _, add := range more {
			add(&r)
		}
		w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		r.write(w)
	})
}

// A Report collects the samples of one scrape, in any order. Labels are given as pairs of a name and a value,
// and a value may be any text. Samples with the same name and labels are summed. A sample that Prometheus
// would reject is left out, and a comment in the output gives the reason.
type Report struct {
	families map[string]*family
	mistakes []string
}

type family struct {
	kind, help string
	values     map[string]float64 // by labels, as they are written
}

// Gauge reports a value that can rise and fall.
func (r *Report) Gauge(name, help string, value float64, labels ...string) {
	r.add("gauge", name, help, value, labels)
}

// Counter reports a count since the program's start. Its name should end in "_total".
func (r *Report) Counter(name, help string, value float64, labels ...string) {
	r.add("counter", name, help, value, labels)
}

var (
	validName   = regexp.MustCompile(`^[a-zA-Z_]\w*$`)
	escapeHelp  = strings.NewReplacer(`\`, `\\`, "\n", `\n`)
	escapeValue = strings.NewReplacer(`\`, `\\`, "\n", `\n`, `"`, `\"`)
)

func (r *Report) add(kind, name, help string, value float64, labels []string) {
	series, err := formatLabels(labels)
	f := r.families[name]
	switch {
	case !validName.MatchString(name):
		err = errors.New("a name has only letters, digits and underscores")
	case f != nil && f.kind != kind:
		err = errors.New("it is already a " + f.kind)
	}
	if err != nil {
		r.mistakes = append(r.mistakes, fmt.Sprintf("left out %q: %v", name, err))
		return
	}
	if f == nil {
		if r.families == nil {
			r.families = map[string]*family{}
		}
		f = &family{kind, escapeHelp.Replace(strings.ToValidUTF8(help, "\uFFFD")), map[string]float64{}}
		r.families[name] = f
	}
	f.values[series] += value
}

func formatLabels(labels []string) (string, error) {
	if len(labels)%2 != 0 {
		return "", errors.New("a label has no value")
	}
	values := map[string]string{}
	for pair := range slices.Chunk(labels, 2) {
		if _, twice := values[pair[0]]; twice || !validName.MatchString(pair[0]) || strings.HasPrefix(pair[0], "__") {
			return "", fmt.Errorf("the label %q is repeated or not a valid name", pair[0])
		}
		values[pair[0]] = escapeValue.Replace(strings.ToValidUTF8(pair[1], "\uFFFD"))
	}
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(values)) {
		pairs = append(pairs, name+`="`+values[name]+`"`)
	}
	if pairs == nil {
		return "", nil
	}
	return "{" + strings.Join(pairs, ",") + "}", nil
}

func (r *Report) write(w io.Writer) {
	for _, mistake := range r.mistakes {
		fmt.Fprintln(w, "#", mistake)
	}
	for _, name := range slices.Sorted(maps.Keys(r.families)) {
		f := r.families[name]
		fmt.Fprintf(w, "# HELP %[1]s %[2]s\n# TYPE %[1]s %[3]s\n", name, f.help, f.kind)
		for _, series := range slices.Sorted(maps.Keys(f.values)) {
			fmt.Fprintf(w, "%s%s %s\n", name, series, strconv.FormatFloat(f.values[series], 'f', -1, 64))
		}
	}
}
