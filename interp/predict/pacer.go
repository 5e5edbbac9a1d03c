package predict

import "github.com/tinyfps/tinyfps/proto"

// This file's JavaScript twin is transport/web/client/net/predict/pacer.js.

const bankSteps = 10 // a stock server's

// A pacer slows the steps of a client whose acks gain on the server's ticks,
// before the server's bank runs dry and inputs are dropped.
type pacer struct {
	ticks int // into this second
	// lead is acks less ticks, above the last second's peak. Jitter only ever
	// lowers it, so the peaks show how the two clocks drift.
	lead, peak int
	debt       int // what the drift has taken from the bank
}

func (p *pacer) add(acks, ticks int) {
	p.lead += acks - ticks
	if p.ticks == 0 || p.lead > p.peak {
		p.peak = p.lead
	}
	p.ticks += max(ticks, 0)
	if p.ticks >= proto.TickRate {
		*p = pacer{lead: p.lead - p.peak, debt: max(0, min(p.debt+p.peak, bankSteps))}
	}
}

// rate is the share of the client's own time to step by.
func (p *pacer) rate() float64 { return 1 - 0.01*float64(max(0, p.debt-1)) }
