package nav

import "sync/atomic"

// A draft is one stage of finding a piece's posts, so that a search can pause between two. Most
// pieces need only one.
type draft struct {
	posts         []post // of this stage alone, like the effort
	stage, effort int
	untried       int // the number of the next edge, or 0 after the last stage
	next          atomic.Pointer[draft]
}

// A stage ends with the edge that takes it past draftEffort, unless it is the last of mostDrafts.
const draftEffort, mostDrafts = 5000, 32

// draft takes the stage after one, or with nil the first.
func (p *probe) draft(piece int, before *draft) *draft {
	d, edges, i := new(draft), p.PieceEdges(piece), 0
	if before != nil {
		d.stage, i = before.stage+1, before.untried
	}
	for from := p.effort; i < len(edges) && (d.effort < draftEffort || d.stage == mostDrafts-1); i++ {
		d.posts = p.appendPosts(d.posts, &edges[i], i)
		d.effort = p.effort - from
	}
	d.untried = i % len(edges)
	return d
}
