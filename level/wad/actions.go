package wad

import (
	"github.com/tinyfps/tinyfps/level/wad/internal/drawing"
)

// A trigger is a thing that gives its special to the sector that it is in.
type trigger struct {
	drawing.Thing
	sector int
}

// onArrival reports whether the trigger goes off for whoever comes to stand in its sector.
func (t trigger) onArrival() bool {
	return t.Kind == enters || t.Kind == hitsFloor || t.Kind == hitsFakeFloor
}

func (c *conversion) sectorTriggers() (triggers []trigger) {
	for _, t := range c.Things {
		if sector := c.sectorAt(t.Vertex); isTrigger(t) && sector != drawing.None {
			triggers = append(triggers, trigger{t, sector})
		}
	}
	return triggers
}

// addHarm makes damaging floors of the triggers that hurt. A control sector passes that on to its 3D floors.
func (c *conversion) addHarm(triggers []trigger) {
	for _, t := range triggers {
		if a := t.Action(); a.Verb == drawing.Hurt && t.onArrival() {
			c.Sectors[t.sector].Damage = max(c.Sectors[t.sector].Damage, a.Amount)
		}
	}
}

// addActions adds what lines and triggers do: doors, lifts, teleporters and pads.
func (c *conversion) addActions(triggers []trigger) {
	todo := orders{bySector: map[int][]drawing.Action{}, given: map[drawing.Action]bool{}}
	pushes := map[int]push{}
	for i := range c.Lines {
		if l := &c.Lines[i]; !c.followLine(l, todo, pushes) {
			c.omitted.specials = append(c.omitted.specials, l.Written)
		}
	}
	for _, t := range triggers {
		if !c.followTrigger(t, todo, pushes) {
			c.omitted.specials = append(c.omitted.specials, t.Number)
			c.scripted[t.sector] = c.scripted[t.sector] || t.onArrival()
		}
	}
	spent := c.StaticTags()
	for a := range todo.given {
		delete(spent, a.Tag)
	}
	c.addMovers(todo.bySector, spent)
	c.addPads(pushes)
}

// followLine reports whether we can do what a line does.
func (c *conversion) followLine(l *drawing.Line, todo orders, pushes map[int]push) bool {
	front, back := c.SectorOn(l, 0), c.SectorOn(l, 1)
	switch a := l.Action(); a.Verb {
	case drawing.Nothing:
	case drawing.Unknown, drawing.Hurt:
		return false
	case drawing.Teleport, drawing.TeleportToLine:
		if to, ok := c.destination(a, l); ok {
			c.teleports[l] = to
		} else {
			c.omitted.deadEnds++
		}
	case drawing.Thrust:
		// Such lines go round a pad, so it is the smaller side. A large area is no pad.
		const largestPad = 256 * 256
		if front == drawing.None || back == drawing.None || l.Switch {
			return false
		}
		if c.areas[front] < c.areas[back] {
			back = front
		}
		return c.areas[back] <= largestPad && addPush(pushes, back, a)
	default:
		c.order(todo, a, front, back)
	}
	return true
}

// followTrigger reports whether we can do what a trigger does.
func (c *conversion) followTrigger(t trigger, todo orders, pushes map[int]push) bool {
	switch a := t.Action(); a.Verb {
	case drawing.Nothing:
	case drawing.Unknown, drawing.TeleportToLine:
		return false
	case drawing.Hurt:
		return t.onArrival()
	case drawing.Thrust:
		return t.onArrival() && addPush(pushes, t.sector, a)
	case drawing.Teleport:
		// Ours takes whoever is over the floor, so it cannot wait at the bottom of a pit.
		to, ok := c.destination(a, nil)
		if !ok || !t.onArrival() || c.pieces[t.sector] == nil || t.Kind != enters && c.canPassOver(t.sector) {
			return false
		}
		c.out.Sectors[t.sector].Teleport = &to
	default:
		c.order(todo, a, t.sector, drawing.None)
	}
	return true
}

// canPassOver reports whether a player may cross a sector far above its floor.
func (c *conversion) canPassOver(sector int) bool {
	s := &c.Sectors[sector]
	for _, n := range c.Neighbours(sector) {
		if next := &c.Sectors[n]; next.Floor > s.Floor+playerHeight && min(next.Ceil, s.Ceil)-next.Floor >= playerHeight {
			return true
		}
	}
	return c.out.Sectors[sector].Slabs != nil
}

// orders are the actions that move each sector.
type orders struct {
	bySector map[int][]drawing.Action
	given    map[drawing.Action]bool // to a tag
}

// order passes an action on to the sectors with its tag, or else to the one behind its line.
func (c *conversion) order(todo orders, a drawing.Action, front, back int) {
	if a.Verb == drawing.ToFront && front != drawing.None {
		a.Amount = c.Sectors[front].Floor
	}
	switch {
	case a.Tag == 0 && back != drawing.None:
		todo.bySector[back] = append(todo.bySector[back], a)
	case a.Tag != 0 && !todo.given[a]:
		todo.given[a] = true
		for _, sector := range c.Tagged(a.Tag) {
			todo.bySector[sector] = append(todo.bySector[sector], a)
		}
	}
}
