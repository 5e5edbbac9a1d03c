package level

import (
	"strings"
	"testing"

	"github.com/matryer/is"
)

// What Compile takes goes to clients and into files, so it must refuse what Parse would.
func TestCompileRefusesNamesThatCouldNotBeReadBack(t *testing.T) {
	for want, change := range map[string]func(*Map){
		`texture 1 has the name " Moss"`: func(m *Map) {
			m.AddTexture(Image{Name: "moss", File: "moss.png"})
			m.AddTexture(Image{Name: " Moss", File: "moss.png", Offset: [2]float64{1, 0}})
		},
		`texture 0 has the name "brick"`: func(m *Map) { m.AddTexture(Image{Name: "brick", File: "brick.png"}) },
		`texture 0 has the name "7"`:     func(m *Map) { m.AddTexture(Image{Name: "7", File: "7.png"}) },
		`thing 0 has no kind`:            func(m *Map) { m.Things = []Thing{{Spawn: m.Spawns[0]}} },
		`"tag" in sector 0 is not valid`: func(m *Map) { m.Sectors[0].Tag = strings.Repeat("a\xff", 32) },
	} {
		t.Run(want, func(t *testing.T) {
			is, m := is.New(t), Hall().Map()
			change(&m)
			file, err := m.MarshalJSON()
			is.NoErr(err)
			_, err = Parse(file)
			is.True(err != nil)
			_, err = Compile(m)
			is.True(err != nil && strings.Contains(err.Error(), want))
		})
	}
}
