// Package manifest records what a module of rules was built from, so that a server can tell when
// the module is stale.
package manifest

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"go/scanner"
	"go/token"
	"hash"
	"io/fs"
	"path"
	"strings"
)

// The files that the generator writes beside a game's rules.
const (
	GoFile     = "module.go"
	ModuleFile = "module.wasm.gz"
)

// A Manifest is kept as JSON in the extra field of the module's gzip header.
type Manifest struct {
	// ID is a digest of all the module's sources, apart from the standard library.
	ID string
	// Source is a digest of those in the folder of the rules, which the server embeds.
	Source string
	// Versions has the version of each other Go module that the rules import.
	Versions map[string]string
	// Library is set for the library's own examples, which are built with no version of it to
	// record. It is [Library] as it then was, by which a copy of the example can tell whether it fits.
	Library string `json:",omitempty"`
}

// A Digest sums up source files. Comments, layout and line endings make no difference to it.
type Digest struct{ hash hash.Hash }

// NewDigest returns a digest of no files.
func NewDigest() Digest { return Digest{sha256.New()} }

// Add adds some of the files in a folder. It leaves out tests, what the go command ignores, and
// what the generator writes.
func (d Digest) Add(folder fs.FS, names []string) error {
	for _, name := range names {
		if base := path.Base(name); name == GoFile || name == ModuleFile || strings.HasSuffix(base, "_test.go") || base[0] == '.' || base[0] == '_' {
			continue
		}
		text, err := fs.ReadFile(folder, name)
		if err != nil {
			return err
		}
		if text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")); path.Ext(name) == ".go" {
			text = tokens(text)
		}
		_, _ = fmt.Fprintf(d.hash, "%q %d\n%s", name, len(text), text) // A hash cannot fail.
	}
	return nil
}

func (d Digest) String() string { return fmt.Sprintf("%x", d.hash.Sum(nil)[:12]) }

// tokens returns Go source with one token on each line, and of its comments only the directives.
func tokens(source []byte) (text []byte) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(source)), source, nil, scanner.ScanComments)
	for {
		switch _, kind, literal := s.Scan(); {
		case kind == token.EOF:
			return text
		case kind == token.SEMICOLON:
			text = append(text, ";\n"...)
		case kind != token.COMMENT || strings.HasPrefix(literal, "//go:"):
			text = fmt.Appendln(text, kind, literal)
		}
	}
}
