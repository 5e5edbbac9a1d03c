// Drawer draws one remote player with the shipped timeline, for the smoothness
// tool beside it to score. That tool describes the lines read and written.
package main

import (
	"bufio"
	"fmt"
	"io"
	"log"
	"os"
	"time"

	"github.com/tinyfps/tinyfps/interp"
	"github.com/tinyfps/tinyfps/proto"
)

func main() {
	if err := draw(os.Stdin, os.Stdout); err != nil {
		log.Fatal("drawer: ", err)
	}
}

func draw(in io.Reader, out io.Writer) error {
	var timeline interp.Timeline
	var snapshot proto.Snapshot
	lines := bufio.NewScanner(in)
	for lines.Scan() {
		var ms float64
		var via proto.Via
		p := proto.Player{Body: proto.Body{Ground: true}}
		if _, err := fmt.Sscanf(lines.Text(), "frame %g", &ms); err == nil {
			for _, d := range timeline.At(instant(ms), nil) {
				p.Body = d.Body
			}
			fmt.Fprintln(out, p.X, p.Z)
		} else if _, err := fmt.Sscanf(lines.Text(), "snap %g %d %d %g %g", &ms, &snapshot.Tick, &p.Ack, &p.X, &p.Z); err == nil {
			snapshot.Players = []proto.Player{p}
			timeline.Push(snapshot, instant(ms))
			snapshot.Via = nil
		} else if _, err := fmt.Sscanf(lines.Text(), "via %g %g", &via.X, &via.Z); err == nil {
			// A host that has given one step gives them all from then on.
			snapshot.Via, snapshot.Compact = append(snapshot.Via, via), true
		} else {
			return fmt.Errorf("line %q is not a frame, a snap or a via", lines.Text())
		}
	}
	return lines.Err()
}

func instant(ms float64) time.Time { return time.Unix(0, int64(ms*1e6)) }
