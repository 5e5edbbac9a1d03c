// Gallery is the browser tests' server for art. Its images are plain colours, so
// that a pixel says which one was drawn. "next" and "slabs" change the map, and
// "raise" lifts the second map's floor.
package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"log"
	"net/http"
	"net/http/httptest"
	"testing/fstest"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/web"
)

// The first player faces the wall at z = 0, and the second stands before it.
const (
	firstMap = `{"lamps": false, "sky": "cyan.png", "spawns": [[4, 5], [6, 2]],
		"textures": [{"name": "quarters", "scale": 2}],
		"sectors": [{"pts": [[0, 0], [2, 0], [5, 0], [8, 0], [8, 8], [0, 8]], "floor": 0, "ceil": 3,
			"ft": "green.png", "wt": "blue.png", "ct": "sky",
			"edges": [{"from": [0, 0], "to": [2, 0], "wt": "lost.png"}, {"from": [2, 0], "to": [5, 0], "wt": ["quarters", 0.5, 0.5]}]}]}`
	secondMap = `{"sky": "yellow.png", "spawns": [[4, 5], [4, 7]], "sectors": [
		{"pts": [[0, 2], [8, 2], [8, 8], [0, 8]], "floor": 0, "ceil": 3, "ft": "red.png", "wt": "green.png", "ct": "sky"},
		{"pts": [[0, 0], [8, 0], [8, 2], [0, 2]], "floor": 0, "ceil": 3, "wt": "blue.png", "ct": "sky", "tag": "stage"}]}`
	thirdMap = `{"lamps": false, "spawns": [[4, 5]], "sectors": [
		{"pts": [[0, 0], [8, 0], [8, 8], [0, 8]], "floor": [[0, 0, 5], [0, 0.5, 0]], "ceil": 4, "ft": "red.png", "wt": "green.png", "slabs": [
			{"pts": [[0, 0], [8, 0], [8, 2], [0, 2]], "top": 3, "bottom": 2.5, "wt": "yellow.png", "ct": "cyan.png"},
			{"pts": [[0, 0], [4, 0], [4, 3], [0, 3]], "top": 0.6, "bottom": 0, "kind": "water", "ft": "blue.png", "wt": "blue.png"}]}]}`
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// picture is a square PNG of the colours, row by row from the top.
func picture(side int, colors ...color.RGBA) *fstest.MapFile {
	pixels := image.NewRGBA(image.Rect(0, 0, side, side))
	for i, c := range colors {
		pixels.Set(i%side, i/side, c)
	}
	var file bytes.Buffer
	if err := png.Encode(&file, pixels); err != nil {
		log.Fatal(err)
	}
	return &fstest.MapFile{Data: file.Bytes()}
}

func art() fstest.MapFS {
	const on = 200
	red, green, blue := color.RGBA{on, 0, 0, 255}, color.RGBA{0, on, 0, 255}, color.RGBA{0, 0, on, 255}
	yellow, cyan, none := color.RGBA{on, on, 0, 255}, color.RGBA{0, on, on, 255}, color.RGBA{}
	return fstest.MapFS{
		"red.png": picture(1, red), "green.png": picture(1, green), "blue.png": picture(1, blue),
		"yellow.png": picture(1, yellow), "cyan.png": picture(1, cyan),
		"quarters.png": picture(2, red, yellow, green, cyan),
		"flag.png":     picture(2, red, none, red, none),
	}
}

func main() {
	first, second := must(level.Parse([]byte(firstMap))), must(level.Parse([]byte(secondMap)))
	third := must(level.Parse([]byte(thirdMap)))
	hooks := room.Hooks{
		Join: func(w *room.World, p *room.Player) error {
			return w.Teleport(p, w.Level().Spawns()[p.ID()%2])
		},
		Message: func(w *room.World, p *room.Player, m proto.Message) {
			switch m.Type {
			case "next":
				w.SetLevel(second)
				must(0, w.Teleport(p, second.Spawns()[0]))
			case "slabs":
				w.SetLevel(third)
				must(0, w.Teleport(p, third.Spawns()[0]))
			case "raise":
				must(0, w.MoveSector("stage", 2, 3, 8))
			}
		},
	}
	hub := must(transport.NewHub(transport.Config{NewRoom: func(string) (room.Config, error) {
		return room.Config{Level: first, Hooks: hooks}, nil
	}}))
	mux := http.NewServeMux()
	mux.Handle("/rooms/", http.StripPrefix("/rooms", hub))
	mux.Handle("/", web.Handler(web.Config{Rooms: "rooms", Art: art()}))
	fmt.Println(httptest.NewServer(mux).URL + "/")
	select {}
}
