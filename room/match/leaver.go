package match

// A debt is what a person who left would still be waiting for.
type debt struct {
	identity string
	who      string // as in a tally, or empty
	served   bool   // by someone else, so that only its owner can still get it
	chatAt   Timer
	dead     bool
	until    Timer  // the end of that death, if the dead respawn
	gear     []byte // which a revival in place would not have refilled
}

// A tally is the score of a person who left in this round, in case it comes back.
type tally struct {
	who   string
	score int
	stats []int
}
