// Local lets the tabs of one browser play together with no server: one of them
// runs the room, compiled to WebAssembly. This command builds that module and
// serves the page, or with -out writes both as a static site. It needs the go
// command and its own source. See docs/guides/local.md.
package main

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"flag"
	"fmt"
	"os"
)

var (
	addr = flag.String("addr", ":"+cmp.Or(os.Getenv("PORT"), "8787"), "`address` to listen on; the default follows $PORT")
	out  = flag.String("out", "", "write a static site to this `folder` instead of serving")
)

func main() {
	flag.Parse()
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "local:", err)
		os.Exit(1)
	}
}

func run() error {
	if flag.NArg() > 0 {
		return fmt.Errorf("unexpected argument %q (-h lists the flags)", flag.Arg(0))
	}
	s, err := buildSite()
	if err != nil {
		return err
	}
	if *out == "" {
		return s.serve(*addr)
	}
	if err := s.write(*out); err != nil {
		return fmt.Errorf("-out: %w", err)
	}
	module := s.files[modulePath]
	fmt.Printf("Wrote %d files to %s; %s is %d bytes, %d gzipped\n", len(s.files), *out, modulePath, len(module), gzippedSize(module))
	return nil
}

func gzippedSize(data []byte) int {
	var zipped bytes.Buffer
	z := gzip.NewWriter(&zipped)
	_, _ = z.Write(data) // A Buffer takes everything.
	_ = z.Close()
	return zipped.Len()
}
