package drawing

// TicRate is how many steps Doom takes in a second.
const TicRate = 35

// Lethal is the least Damage of a floor that is meant to kill at once.
const Lethal = 100

// usualInterval is the tics from one hurt to the next.
const usualInterval = 32

func perSecond(amount float64, interval int) float64 {
	return amount * TicRate / float64(max(interval, 1))
}

// hurts has the damage in each usual interval, by the low byte of ZDoom's sector types.
var hurts = map[int]float64{68: 20, 69: 10, 71: 5, 75: 20, 80: 20, 82: 10, 83: 16, 84: 10, 85: 4, 104: 5, 105: 2, 115: Lethal, 116: 4}

// setSpecial takes the damage out of a sector's type, and keeps the rest as its Special.
// A type is a number, and above that Boom's field for damage and its flags.
func (s *Sector) setSpecial(special int, hexen bool) {
	const damageField, deathFlag, secretFlag, secret = 0x300, 0x8000, 0x400, 73
	if !hexen {
		special = zdoomSectorType(special)
	}
	number, field := special&0xff, special&damageField>>8
	amount := [...]float64{hurts[number], 5, 10, 20}[field]
	if special&deathFlag != 0 { // MBF21's
		amount = Lethal
	}
	if s.Damage = perSecond(amount, usualInterval); hurts[number] > 0 || number == secret {
		special -= number
	}
	s.Special = special &^ (damageField | deathFlag | secretFlag)
}

// zdoomSectorType renumbers one of Doom's or Boom's.
func zdoomSectorType(special int) int {
	const firstEDGE, lastEDGE, unknown = 4400, 4499, 0xff
	const numberBits, zdoomFirst = 0x1f, 64
	switch number := special & numberBits; {
	case special >= firstEDGE && special <= lastEDGE: // These only look like flags.
		return unknown
	case number == 0:
		return special << 3
	default:
		return special&^numberBits<<3 | (zdoomFirst + number)
	}
}
