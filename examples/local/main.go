// Local lets the tabs of one browser play together with no server: one of them
// runs the room, compiled to WebAssembly. This command builds that module and
// serves the page, or with -out writes both as a static site. It needs the go
// command and this repository's source. See docs/local.md.
package main

import (
	"bytes"
	"compress/gzip"
	"flag"
	"fmt"

	"github.com/tinyfps/tinyfps/examples/internal/serve"
)

func main() { serve.Main("local", run) }

func run(flags *flag.FlagSet) error {
	server := serve.PageFlags(flags)
	out := flags.String("out", "", "write a static site to this `folder` instead of serving")
	if err := serve.Parse(flags); err != nil {
		return err
	}
	s, err := buildSite()
	if err != nil {
		return err
	}
	if *out == "" {
		return server.Run(nil, s.handler())
	}
	if err := s.write(*out); err != nil {
		return fmt.Errorf("-out: %w", err)
	}
	module := s.files[modulePath]
	fmt.Printf("Wrote %d files to %s; %s is %d bytes, %d gzipped\n", len(s.files), *out, modulePath, len(module), gzippedSize(module))
	return nil
}

func gzippedSize(data []byte) int {
	var out bytes.Buffer
	z := gzip.NewWriter(&out)
	_, _ = z.Write(data) // A Buffer takes everything.
	_ = z.Close()
	return out.Len()
}
