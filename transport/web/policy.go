package web

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A directive is one part of a Content-Security-Policy.
type directive struct {
	name    string
	sources []string
}

// fallbacks has the directives that ours leaves out and [Config.Policy] may add,
// each with the one of ours that browsers go by in its absence.
var fallbacks = map[string]string{
	"font-src": "default-src", "media-src": "default-src", "manifest-src": "default-src", "frame-src": "default-src",
	"worker-src": "script-src", "script-src-elem": "script-src", "script-src-attr": "script-src",
	"style-src-elem": "style-src", "style-src-attr": "style-src",
}

// ownPolicy allows nothing inline but the import map, and nothing from or to another origin but the rooms'.
func (c Config) ownPolicy() []directive {
	const self, none = "'self'", "'none'"
	connect, style, script := []string{self}, []string{self}, []string{self}
	if rooms, _ := c.roomsOrigin(); rooms != "" {
		// A client that is reconnecting asks over HTTP whether the host is back.
		connect = append(connect, rooms, "http"+strings.TrimPrefix(rooms, "ws"))
	}
	if c.Client != nil {
		style = append(style, "'unsafe-inline'") // another client may style its shadow root with a <style>
	}
	if c.Rules != nil {
		script = append(script, "'wasm-unsafe-eval'") // which allows WebAssembly, and no eval of JavaScript
	}
	if _, source := c.importMap(); source != "" {
		script = append(script, source)
	}
	return []directive{
		{"default-src", []string{self}},
		{"script-src", script},
		{"style-src", style},
		{"img-src", []string{self, "data:"}},
		{"connect-src", connect},
		{"object-src", []string{none}},
		{"base-uri", []string{none}},
		{"form-action", []string{self}},
	}
}

// policy returns the page's Content-Security-Policy: ours, widened by c.Policy.
func (c Config) policy() (string, error) {
	added, err := parsePolicy(c.Policy)
	if err != nil {
		return "", err
	}
	var parts []string
	allowed := map[string][]string{}
	write := func(name string, ours []string) {
		if len(added[name]) > 0 && ours[0] == "'none'" {
			ours = nil
		}
		allowed[name] = slices.Concat(ours, added[name])
		parts = append(parts, name+" "+strings.Join(allowed[name], " "))
		delete(added, name)
	}
	for _, d := range c.ownPolicy() {
		write(d.name, d.sources)
	}
	for _, name := range slices.Sorted(maps.Keys(added)) {
		if fallbacks[name] == "" {
			return "", fmt.Errorf("web: Config.Policy has the unsupported directive %q: start each part with a fetch directive such as img-src", name)
		}
		write(name, allowed[fallbacks[name]]) // so that naming it takes nothing away
	}
	return strings.Join(parts, "; "), nil
}

// parsePolicy returns the sources of each directive.
func parsePolicy(policy string) (map[string][]string, error) {
	sources := map[string][]string{}
	for part := range strings.SplitSeq(policy, ";") {
		words := strings.Fields(part)
		if len(words) == 0 {
			continue
		}
		name := strings.ToLower(words[0])
		if len(words) == 1 {
			return nil, fmt.Errorf("web: Config.Policy has no source after %q: write each part as in \"img-src https://example.com\"", name)
		}
		for _, source := range words[1:] {
			if fault := faultOf(source); fault != "" {
				return nil, fmt.Errorf("web: Config.Policy's source %q %s", source, fault)
			}
		}
		sources[name] = append(sources[name], words[1:]...)
	}
	return sources, nil
}

// faultOf describes a mistake in a source that a browser would silently misread.
func faultOf(source string) string {
	switch {
	case strings.ContainsFunc(source, func(r rune) bool { return r <= ' ' || r > '~' || r == ',' }):
		return "has a comma or an invalid character: separate sources with spaces"
	case source == "'none'":
		return "allows nothing, and Policy can only add sources: remove it"
	case source == "self" || strings.HasPrefix(source, "unsafe-") || source == "wasm-unsafe-eval":
		return "needs single quotes around it"
	case strings.HasSuffix(source, "-src"):
		return "is a directive: put a semicolon before it"
	}
	return ""
}
