package socket

const (
	// leastAllowance keeps states moving on any link. It is in bytes, as is mostAllowance, which
	// is as good as no limit.
	leastAllowance, mostAllowance = 512, 16 << 20
	// allowanceGrowth doubles an allowance in 45 snapshots.
	allowanceGrowth = 1.0 / 64
	// usageWeight is the share of the newest interval in the average.
	usageWeight = 1.0 / 4
)

// An allowance is how many bytes of states may go out from one snapshot to the next. Without it
// they would keep the kernel's buffer full on a slow link, and most snapshots would find no room.
// There is no limit until the link clogs. The limit is then half of what the link has lately
// carried, and grows slowly until it clogs again.
type allowance struct {
	limit float64 // or 0 for none
	debt  float64 // what has gone out and is not yet paid for
	spent float64 // since the last snapshot
	usage float64 // the average of that
	used  bool    // a snapshot has come since the last sweep
}

func (a *allowance) open() bool { return a.limit == 0 || a.debt < a.limit }

func (a *allowance) spend(bytes int) { a.debt, a.spent = a.debt+float64(bytes), a.spent+float64(bytes) }

// renew begins the interval of a snapshot. clogged says that the link did not take all that it
// was offered in the last.
func (a *allowance) renew(clogged bool) {
	if a.debt = max(a.debt-a.limit, 0); a.limit == 0 {
		a.debt = 0
	}
	a.usage += (a.spent - a.usage) * usageWeight
	a.spent, a.used = 0, true
	if clogged && a.usage/2 > leastAllowance { // Lighter states are not the cause.
		a.limit = a.usage / 2
	} else if a.limit += a.limit * allowanceGrowth; a.limit > mostAllowance {
		a.limit = 0
	}
}

// sweep lifts the limit if snapshots have stopped, as in a room with no players, and reports that.
func (a *allowance) sweep() (lifted bool) {
	if lifted = !a.used && a.limit > 0; lifted {
		*a = allowance{}
	}
	a.used = false
	return lifted
}
