package room

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/room/internal/persist"
)

// This file is how a game saves its own state with its room.

// Keep returns [Hooks.Save] and [Hooks.Restore] for a game whose state is all in one value, under a name.
// A build that gives another name declines the rooms that were saved before it. See [Saver.Put] for what is saved.
func Keep[T any](name string, state *T) (save func(*World, *Saver), restore func(*World, *Saved) error) {
	return func(_ *World, s *Saver) { s.Put(name, state) }, func(_ *World, s *Saved) error { return s.Get(name, state) }
}

// Put saves the value that a pointer points to under a name, as it is when the last Save hook has returned.
//
// All that the value leads to is saved, unexported fields too. Pointers that were equal are equal again,
// and players, actors, entities, gear and levels come back as those of the restored room. A field with the tag
// save:"-" is left out, and so are the functions and channels in the value's own fields. Anywhere else those
// make the save fail, as an interface does, even while they are nil. So does a pointer to a package-level
// variable, or into a field that is left out, since it would come back leading to a copy.
func (s *Saver) Put(name string, pointer any) {
	if slices.ContainsFunc(s.roots, func(r persist.Root) bool { return r.Name == name }) {
		s.err = fmt.Errorf("two values have the name %q", name)
	}
	s.err, s.roots = errors.Join(s.err, checkPointer(name, pointer)), append(s.roots, persist.Root{Name: name, Pointer: pointer})
}

func checkPointer(name string, pointer any) error {
	if v := reflect.ValueOf(pointer); v.Kind() != reflect.Pointer || v.IsNil() {
		return fmt.Errorf("%q needs a pointer to a value, not a %T", name, pointer)
	}
	return nil
}

// Has reports whether a value was saved under a name.
func (s *Saved) Has(name string) bool { return s.decoder.Has(name) }

// Get fills in what a pointer points to from the value with a name.
//
// Fields are matched by name, or by their tag, as in save:"oldName". One that was not saved stays as it is, and one
// that is gone is dropped. It is an error if one struct has fields of both sorts, which may have been renamed, or if a
// value does not fit its field's type.
func (s *Saved) Get(name string, pointer any) error {
	if !s.Has(name) {
		return fmt.Errorf("nothing was saved as %q", name)
	}
	if err := checkPointer(name, pointer); err != nil {
		return err
	}
	if err := s.decoder.Decode(name, pointer); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// UseLevel puts the room on this build's version of its map. If that differs, its doors and lifts start afresh,
// and each player and actor stays where it was if it fits there, or else goes to a spawn. An actor that fits at no spawn is
// removed. A room that was on its [Config.Level] needs no call. Any other goes on with the map that it had.
func (s *Saved) UseLevel(l *level.Level) {
	w := s.world.enter()
	if sameMap(l, w.sim.Level()) {
		return
	}
	for _, n := range w.sim.ReplaceLevel(l) {
		w.actors[n.Slot()].Remove()
	}
	w.feed.SetLevel(w.sim.Level(), w.sim.Tick)
}

// LevelChanged reports whether the room is now on another map than when it was saved. The game's entities
// and places may then be inside walls, so a game with any should start its round again.
func (s *Saved) LevelChanged() bool { return !sameMap(s.savedMap, s.world.sim.Level()) }
