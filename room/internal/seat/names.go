package seat

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/tinyfps/tinyfps/proto"
)

// DefaultName is that of a player who asks for none.
func DefaultName(id int) string { return "Player " + strconv.Itoa(id) }

// freeName cleans the name that a player asked for and numbers it if it is taken.
func freeName(asked string, id int, others []string) string {
	base := proto.CleanName(asked, proto.MaxName)
	if appearance(base) == "" {
		base = DefaultName(id)
	}
	taken := make(map[string]bool, len(others))
	for _, other := range others {
		taken[appearance(other)] = true
	}
	name := base
	for n := 2; taken[appearance(name)]; n++ {
		suffix := " " + strconv.Itoa(n)
		kept := []rune(base)
		kept = kept[:min(len(kept), proto.MaxName-len(suffix))]
		for kept[len(kept)-1] == ' ' {
			kept = kept[:len(kept)-1]
		}
		name = string(kept) + suffix
	}
	return name
}

// appearance is what a reader sees of a clean name. The name itself keeps its
// invisible characters, since some of them shape their neighbours.
func appearance(name string) string {
	visible := strings.Map(func(c rune) rune {
		if invisible(c) {
			return -1
		}
		return c
	}, name)
	return strings.Join(strings.Fields(visible), " ") // A page draws two spaces as one.
}

// invisible covers Unicode's default ignorable code points, and the few other
// format characters that have no glyph.
func invisible(c rune) bool {
	return c > unicode.MaxASCII && !unicode.Is(unicode.Prepended_Concatenation_Mark, c) &&
		unicode.In(c, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

var stockColors = [...]string{
	"#e6194b", "#3cb44b", "#ffe119", "#4363d8", "#f58231", "#911eb4", "#42d4f4", "#f032e6",
	"#bfef45", "#fabed4", "#469990", "#dcbeff", "#9a6324", "#800000", "#aaffc3", "#808000",
}

// color depends on the id alone: the first free colour and the smallest free id
// are always taken together. Past the stock ones, hues advance by the golden
// angle, which keeps neighbours apart and never repeats.
func color(id int) string {
	if id < len(stockColors) {
		return stockColors[id]
	}
	hue := float64(id) * math.Pi * (3 - math.Sqrt(5))
	middle := 120 + 25*float64(id%3)
	channel := func(third float64) int { return int(middle + 85*math.Cos(hue-third*2*math.Pi/3)) }
	return fmt.Sprintf("#%02x%02x%02x", channel(0), channel(1), channel(2))
}
