package proto

import (
	"strings"
	"unicode"
)

// CleanName's JavaScript twin, which does only what keeps a join short, is in
// transport/web/client/net/proto/text.js.

// MaxName is the most code points in a player's name.
const MaxName = 16

// blanks are letters and symbols that fonts draw as a gap: the four Hangul
// fillers, the empty Braille cell, the stand-in for an object and the null notehead.
const blanks = "\u115F\u1160\u3164\uFFA0\u2800\uFFFC\U0001D159"

// CleanName cleans a name as the server does, and keeps at most limit code points. Each run of white space
// or blank symbols becomes one space. Control characters and bidirectional controls are removed, and the
// ends are trimmed. Joiners and variation selectors are kept, since emoji and many scripts need them. With
// a limit of [MaxName], a [Join] fits the stock server's limit of 256 bytes.
func CleanName(name string, limit int) string {
	kept := make([]rune, 0, MaxName)
	inSpace := false
	for _, c := range name {
		if len(kept) >= limit {
			break
		}
		if unicode.Is(unicode.Bidi_Control, c) {
			continue
		}
		space := isSpace(c) || strings.ContainsRune(blanks, c)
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
