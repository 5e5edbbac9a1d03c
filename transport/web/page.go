package web

import (
	"html"
	"strings"
)

// lobbyMap is where the page finds Config.Level.
const lobbyMap = "ui/page/map.json"

// fillPage replaces the placeholders in index.html. It does not use html/template, whose
// reflection makes the linker keep every method in the program, at a cost of over 2 MB.
func (c Config) fillPage(source []byte, build string) []byte {
	return []byte(strings.NewReplacer(
		"{{title}}", html.EscapeString(c.Title),
		"{{head}}", c.pageHead(),
		"{{data}}", c.pageData(build),
		"{{replays}}", when(c.Replays != nil, `<a href="?replay">Watch a replay</a>`),
	).Replace(string(source)))
}

// pageHead returns the elements that must come before the page's own script.
func (c Config) pageHead() string {
	importMap, _ := c.importMap()
	return importMap +
		when(c.Pool != "" || c.Replays != nil, `<link rel="stylesheet" href="ui/page/lists.css">`) +
		when(c.Game != nil || c.Rules != nil, `<script type="module" src="ui/page/faults.js"></script>`) +
		when(c.WebTransport, `<link rel="modulepreload" href="net/webtransport/choose.js">`)
}

// pageData returns the attributes of the body, which client/ui/page/host.js reads.
func (c Config) pageData(build string) string {
	text := func(name, value string) string { return " data-" + name + `="` + html.EscapeString(value) + `"` }
	return text("build", build) +
		text("rooms", c.Rooms) +
		text("pool", c.Pool) +
		text("client", "./"+when(c.Client != nil, "client/")+"index.js") +
		when(c.Game != nil, text("game", "./game/game.js")) +
		when(c.Renderer != "", text("renderer", "./game/"+c.Renderer)) +
		when(c.hasLobbyMap(), text("map", "./"+lobbyMap)) +
		when(c.Client != nil || c.Game != nil || c.Art != nil, " data-folders") +
		when(c.Private, " data-private") +
		when(c.Replays != nil, " data-replays") +
		when(c.WebTransport, " data-web-transport")
}

// hasLobbyMap reports whether the lobby shows a map other than Hall, which the client has built in.
func (c Config) hasLobbyMap() bool { return c.Level != nil && !c.Level.IsHall() }

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}
