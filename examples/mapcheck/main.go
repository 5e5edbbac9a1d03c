// Mapcheck checks a map file or a map in a WAD, and can draw its floor plan with the
// problems marked.
//
//	go run ./examples/mapcheck -svg plan.svg mymap.json
//	go run ./examples/mapcheck -json -images . freedm.wad:MAP01 > map01.json
//
// The exit status is 0 if a server would load the map, even with warnings, and 1 if it would not.
// The status is 2 for a bad flag, or a file that cannot be read or written.
//
// For a map that loads, mapcheck warns about:
//   - An area that is sealed off from every spawn.
//   - An area that a player cannot leave. The warning names the obstacle that is easiest to fix.
//     A player who can reach a floor that kills is not stuck.
//   - An area that is out of reach only because a ramp is slightly too steep or a slab slightly too low.
//   - A lift with no headroom at the top.
//   - A spawn that lacks room, faces a wall, is on a steep slope or a floor that kills, or just
//     misses the slab above it.
//   - A yaw that seems to be in degrees.
//
// Mapcheck follows ramps, slabs, pads, teleporters, lifts and blocking edges, using the map's
// motion, and treats every door as open. It compares only heights, so it overlooks passages that are too
// narrow and gaps that a player can jump. Other unreachable areas, such as cover and
// windows, get no warning, but are grey in the floor plan.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/level/wad"
)

const usage = "usage: mapcheck [-svg plan.svg] [-json] [-images folder] [-art art.wad] map.json | FILE.wad[:MAP01]"

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

func run(args []string, stdout, stderr io.Writer) int {
	flags := flag.NewFlagSet("mapcheck", flag.ContinueOnError)
	svg := flags.String("svg", "", "write the floor plan to this SVG `file`, even if the map has errors")
	plain := flags.Bool("json", false, "print the map as strict JSON instead of a summary")
	images := flags.String("images", "", "write a Doom map's textures to this `folder`, under the names that the output of -json uses")
	name := flags.String("map", "", "the map `file` or FILE.wad:MAP01 to check; it can also be given as a plain argument")
	art := flags.String("art", "", "a second `WAD` or PK3 to take a Doom map's missing textures from")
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
	if *name != "" {
		paths = append(paths, *name)
	}
	if len(paths) != 1 {
		fmt.Fprintln(stderr, usage)
		return 2
	}
	path := paths[0]
	if sameFile(wad.Path(path), *svg) || sameFile(*art, *svg) {
		fmt.Fprintln(stderr, "mapcheck: -svg would overwrite the map or its art: choose another file")
		return 2
	}

	p, m, err := examine(path, *art)
	if err == nil {
		p.complain(stderr, path)
	}
	if err == nil && *svg != "" {
		err = os.WriteFile(*svg, p.draw(), 0o644)
	}
	if err == nil && *images != "" && m != nil && m.Name != "" {
		err = writeImages(*images, m)
	}
	switch {
	case err != nil:
		fmt.Fprintln(stderr, "mapcheck:", err)
		return 2
	case m == nil:
		return 1
	case *plain:
		file, _ := p.MarshalJSON() // it cannot fail
		fmt.Fprintf(stdout, "%s\n", file)
	default:
		fmt.Fprintf(stdout, "%s: ok: %s, %s, %d bytes to send\n", path,
			count(len(p.Sectors), "sector"), count(len(p.Spawns), "spawn"), len(m.Level.Message()))
	}
	return 0
}

// examine loads and surveys a map. One that is refused is nil, but has a plan.
func examine(path, art string) (plan, *wad.Map, error) {
	m, err := wad.Load(path, art)
	if _, unreadable := errors.AsType[*fs.PathError](err); unreadable {
		return plan{}, nil, err
	}
	if bad, ok := errors.AsType[*level.Error](err); ok {
		return plan{Map: bad.Map, problems: bad.Problems}, nil, nil
	}
	if err != nil {
		return plan{problems: []level.Problem{{Text: strings.TrimPrefix(err.Error(), wad.Path(path)+": ")}}}, nil, nil
	}
	p := survey(m.Level)
	if m.Warning != "" {
		p.problems = append(p.problems, level.Problem{Text: m.Warning})
	}
	return p, m, nil
}

func (p plan) complain(w io.Writer, path string) {
	for _, problem := range p.problems {
		where := path
		if problem.Line > 0 {
			where = fmt.Sprint(path, ":", problem.Line)
		}
		if p.level != nil {
			where += ": warning"
		}
		fmt.Fprintf(w, "%s: %s\n", where, problem.Text)
	}
}

func writeImages(folder string, m *wad.Map) error {
	for _, image := range m.Level.Images() {
		path := filepath.Join(folder, filepath.FromSlash(image))
		data, err := fs.ReadFile(m.Art, image)
		if err == nil {
			err = os.MkdirAll(filepath.Dir(path), 0o755)
		}
		if err == nil {
			err = os.WriteFile(path, data, 0o644)
		}
		if err != nil {
			return err
		}
	}
	return nil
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
