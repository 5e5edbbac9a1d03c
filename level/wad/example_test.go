package wad_test

import (
	"fmt"
	"log"

	"github.com/tinyfps/tinyfps/level/wad"
)

func Example() {
	file, err := wad.Open("testdata/rooms.wad")
	if err != nil {
		log.Fatal(err)
	}
	m, err := file.Map("MAP01", nil)
	if err != nil {
		log.Fatal(err)
	}
	// m.Level goes in room.Config.Level, and m.Art in web.Config.Art.
	fmt.Println(len(m.Level.Spawns()), "spawns")
	fmt.Println(m.Level.Images())
	// Output:
	// 2 spawns
	// [flats/FLOOR.png walls/BARS.png walls/SKY1.png walls/WALL.png]
}
