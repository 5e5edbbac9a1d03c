package web

import "bytes"

// trimmed blanks the lines of a module that hold only a comment, and drops the
// indentation of the rest. They are a third of the client's download, and of no
// use to a player. Every line keeps its number, so an error's line is the same in
// the source.
//
// It reads lines and does not parse, so it is only for our own modules: there, a
// string of several lines is GLSL or CSS, which has no use for either.
func trimmed(source []byte) []byte {
	var out []byte
	for len(source) > 0 {
		comment, rest := cutComment(source)
		if comment != nil {
			out = append(out, bytes.Repeat(newline, bytes.Count(comment, newline))...)
			source = rest
			continue
		}
		line, rest := cutLine(source)
		out, source = append(out, bytes.TrimLeft(line, " ")...), rest
	}
	return out
}

var newline = []byte("\n")

// cutComment splits off the comment that source starts with, if nothing else
// stands on its lines.
func cutComment(source []byte) (comment, rest []byte) {
	text := bytes.TrimLeft(source, " ")
	if bytes.HasPrefix(text, []byte("//")) {
		return cutLine(source)
	}
	if !bytes.HasPrefix(text, []byte("/*")) {
		return nil, source
	}
	_, after, closed := bytes.Cut(text, []byte("*/"))
	tail, rest := cutLine(after)
	if !closed || len(bytes.TrimSpace(tail)) > 0 {
		return nil, source
	}
	return source[:len(source)-len(rest)], rest
}

// cutLine splits after the first newline, or else at the end.
func cutLine(source []byte) (line, rest []byte) {
	end := bytes.IndexByte(source, '\n') + 1
	if end == 0 {
		end = len(source)
	}
	return source[:end], source[end:]
}
