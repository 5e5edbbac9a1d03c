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

// Keep returns the [Hooks.Save] and [Hooks.Restore] of a game whose state is all in one value. A build
// that uses a different name declines rooms that were saved under the old name. [Saver.Put] describes what
// is saved.
func Keep[T any](name string, state *T) (save func(*World, *Saver), restore func(*World, *Saved) error) {
	return func(_ *World, s *Saver) { s.Put(name, state) }, func(_ *World, s *Saved) error { return s.Get(name, state) }
}

// Put saves the value that pointer points to, as it is after the last Save hook has returned. Names that
// start with "_", and the name "match", are used by the library.
//
// Everything that the value leads to is saved, including unexported fields. Pointers and maps that were
// equal are equal again after a restore, but slices no longer share memory. Players, actors, entities,
// gear and levels become those of the restored room. A field with the tag save:"-" is skipped, and so are
// locks, and functions and channels in the value's own fields. A function or channel anywhere else makes
// the save fail, even while it is nil. So does an interface.
//
// A pointer to a value that rooms share, such as a row of a table, would be restored as a pointer to a
// copy. A pointer is therefore saved only if it points into another saved value, to gear, to a rand.Rand,
// or to a type that refers to a player, an actor or an entity. Any other pointer makes the save fail,
// unless its field has the tag save:",owned". That tag declares that values of the pointer's target type
// belong to this room alone.
func (s *Saver) Put(name string, pointer any) {
	if slices.ContainsFunc(s.roots, func(r persist.Root) bool { return r.Name == name }) {
		s.err = fmt.Errorf("two values were saved under the name %q", name)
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

// Get restores the value with the given name into what pointer points to.
//
// Fields are matched by name, or by a tag such as save:"oldName". A field that was not saved keeps its
// value, and a saved field that no longer exists is dropped. Get returns an error if one struct has both
// kinds of field, since that may be a rename, or if a value does not fit its field's type.
//
// Objects that the value already points to are filled in place, so hooks that are bound to them stay
// valid. The same holds for maps, and for slices of unchanged length, if their elements refer to a player,
// an actor or an entity, or their field has the tag save:",owned". Other maps and slices are replaced.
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

// UseLevel moves the room to this build's version of its map. If that version differs from the saved map,
// doors and lifts are reset. Each player and actor stays where it was if it still fits there, and
// otherwise moves to a spawn. An actor that fits at no spawn is removed.
//
// The room makes this call itself if it was on its [Config.Level]. Any other room continues on the saved
// map by default.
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

// LevelChanged reports whether the room's map differs from the map that it was saved on. The game's
// entities and stored positions may then be inside walls, so a game that has any should restart its round.
func (s *Saved) LevelChanged() bool { return !sameMap(s.savedMap, s.world.sim.Level()) }
