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
	"github.com/tinyfps/tinyfps/level/wad/internal/archive"
	"github.com/tinyfps/tinyfps/level/wad/internal/drawing"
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
	*drawing.Drawing
	lumps map[string][]byte
}

func vertexAt(b []byte) drawing.Vertex {
	return drawing.Vertex{X: float64(archive.Int16At(b, 0)), Y: float64(archive.Int16At(b, 2))}
}

const none = drawing.None

// sectorAt returns none for a point that is behind a wall of its leaf.
func (n nodeTree) sectorAt(p drawing.Vertex) int {
	const nodeSize, segSize, leafBit = 28, 12, 0x8000
	right := func(from, way drawing.Vertex) bool { return way.X*(p.Y-from.Y) < way.Y*(p.X-from.X) }
	child := len(n.lumps["NODES"])/nodeSize - 1
	for child&leafBit == 0 {
		node := n.lumps["NODES"][child*nodeSize:]
		if child = archive.Uint16At(node, 26); right(vertexAt(node), vertexAt(node[4:])) {
			child = archive.Uint16At(node, 24)
		}
	}
	leaf, sector := n.lumps["SSECTORS"][4*(child&^leafBit):], none
	for seg := range slices.Chunk(n.lumps["SEGS"][segSize*archive.Uint16At(leaf, 2):][:segSize*archive.Uint16At(leaf, 0)], segSize) {
		l, which := &n.Lines[archive.Uint16At(seg, 6)], archive.Uint16At(seg, 8)
		a, b := n.Vertices[l.Ends[which]], n.Vertices[l.Ends[1-which]]
		if !right(a, drawing.Vertex{X: b.X - a.X, Y: b.Y - a.Y}) {
			return none
		}
		if sector == none {
			sector = n.SectorOn(l, which)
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
	low, high := tree.Vertices[0], tree.Vertices[0]
	for _, v := range tree.Vertices {
		low, high = drawing.Vertex{X: min(low.X, v.X), Y: min(low.Y, v.Y)}, drawing.Vertex{X: max(high.X, v.X), Y: max(high.Y, v.Y)}
	}
	l = l.With(new(level.Movers)) // whose doors are shut
	same := func(metres, units float64) bool { return math.Abs(metres-units*0.032) < 0.002 }
	for t.points < points {
		p := drawing.Vertex{X: low.X + r.Float64()*(high.X-low.X), Y: low.Y + r.Float64()*(high.Y-low.Y)}
		theirs, ours := tree.sectorAt(p), l.SectorAt(p.X*0.032, -p.Y*0.032)
		if theirs == none && ours < 0 {
			continue
		}
		if t.points++; theirs == none || ours < 0 {
			continue
		}
		switch floor, ceil := l.Heights(ours); {
		case !same(floor, tree.Sectors[theirs].Floor):
		case same(ceil, tree.Sectors[theirs].Ceil):
			t.agreed++
		case ours == theirs && (l.Sector(ours).Door != nil || tree.Sectors[theirs].Ceil < tree.Sectors[theirs].Floor):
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
				source := f.archive.Maps[i]
				d, err := drawing.Read(source.Lumps)
				is.NoErr(err)
				lumps := map[string][]byte{}
				for _, l := range source.Lumps[:10] {
					lumps[l.Name] = l.Data
				}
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

func TestFreeDMsDeathPitKills(t *testing.T) {
	const pit = 85
	is := is.New(t)
	m, err := installed(t, "freedm.wad").Map("MAP21", nil)
	is.NoErr(err)
	is.True(m.Level.Sector(pit).Kills)
}
