package kit

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"time"

	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// MaxWeapons is the most weapons that a player can carry.
const MaxWeapons = 8

// maxPellets leaves some of a step's events for the rest of the rules.
const maxPellets = 12

// A Weapon describes one kind of gun. The server's Event hook decides what its shots do.
type Weapon struct {
	// Interval is the time from one shot to the next.
	Interval time.Duration
	// Automatic fires for as long as the button is held. Otherwise each shot needs a press.
	Automatic bool
	// Magazine is the number of shots in a full magazine. Zero means that the weapon needs no ammunition.
	Magazine uint16
	// Spare is the reserve ammunition that a player starts with. Zero is unlimited.
	Spare uint16
	// Reload is the time to fill the magazine. Zero means that the weapon never reloads, so it has only
	// its magazine until a hook adds to [Arms].Loaded.
	Reload time.Duration
	// Spread is the largest angle between a shot and the view direction, in radians.
	Spread float64
	// Pellets is how many rays one shot has, up to 12. Zero is one.
	Pellets int
	// Projectile, if it has a Kind, is what the weapon launches.
	Projectile physics.Projectile
	// Pickup means that players start without the weapon. A hook grants it by setting [Arms].Owned.
	Pickup bool
}

// Weapons describes the weapons that a player can carry, and their buttons. Only Fire is required: an
// empty weapon reloads by itself.
type Weapons struct {
	List []Weapon // of up to [MaxWeapons]
	// Next changes to the next weapon that the player owns.
	Fire, Reload, Next proto.Keys
	// Select has a button for each weapon in List, in the same order.
	Select []proto.Keys
	// Switch is how long a change of weapon takes. Zero is a quarter of a second.
	Switch time.Duration
}

// Arms is the state of one player's weapons. Make it a field of the game's gear. Its arrays are indexed
// like [Weapons].List.
type Arms struct {
	Held      uint8 `gear:"public"`
	Reloading Timer `gear:"public"`
	// Wait is the time until the next shot.
	Wait          Timer
	Owned         [MaxWeapons]bool
	Loaded, Spare [MaxWeapons]uint16
	// Seed determines the spread, and changes with each shot. A hook may set it to any value.
	Seed uint32
}

// Full returns the arms of a newly spawned player. It panics if there are too many weapons or pellets, so
// that the mistake shows when the program starts.
func (w Weapons) Full() (a Arms) {
	if max(len(w.List), len(w.Select)) > MaxWeapons {
		panic(fmt.Sprintf("kit: Weapons has %d in List and %d in Select, and the limit is %d", len(w.List), len(w.Select), MaxWeapons))
	}
	for i, weapon := range w.List {
		if weapon.Pellets > maxPellets {
			panic(fmt.Sprintf("kit: weapon %d has %d pellets, and the limit is %d", i, weapon.Pellets, maxPellets))
		}
		a.Owned[i], a.Loaded[i], a.Spare[i] = !weapon.Pickup, weapon.Magazine, weapon.Spare
	}
	return a
}

// Step takes one step of switching, reloading and firing.
func (w Weapons) Step(s *physics.Stepper, a *Arms, in proto.Input) {
	a.Wait.Step()
	w.change(s, a, in)
	if int(a.Held) >= len(w.List) || !a.Owned[a.Held] {
		return
	}
	weapon := &w.List[a.Held]
	if a.Reloading > 0 {
		if !a.Reloading.Step() {
			return
		}
		a.refill(weapon)
	}

	empty := weapon.Magazine > 0 && a.Loaded[a.Held] == 0
	switch {
	case weapon.Reload > 0 && a.wanted(weapon) > 0 && (in.Pressed(w.Reload) || empty):
		a.Reloading.Start(max(weapon.Reload, proto.TickDuration))
		a.emit(s, Reloading)
	case a.Wait > 0:
	case empty && in.Pressed(w.Fire):
		a.emit(s, Clicked)
	case !empty && (in.Pressed(w.Fire) || weapon.Automatic && in.Held(w.Fire)):
		a.fire(s, weapon)
	}
}

// change takes up the weapon that the input asks for. That ends a reload, but never shortens
// the wait after a shot.
func (w Weapons) change(s *physics.Stepper, a *Arms, in proto.Input) {
	want := int(a.Held)
	if in.Pressed(w.Next) {
		for i := len(w.List) - 1; i > 0; i-- {
			if next := (int(a.Held) + i) % len(w.List); a.Owned[next] {
				want = next
			}
		}
	}
	for i, button := range w.Select {
		if in.Pressed(button) && a.Owned[i] {
			want = i
		}
	}
	if want != int(a.Held) {
		var wait Timer
		wait.Start(cmp.Or(w.Switch, time.Second/4))
		a.Held, a.Reloading, a.Wait = uint8(want), 0, max(a.Wait, wait)
		a.emit(s, Switched)
	}
}

// wanted returns how many shots a reload would put in the weapon that is held.
func (a *Arms) wanted(weapon *Weapon) uint16 {
	space := weapon.Magazine - min(a.Loaded[a.Held], weapon.Magazine)
	if weapon.Spare == 0 {
		return space
	}
	return min(space, a.Spare[a.Held])
}

func (a *Arms) refill(weapon *Weapon) {
	n := a.wanted(weapon)
	a.Loaded[a.Held] += n
	a.Spare[a.Held] -= min(n, a.Spare[a.Held])
}

func (a *Arms) fire(s *physics.Stepper, weapon *Weapon) {
	a.Wait.Start(weapon.Interval)
	a.Loaded[a.Held] -= min(a.Loaded[a.Held], 1)
	name := Fired
	for range max(weapon.Pellets, 1) {
		e := a.emit(s, name)
		e.Projectile, name = weapon.Projectile, Pellet
		if weapon.Spread > 0 {
			e.Yaw, e.Pitch = a.stray(s, weapon.Spread)
		}
	}
}

// stray returns a direction that is within an angle of the view, each as likely as any other.
func (a *Arms) stray(s *physics.Stepper, angle float64) (yaw, pitch float64) {
	bits := rand.NewPCG(uint64(a.Seed), 0).Uint64()
	a.Seed++
	away := angle * math.Sqrt(float64(uint32(bits))/(1<<32))
	right, up := math.Sincos(2 * math.Pi * float64(bits>>32) / (1 << 32))
	dir := physics.Facing(s.Yaw, s.Pitch+away*up).Add(physics.Facing(s.Yaw-math.Pi/2, 0).Scale(away * right))
	return math.Atan2(-dir.X, -dir.Z), math.Atan2(dir.Y, math.Hypot(dir.X, dir.Z))
}

func (a *Arms) emit(s *physics.Stepper, name string) *physics.Event {
	e := s.Emit(name)
	e.Value = int32(a.Held)
	return e
}
