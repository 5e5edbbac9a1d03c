package share

// A Cache keeps a survey until enough may have changed for it to mislead. The zero
// value is ready, and is not safe for concurrent use.
type Cache[H Holder] struct {
	survey *Survey[H]
	uses   int // that it has left
}

// Get returns a recent survey, which it makes of holdings() if need be. That
// happens once in every 64th as many calls as there are holdings, so a flood of
// newcomers costs the same for each, however large the host.
func (c *Cache[H]) Get(holdings func() []Holding[H]) *Survey[H] {
	if c.uses--; c.uses < 0 {
		all := holdings()
		c.survey, c.uses = newSurvey(all), len(all)/64
	}
	return c.survey
}

// Expire forgets the survey, as time has passed.
func (c *Cache[H]) Expire() { *c = Cache[H]{} }
