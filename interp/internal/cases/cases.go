// Package cases holds the Go packages and the browser client to the same
// answers. A Go test records its calls and their results in a file, which the
// browser client's tests replay.
package cases

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"strings"
)

// tolerance allows for the last bits, in which platforms and languages differ.
const tolerance = 1e-4

// A Call is one line of a file: an operation, its arguments and its results.
type Call struct {
	Op   string    `json:"op"`
	In   []float64 `json:"in,omitempty"`
	Want []float64 `json:"want,omitempty"`
}

// Check compares calls with those in the file at path. With update it rewrites
// the file first.
func Check(path string, calls []Call, update bool) error {
	if update {
		if err := write(path, calls); err != nil {
			return err
		}
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var recorded []Call
	if err := json.Unmarshal(data, &recorded); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if len(recorded) != len(calls) {
		return fmt.Errorf("%s has %d calls, not %d", path, len(recorded), len(calls))
	}
	for i, r := range recorded {
		if c := calls[i]; c.Op != r.Op || !same(c.In, r.In) || !same(c.Want, r.Want) {
			return fmt.Errorf("%s:%d: recorded %v, but got %v; if that is right, run with -update and mend the browser client", path, i+2, r, c)
		}
	}
	return nil
}

func same(a, b []float64) bool {
	for i := range min(len(a), len(b)) {
		if near := math.Abs(a[i]-b[i]) <= tolerance; !near {
			return false
		}
	}
	return len(a) == len(b)
}

func write(path string, calls []Call) error {
	var lines []string
	for _, c := range calls {
		short := Call{Op: c.Op, In: c.In}
		for _, v := range c.Want {
			short.Want = append(short.Want, math.Round(v*1e5)/1e5)
		}
		line, err := json.Marshal(short)
		if err != nil {
			return err
		}
		lines = append(lines, string(line))
	}
	return os.WriteFile(path, []byte("[\n"+strings.Join(lines, ",\n")+"\n]\n"), 0o644)
}

// Flag is a bool as the files hold it.
func Flag(b bool) float64 {
	if b {
		return 1
	}
	return 0
}
