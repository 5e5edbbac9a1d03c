package physics

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/tinyfps/tinyfps/proto"
)

// Buttons gives each of a game's buttons its name and its default controls.
type Buttons map[proto.Keys]proto.Binding

const padButtons = "- A B X Y LB RB LT RT Back Start LS RS Up Down Left Right"

func (buttons Buttons) check() error {
	var names, keys []string
	for bit, b := range buttons {
		switch {
		case b.Name == "" || slices.Contains(names, b.Name):
			return fmt.Errorf("physics: each button needs a unique name, but one has the name %q", b.Name)
		case bit < proto.Button || bits.OnesCount32(uint32(bit)) != 1:
			return fmt.Errorf("physics: the button %q is %d: number buttons as proto.Button << iota", b.Name, bit)
		}
		names = append(names, b.Name)
		for key := range strings.FieldsSeq(b.Key) {
			// The usual slips are "q" or "Q" for "KeyQ", and a list with commas.
			if len(key) < 2 || key[0] < 'A' || key[0] > 'Z' || strings.ContainsAny(key, ",+") {
				return fmt.Errorf(`physics: the button %q has the key %q, want codes such as "KeyQ Digit1 Mouse2"`, b.Name, key)
			}
			if slices.Contains(keys, key) {
				return fmt.Errorf("physics: the key %q is given to more than one button", key)
			}
			keys = append(keys, key)
		}
		for pad := range strings.FieldsSeq(b.Pad) {
			if !slices.Contains(strings.Fields(padButtons), pad) {
				return fmt.Errorf("physics: the button %q has the pad button %q, want one of %s", b.Name, pad, padButtons)
			}
		}
	}
	return nil
}
