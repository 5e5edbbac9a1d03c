package main

import (
	"context"
	"errors"
	"math"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/interp"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/client"
)

func TestDraw(t *testing.T) {
	is := is.New(t)
	box, err := level.Parse([]byte(`{"sectors":[{"pts":[[0,0],[15,0],[15,11],[0,11]],"floor":0,"ceil":3}],"spawns":[[1,1,0]]}`))
	is.NoErr(err)
	view := client.View{
		Level: box,
		Roster: proto.Roster{Players: []proto.Member{
			{ID: 0, Name: "Ann", Color: "#e6194b"},
			{ID: 12, Name: "\x1b]0;x\a\u202e", Color: "\x1b[5m"},
		}},
		Others: []interp.Drawn{
			{Body: proto.Body{X: 4, Z: 5, Yaw: -math.Pi / 2}},
			{Body: proto.Body{X: 15, Z: 11}, Seen: proto.Seen{ID: 12}},
			{Body: proto.Body{X: 1e30}, Seen: proto.Seen{ID: 12}},
			{Seen: proto.Seen{ID: 7}}, // not yet in the roster
		},
	}
	var s screen
	is.True(strings.Contains(s.draw(view, legendCols+8, 4), "38;2;230;25;75m→0"))
	is.Equal(regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(strings.Join(s.lines[1:], "\n"), ""), ""+
		"⡏⠉⠉⠉⠉⠉⠉⢹   0 Ann\n"+
		"⡇ →0   ⢸  12 ?]0;x??\n"+
		"⣇⣀⣀⣀⣀⣀⣀↑")
	is.Equal(s.draw(view, legendCols+8, 4), "") // nothing has changed

	view.Reconnecting = errors.New("gone\x1b")
	is.True(strings.Contains(s.draw(view, 0, 0), "reconnecting: gone?"))
}

// A terminal calls seen when it is sent some text.
type terminal struct {
	strings.Builder
	want string
	seen func()
}

func (t *terminal) WriteString(s string) (int, error) {
	if strings.Contains(s, t.want) {
		t.seen()
	}
	return t.Builder.WriteString(s)
}

func TestWatchesARoom(t *testing.T) {
	is := is.New(t)
	hub, err := transport.NewHub(transport.Config{})
	is.NoErr(err)
	defer func() { is.NoErr(hub.Shutdown(context.Background())) }()
	server := httptest.NewServer(hub)
	defer server.Close()
	url := "ws" + strings.TrimPrefix(server.URL, "http")
	ann, err := client.Dial(t.Context(), url, client.Config{Name: "Ann"})
	is.NoErr(err)
	defer ann.Close()

	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	var seats int
	out := &terminal{want: "0\x1b[0;", seen: func() { // her id on the plan
		seats = hub.Stats().Players
		cancel()
	}}
	is.NoErr(watch(ctx, url, out))
	is.Equal(seats, 1) // the radar took none
	is.True(strings.Contains(out.String(), "0 Ann") && strings.HasSuffix(out.String(), leaveScreen))
}
