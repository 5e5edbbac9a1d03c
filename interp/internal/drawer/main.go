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
	lines := bufio.NewScanner(in)
	for lines.Scan() {
		var ms float64
		var tick uint16
		p := proto.Player{Body: proto.Body{Ground: true}}
		if _, err := fmt.Sscanf(lines.Text(), "frame %g", &ms); err == nil {
			for _, d := range timeline.At(instant(ms), nil) {
				p.Body = d.Body
			}
			fmt.Fprintln(out, p.X, p.Z)
		} else if _, err := fmt.Sscanf(lines.Text(), "snap %g %d %d %g %g", &ms, &tick, &p.Ack, &p.X, &p.Z); err == nil {
			timeline.Push(proto.Snapshot{Tick: tick, Players: []proto.Player{p}}, instant(ms))
		} else {
			return fmt.Errorf("line %q is neither a frame nor a snap", lines.Text())
		}
	}
	return lines.Err()
}

func instant(ms float64) time.Time { return time.Unix(0, int64(ms*1e6)) }
