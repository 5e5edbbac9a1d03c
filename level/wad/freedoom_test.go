package wad

import (
	"bytes"
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
)

var all = flag.Bool("all", false, "test all the maps of FreeDM and Freedoom, and not a sample")

// installed opens one of the WADs of Debian's packages freedm and freedoom.
func installed(t testing.TB, name string) *File {
	t.Helper()
	path := filepath.Join("/usr/share/games/doom", name)
	if _, err := os.Stat(path); err != nil {
		t.Skipf("%s is missing: install the packages freedm and freedoom", path)
	}
	f, err := Open(path)
	is.New(t).NoErr(err)
	return f
}

// A nodeTree is the answer of the map's own node builder to where a point is.
type nodeTree struct {
	*drawing
	lumps map[string][]byte
}

// sectorAt returns none for a point that is behind a wall of its leaf.
func (n nodeTree) sectorAt(p vertex) int {
	const nodeSize, segSize, leafBit = 28, 12, 0x8000
	right := func(from, way vertex) bool { return way.x*(p.y-from.y) < way.y*(p.x-from.x) }
	child := len(n.lumps["NODES"])/nodeSize - 1
	for child&leafBit == 0 {
		node := n.lumps["NODES"][child*nodeSize:]
		if child = uint16At(node, 26); right(vertexAt(node), vertexAt(node[4:])) {
			child = uint16At(node, 24)
		}
	}
	leaf, sector := n.lumps["SSECTORS"][4*(child&^leafBit):], none
	for seg := range slices.Chunk(n.lumps["SEGS"][segSize*uint16At(leaf, 2):][:segSize*uint16At(leaf, 0)], segSize) {
		l, which := &n.lines[uint16At(seg, 6)], uint16At(seg, 8)
		a, b := n.vertices[l.ends[which]], n.vertices[l.ends[1-which]]
		if !right(a, vertex{b.x - a.x, b.y - a.y}) {
			return none
		}
		if sector == none {
			sector = n.sectorOn(l, which)
		}
	}
	return sector
}

// A tally counts random points that are inside the map, by the tree or by the level.
type tally struct {
	points, agreed int
	// shut have their ceiling put on their floor: a door that Doom starts ajar, or
	// a ceiling that is below its floor.
	shut int
}

func (t *tally) sample(tree nodeTree, l *level.Level, points int) {
	r := rand.New(rand.NewPCG(1, 2))
	low, high := tree.vertices[0], tree.vertices[0]
	for _, v := range tree.vertices {
		low, high = vertex{min(low.x, v.x), min(low.y, v.y)}, vertex{max(high.x, v.x), max(high.y, v.y)}
	}
	l = l.With(new(level.Movers)) // whose doors are shut
	same := func(metres, units float64) bool { return math.Abs(metres-units*0.032) < 0.002 }
	for t.points < points {
		p := vertex{low.x + r.Float64()*(high.x-low.x), low.y + r.Float64()*(high.y-low.y)}
		theirs, ours := tree.sectorAt(p), l.SectorAt(p.x*0.032, -p.y*0.032)
		if theirs == none && ours < 0 {
			continue
		}
		if t.points++; theirs == none || ours < 0 {
			continue
		}
		switch floor, ceil := l.Heights(ours); {
		case !same(floor, tree.sectors[theirs].floor):
		case same(ceil, tree.sectors[theirs].ceil):
			t.agreed++
		case ours == theirs && (l.Sector(ours).Door != nil || tree.sectors[theirs].ceil < tree.sectors[theirs].floor):
			t.shut++
		}
	}
}

func TestRealMapsAgreeWithTheirNodes(t *testing.T) {
	const points = 2000
	var total tally
	var slowest time.Duration
	for _, name := range []string{"freedm.wad", "freedoom1.wad", "freedoom2.wad"} {
		f := installed(t, name)
		for i, mapName := range f.Maps() {
			if !*all && i%12 != 0 {
				continue
			}
			t.Run(name+":"+mapName, func(t *testing.T) {
				is, start := is.New(t), time.Now()
				m, err := f.Map(mapName, nil)
				is.NoErr(err)
				took := time.Since(start)
				d, err := f.drawing(mapName)
				is.NoErr(err)
				lumps, err := mapLumps(f.lumps[f.named[place{general, mapName}]+1:])
				is.NoErr(err)
				var own tally
				own.sample(nodeTree{d, lumps}, m.Level, points)
				t.Logf("%+v; %v; %d pieces; %d bytes; %s", own, took, m.Level.Pieces(), len(m.Level.Message()), m.Warning)
				total.points, total.agreed, slowest = total.points+points, total.agreed+own.agreed, max(slowest, took)

				is.True(1000*(own.agreed+own.shut) >= 995*points)
				is.True(!strings.Contains(m.Warning, "texture"))
				file, err := m.Level.Map().MarshalJSON()
				is.NoErr(err)
				again, err := level.Parse(file)
				is.NoErr(err)
				is.True(bytes.Equal(again.Message(), m.Level.Message())) // as a map file it is the same level
			})
		}
	}
	t.Logf("%d of %d points agree; the slowest map took %v", total.agreed, total.points, slowest)
	is.New(t).True(1000*total.agreed >= 995*total.points)
}
