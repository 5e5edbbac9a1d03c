package web

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
)

// importAddress matches the start of what a browser accepts as an address in an import map.
var importAddress = regexp.MustCompile(`^(\.{0,2}/|https?://)`)

// checkImports finds the entries that a browser would ignore.
func (c Config) checkImports() error {
	for name, address := range c.Imports {
		switch {
		case name == "" || !importAddress.MatchString(address):
			return fmt.Errorf(`web: Config.Imports[%q] is %q: want a name, and a URL or a path such as "./game/lib.js"`, name, address)
		case strings.HasSuffix(name, "/") && !strings.HasSuffix(address, "/"):
			return fmt.Errorf("web: Config.Imports[%q] ends in a slash, so its address %q must too", name, address)
		}
	}
	return nil
}

// importMap returns the page's element for Imports, and the source by which its policy
// allows that one inline script. Both are empty without Imports.
func (c Config) importMap() (element, source string) {
	if len(c.Imports) == 0 {
		return "", ""
	}
	text, _ := json.Marshal(map[string]any{"imports": c.Imports}) // It escapes "<", and strings cannot fail.
	sum := sha256.Sum256(text)
	return `<script type="importmap">` + string(text) + `</script>`,
		"'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
