package proto

import (
	"strings"
	"unicode"
)

// MaxName is the most code points in a player's name.
const MaxName = 16

// CleanName applies the host's rules to a name and keeps at most limit code
// points of it: each run of white space becomes one space, control characters
// go, and the ends are trimmed. With a limit of [MaxName], the result keeps a
// [Join] within a stock host's 256 bytes.
func CleanName(name string, limit int) string {
	kept := make([]rune, 0, MaxName)
	inSpace := false
	for _, c := range name {
		if len(kept) >= limit {
			break
		}
		space := isSpace(c)
		if space && !inSpace && len(kept) > 0 {
			kept = append(kept, ' ')
		} else if !space && !unicode.IsControl(c) {
			kept = append(kept, c)
		}
		inSpace = space
	}
	return strings.TrimRight(string(kept), " ")
}

// isSpace is JavaScript's \s, which has U+FEFF and lacks U+0085.
func isSpace(c rune) bool { return c == '\uFEFF' || c != '\u0085' && unicode.IsSpace(c) }
