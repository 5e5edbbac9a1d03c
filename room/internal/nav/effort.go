package nav

// Effort is a count that stands for time, at about 15,000 to the millisecond. It follows from the
// map alone, so it is the same on any machine.
const (
	// TickEffort is what a room's searches may spend in a tick, on average.
	TickEffort = 15000
	// mostEffort is that after which one trial or one flight is given up.
	mostEffort = 30000
	// lookEffort is that of a look at a link that is known.
	lookEffort = 2
)
