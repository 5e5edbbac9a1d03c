package level

import (
	"bytes"
	_ "embed"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/tinyfps/tinyfps/level/internal/compile"
)

// Load reads and compiles the map file at path. If the file can be read but is not a valid map, the
// error wraps an [*Error].
func Load(path string) (*Level, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, MaxBytes+1))
	if err != nil {
		return nil, err
	}
	l, err := Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return l, nil
}

// Parse compiles a map file or a [Level.Message]. Any error is an [*Error].
func Parse(data []byte) (*Level, error) { return newLevel(compile.File(data)) }

// ReadMessage is like [Parse], but accepts only a trusted [Level.Message]. It checks almost nothing,
// and may panic on other input. A program that calls only ReadMessage, such as a game's rules in
// WebAssembly, does not link the map compiler. The level has no [Level.GzipMessage].
func ReadMessage(message []byte) (*Level, error) { return newLevel(compile.Message(message)) }

// Compile checks a map and builds a level from a copy of it. Any error is an [*Error]. Time and memory
// grow about linearly with the number of corners.
func Compile(m Map) (*Level, error) { return newLevel(compile.Copy(m)) }

func newLevel(r *compile.Result, err error) (*Level, error) {
	if err != nil {
		return nil, err
	}
	return &Level{r.Geometry.With(nil), r}, nil
}

//go:embed hall.json
var hallFile []byte

// hall has no initialiser, which would link the compiler into every program that
// imports this package, such as a game's rules in WebAssembly.
var hall struct {
	once  sync.Once
	level *Level
}

// Hall returns the stock level, which is built into every client.
func Hall() *Level {
	hall.once.Do(func() {
		var err error
		if hall.level, err = Parse(hallFile); err != nil {
			panic(err)
		}
	})
	return hall.level
}

// IsHall reports whether l has the same content as [Hall].
func (l *Level) IsHall() bool { return bytes.Equal(l.Message(), Hall().Message()) }
