package match

// A Phase is a part of a round.
type Phase string

// The phases, in order.
const (
	Waiting   Phase = "waiting" // for [Config.MinPlayers]
	Countdown Phase = "countdown"
	Play      Phase = "play"
	Results   Phase = "results"
)
