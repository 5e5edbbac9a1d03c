package web_test

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/matryer/is"

	arena "github.com/tinyfps/tinyfps/examples/arena/rules"
	ctf "github.com/tinyfps/tinyfps/examples/ctf/rules"
	"github.com/tinyfps/tinyfps/transport/web"
)

func TestAPageCanTellWhatHasChanged(t *testing.T) {
	is := is.New(t)
	ask := func(c web.Config, script string) (sums []string) {
		c.Game = fstest.MapFS{"game.js": {Data: []byte(script)}, "host.key": {Data: []byte("secret")}}
		h := web.Handler(c)
		answer := get(h, "/build?file=game/game.js&file=game/gone.js&file=game/host.key&file=game/../index.js")
		is.Equal(answer.Header().Get("Cache-Control"), "no-store")
		is.NoErr(json.Unmarshal(answer.Body.Bytes(), &sums))
		is.True(strings.Contains(get(h, "/").Body.String(), `data-build="`+sums[0]+`"`))
		is.Equal(get(h, "/game/game.js").Header().Get("ETag"), `"`+sums[1]+`"`)
		is.Equal(sums[2:], []string{"", "", ""})
		is.Equal(get(h, "/build?"+strings.Repeat("file=a&", 101)).Code, http.StatusBadRequest)
		return sums
	}
	first := ask(web.Config{}, "a")
	is.Equal(ask(web.Config{}, "a"), first)
	is.True(ask(web.Config{}, "b")[1] != first[1])

	builds := map[string]bool{first[0]: true}
	for _, c := range []web.Config{{Title: "new"}, {Policy: "img-src blob:"}, {Rules: arena.Rules}, {Rules: ctf.Rules}} {
		builds[ask(c, "a")[0]] = true
	}
	is.Equal(len(builds), 5)
}
