package room

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/tinyfps/tinyfps/proto"
)

// freeName cleans the name that a player asked for and numbers it if it is taken.
func (r *rules) freeName(asked string, id int) string {
	base := proto.CleanName(asked, proto.MaxName)
	if base == "" {
		base = "Player " + strconv.Itoa(id)
	}
	name := base
	for n := 2; slices.ContainsFunc(r.players, func(p *Player) bool { return p.name == name }); n++ {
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
