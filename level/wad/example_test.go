package wad_test

import (
	"fmt"
	"io/fs"
	"log"

	"github.com/tinyfps/tinyfps/level/wad"
)

func Example() {
	m, err := wad.Load("testdata/rooms.wad:MAP01", "")
	if err != nil {
		log.Fatal(err)
	}
	// m.Level goes in room.Config.Level, and m.Art in web.Config.Art.
	fmt.Println(len(m.Level.Spawns()), "spawns")
	fmt.Println(len(m.Level.Images()), "images")
	// Output:
	// 2 spawns
	// 4 images
}

// allArt holds the images of several maps.
type allArt []fs.FS

func (all allArt) Open(name string) (fs.File, error) {
	for _, art := range all {
		if file, err := art.Open(name); err == nil {
			return file, nil
		}
	}
	return nil, fs.ErrNotExist
}

// A game that changes maps gives the page the art of them all.
func Example_severalMaps() {
	file, err := wad.Open("testdata/rooms.wad")
	if err != nil {
		log.Fatal(err)
	}
	var art allArt
	for _, name := range file.Maps() {
		m, err := file.Map(name, nil)
		if err != nil {
			log.Fatal(err)
		}
		art = append(art, m.Art)
	}
	_, err = fs.Stat(art, "walls/WALL.png")
	fmt.Println(err == nil)
	// Output: true
}
