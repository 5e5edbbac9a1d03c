// Package serve is what the example hosts share: their flags, listening, the
// operator's routes, and stopping in good order.
package serve

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"time"
)

// Main runs a program, and turns its error into one line and exit status 1.
func Main(name string, run func(flags *flag.FlagSet) error) {
	err := run(flag.NewFlagSet(name, flag.ContinueOnError))
	if err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintf(os.Stderr, "%s: %s\n", name, strings.ReplaceAll(err.Error(), "\n", "; "))
		os.Exit(1)
	}
}

// Parse reads the command line, which takes flags only. It prints the usage for
// -h and for nothing else.
func Parse(flags *flag.FlagSet) error {
	flags.SetOutput(io.Discard)
	switch err := flags.Parse(os.Args[1:]); {
	case errors.Is(err, flag.ErrHelp):
		flags.SetOutput(os.Stdout)
		flags.Usage()
		return err
	case err != nil:
		return fmt.Errorf("%w (-h lists the flags)", err)
	case flags.NArg() > 0:
		return fmt.Errorf("unexpected argument %q (-h lists the flags)", flags.Arg(0))
	}
	return nil
}

// IntFlag defines a flag that takes a whole number from least to most, with the
// current value of n as its default.
func IntFlag(flags *flag.FlagSet, n *int, name string, least, most int, usage string) {
	if *n != 0 {
		usage += fmt.Sprintf(" (default %d)", *n)
	}
	flags.Func(name, usage, func(s string) error {
		v, err := strconv.Atoi(s)
		if err != nil || v < least || v > most {
			return fmt.Errorf("want a whole number from %d to %d", least, most)
		}
		*n = v
		return nil
	})
}

// PageFlags defines the flag of a server that is given no hub.
func PageFlags(flags *flag.FlagSet) *Server {
	s := new(Server)
	flags.StringVar(&s.addr, "addr", ":"+cmp.Or(os.Getenv("PORT"), "8787"), "`address` to listen on; the default follows $PORT")
	return s
}

// Flags defines the flags that every example host has.
func Flags(flags *flag.FlagSet) *Server {
	s := PageFlags(flags)
	flags.StringVar(&s.admin, "admin", "", "private `address` for /metrics, /rooms and /debug/pprof/")
	flags.StringVar(&s.certFile, "tls-cert", "", "PEM `file` with the certificate chain, to serve https and wss; it is read again when it changes")
	flags.StringVar(&s.keyFile, "tls-key", "", "PEM `file` with the private key of -tls-cert")
	flags.Func("drain", "on SIGINT or SIGTERM, the most `time` that running rooms get to end (default 0s)", func(v string) (err error) {
		if s.drain, err = time.ParseDuration(v); err != nil || s.drain < 0 {
			return errors.New("want a time such as 30s or 5m")
		}
		return nil
	})
	return s
}
