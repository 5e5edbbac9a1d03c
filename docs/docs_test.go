// Package docs has no code. Its tests hold the manual and the layout to the source.
package docs

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/matryer/is"
)

// files returns the contents of the repository's files with an extension, by
// their paths from its root.
func files(t *testing.T, ext string) map[string]string {
	found, root := map[string]string{}, os.DirFS("..")
	is.New(t).NoErr(fs.WalkDir(root, ".", func(path string, d fs.DirEntry, err error) error {
		if err == nil && d.IsDir() && (d.Name() == "node_modules" || path != "." && path[0] == '.') {
			return fs.SkipDir
		}
		if err == nil && filepath.Ext(path) == ext {
			var data []byte
			data, err = fs.ReadFile(root, path)
			found[path] = strings.ReplaceAll(string(data), "\r\n", "\n")
		}
		return err
	}))
	return found
}

// flatten drops indentation, alignment and blank lines.
func flatten(code string) string {
	flat := "\n"
	for line := range strings.Lines(code) {
		if words := strings.Fields(line); len(words) > 0 {
			flat += strings.Join(words, " ") + "\n"
		}
	}
	return flat
}

func TestGoInTheDocsIsCompiled(t *testing.T) {
	var sources []string
	for _, source := range files(t, ".go") {
		sources = append(sources, flatten(source))
	}
	blocks := 0
	for path, text := range files(t, ".md") {
		if path == tutorial {
			continue // TestTutorial compiles its blocks.
		}
		for _, m := range regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(text, -1) {
			blocks++
			block := flatten(m[1])
			if !slices.ContainsFunc(sources, func(s string) bool { return strings.Contains(s, block) }) {
				t.Errorf("%s shows Go that is in no .go file:\n%s", path, m[1])
			}
		}
	}
	is.New(t).True(blocks > 0)
}

func TestLinksLeadSomewhere(t *testing.T) {
	pages := files(t, ".md")
	punctuation := regexp.MustCompile(`[^\w -]`)
	hasHeading := func(text, anchor string) bool {
		return slices.ContainsFunc(regexp.MustCompile(`(?m)^#+ (.*)$`).FindAllStringSubmatch(text, -1), func(m []string) bool {
			return strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(m[1]), ""), " ", "-") == anchor
		})
	}
	for path, text := range pages {
		text = regexp.MustCompile("(?s)```.*?```").ReplaceAllString(text, "") // A generic call looks like a link.
		for _, m := range regexp.MustCompile(`\]\(([\w./-]*)(?:#([\w-]+))?\)`).FindAllStringSubmatch(text, -1) {
			target := path
			if m[1] != "" {
				target = filepath.ToSlash(filepath.Join(filepath.Dir(path), m[1]))
			}
			if nested := regexp.MustCompile(`^transport/(cluster|webtransport|internal/measure)`).FindString(target); nested != "" && !exists(nested) {
				continue // A module's zip leaves out the modules inside it.
			}
			if !exists(target) || m[2] != "" && !hasHeading(pages[target], m[2]) {
				t.Errorf("%s has a dead link: %s", path, m[0])
			}
		}
	}
	for path := range pages {
		if strings.HasPrefix(path, "docs/") && !strings.Contains(pages["README.md"], "("+path+")") {
			t.Errorf("the README does not link to %s", path)
		}
	}
}

func TestTheManualStaysShort(t *testing.T) {
	const limit = 32_000
	words := 0
	for path, text := range files(t, ".md") {
		if path == "README.md" || strings.HasPrefix(path, "docs/") {
			words += len(strings.Fields(text)) // as wc -w counts
		}
	}
	if words == 0 || words > limit {
		t.Errorf("the README and docs have %d words, and the limit is %d", words, limit)
	}
}

func exists(path string) bool {
	_, err := os.Stat(filepath.Join("..", path))
	return err == nil
}
