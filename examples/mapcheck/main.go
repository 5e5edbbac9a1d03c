// Mapcheck checks a map file, and can draw its plan with the problems marked.
//
//	go run ./examples/mapcheck -svg plan.svg mymap.json
//
// It exits with 0 if a host would load the map, 1 if not, and 2 if it could not
// do its job.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"

	"github.com/tinyfps/tinyfps/level"
)

const usage = "usage: mapcheck [-svg plan.svg] [-json] map.json"

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

func run(args []string, stdout, stderr io.Writer) int {
	flags := flag.NewFlagSet("mapcheck", flag.ContinueOnError)
	svg := flags.String("svg", "", "draw the plan into this `file`, even for a map that fails")
	plain := flags.Bool("json", false, "print the map as strict JSON instead of a summary")
	flags.SetOutput(stderr)
	flags.Usage = func() {
		fmt.Fprintln(stderr, usage)
		flags.PrintDefaults()
	}
	var paths []string
	for { // flags may also follow the file
		if err := flags.Parse(args); errors.Is(err, flag.ErrHelp) {
			return 0
		} else if err != nil {
			return 2
		}
		if flags.NArg() == 0 {
			break
		}
		paths, args = append(paths, flags.Arg(0)), flags.Args()[1:]
	}
	if len(paths) != 1 {
		fmt.Fprintln(stderr, usage)
		return 2
	}
	path := paths[0]
	if sameFile(path, *svg) {
		fmt.Fprintln(stderr, "mapcheck: -svg names the map itself: choose another file")
		return 2
	}

	var p plan
	l, err := level.Load(path)
	if bad, ok := errors.AsType[*level.Error](err); ok {
		p = plan{Map: bad.Map, problems: bad.Problems, refused: true}
	} else if err != nil {
		fmt.Fprintln(stderr, "mapcheck:", err)
		return 2
	} else {
		p = survey(l)
	}

	for _, problem := range p.problems {
		where := path
		if problem.Line > 0 {
			where = fmt.Sprint(path, ":", problem.Line)
		}
		if !p.refused {
			where += ": warning"
		}
		fmt.Fprintf(stderr, "%s: %s\n", where, problem.Text)
	}
	if *svg != "" {
		if err := os.WriteFile(*svg, p.draw(), 0o644); err != nil {
			fmt.Fprintln(stderr, "mapcheck:", err)
			return 2
		}
	}
	switch {
	case p.refused:
		return 1
	case *plain:
		file, _ := p.MarshalJSON() // it cannot fail
		fmt.Fprintf(stdout, "%s\n", file)
	default:
		fmt.Fprintf(stdout, "%s: ok: %s, %s, %d bytes to send\n", path,
			count(len(p.Sectors), "sector"), count(len(p.Spawns), "spawn"), len(l.Message()))
	}
	return 0
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
