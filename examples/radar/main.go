// Radar is a custom client: it watches a room, and draws the map and the
// players from above in the terminal.
//
//	go run ./examples/radar [ws://localhost:8787/room]
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"golang.org/x/term"

	"github.com/tinyfps/tinyfps/transport/client"
)

const (
	defaultURL = "ws://localhost:8787/"

	// The other screen, with no cursor and no wrapping; and back.
	enterScreen = "\x1b[?1049h\x1b[?25l\x1b[?7l"
	leaveScreen = "\x1b[?7h\x1b[?25h\x1b[?1049l"
)

func main() {
	flag.Usage = func() {
		fmt.Fprintf(os.Stderr, "usage: radar [URL]\nWatches the room at URL, by default %s, until Ctrl-C.\n", defaultURL)
	}
	flag.Parse()
	url := defaultURL
	if flag.NArg() > 1 {
		flag.Usage()
		os.Exit(2)
	} else if flag.NArg() == 1 {
		url = flag.Arg(0)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := watch(ctx, url, os.Stdout)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "radar:", plain(err.Error()))
		os.Exit(1)
	}
}

// watch draws the room until ctx is done or the host sends the client away.
func watch(ctx context.Context, url string, out io.Writer) error {
	c, err := client.Dial(ctx, url, client.Config{Watch: true})
	if err != nil {
		return err
	}
	defer c.Close()
	fmt.Fprint(out, enterScreen)
	defer fmt.Fprint(out, leaveScreen)

	var s screen
	frames := time.NewTicker(time.Second / 30)
	defer frames.Stop()
	for {
		view, err := c.Update(0)
		if err != nil {
			return err
		}
		cols, rows := terminalSize()
		if _, err := io.WriteString(out, s.draw(view, cols, rows)); err != nil {
			return err
		}
		select {
		case <-frames.C:
		case <-ctx.Done():
			return nil
		}
	}
}

// terminalSize is the usual 80 by 24 if the output is not a terminal.
func terminalSize() (cols, rows int) {
	cols, rows, err := term.GetSize(int(os.Stdout.Fd()))
	if err != nil || cols == 0 {
		return 80, 24
	}
	return cols, rows
}
