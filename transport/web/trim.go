package web

import "strings"

// trimmed blanks the lines of a module that hold only a comment, and drops the
// indentation of the rest. They are a third of the client's download, and of no
// use to a player. Every line keeps its number, so an error's line is the same in
// the source.
//
// It reads lines and does not parse, so it is only for our own modules: there, a
// string of several lines is GLSL or CSS, which has no use for either.
func trimmed(source []byte) (out []byte) {
	module, at, blockEnd := string(source), 0, 0
	for line := range strings.Lines(module) {
		text := strings.TrimLeft(line, " ")
		if at >= blockEnd && strings.HasPrefix(text, "/*") {
			blockEnd = at + blockLength(module[at:])
		}
		if at < blockEnd || strings.HasPrefix(text, "//") {
			text = strings.Repeat("\n", strings.Count(text, "\n"))
		}
		out, at = append(out, text...), at+len(line)
	}
	return out
}

// blockLength measures the block comment that source starts with. It is 0 if anything
// else stands on the comment's last line.
func blockLength(source string) int {
	_, after, closed := strings.Cut(source, "*/")
	if tail, _, _ := strings.Cut(after, "\n"); !closed || strings.TrimSpace(tail) != "" {
		return 0
	}
	return len(source) - len(after)
}
