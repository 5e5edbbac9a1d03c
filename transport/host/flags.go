package host

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"net/netip"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/tinyfps/tinyfps/transport/host/internal/network"
)

// Main runs the server as a program's main function. It adds the server's flags to [flag.CommandLine], parses
// the command line, calls setup if it is not nil, and calls [Server.Run]. Use setup for work that depends on
// flags, such as loading a map. On an error, Main prints the error and exits with status 1.
func (s *Server) Main(setup func() error) {
	name := filepath.Base(os.Args[0])
	flag.CommandLine.Init(name, flag.ContinueOnError)
	s.defineFlags(flag.CommandLine)
	err := parse(flag.CommandLine)
	if err == nil && setup != nil {
		err = setup()
	}
	if err == nil {
		err = s.Run(context.Background())
	}
	if err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintf(os.Stderr, "%s: %s\n", name, err)
		os.Exit(1)
	}
}

// parse reads the command line, which takes flags only. It prints the usage for
// -h and for nothing else.
func parse(flags *flag.FlagSet) error {
	flags.SetOutput(io.Discard)
	usage := flags.Usage
	flags.Usage = func() {}
	switch err := flags.Parse(os.Args[1:]); {
	case errors.Is(err, flag.ErrHelp):
		flags.SetOutput(os.Stdout)
		usage()
		return err
	case err != nil:
		return fmt.Errorf("%w (-h lists the flags)", err)
	case flags.NArg() > 0:
		return fmt.Errorf("unexpected argument %q (-h lists the flags)", flags.Arg(0))
	}
	return nil
}

// defineFlags defines a flag for each of the operator's settings, with the field's current value as its default.
func (s *Server) defineFlags(flags *flag.FlagSet) {
	flags.StringVar(&s.Addr, "addr", s.Addr, "`address` to listen on (default the port in $PORT, or 443 with -domain, or 8787)")
	flags.StringVar(&s.Admin, "admin", s.Admin, "private `address` for metrics, profiles, kicks and bans")
	flags.StringVar(&s.State, "state", s.State, "`folder` that keeps rooms, bans and certificates across restarts (default $STATE_DIRECTORY); rooms are not saved without one")
	flags.Func("drain", fmt.Sprintf("`time` for which rooms that are not saved may keep running after SIGINT or SIGTERM (default %v)", s.Drain), func(v string) (err error) {
		if s.Drain, err = time.ParseDuration(v); err != nil || s.Drain < 0 {
			return errors.New("want a duration such as 30s or 5m")
		}
		return nil
	})

	listFlag(flags, &s.Domains, "domain", "comma-separated host `names` for https and wss; this obtains certificates from Let's Encrypt and accepts its terms",
		func(name string) (string, error) { return name, nil })
	flags.StringVar(&s.ACMEURL, "acme-url", s.ACMEURL, "directory `URL` of another ACME authority for -domain")
	flags.StringVar(&s.CertFile, "tls-cert", s.CertFile, "PEM `file` with the certificate chain, to serve https and wss; it is read again when it changes")
	flags.StringVar(&s.KeyFile, "tls-key", s.KeyFile, "PEM `file` with the private key of -tls-cert")

	s.Proxy.Hops = max(s.Proxy.Hops, 1)
	flags.StringVar(&s.Proxy.Header, "ip-header", s.Proxy.Header, "`header` in which your proxy reports the client's address, such as X-Forwarded-For or Forwarded")
	flags.Var(Between(&s.Proxy.Hops, 1, 16), "trusted-proxies", "`number` of entries that your proxies append to -ip-header; the first of those entries is the client")
	listFlag(flags, &s.Proxy.From, "proxy-from", "comma-separated `addresses` or prefixes from which -ip-header is trusted (default this machine and private networks)",
		func(prefix string) (netip.Prefix, error) { return network.ParsePrefix(prefix, 128) })

	const megabyte = 1e6
	flags.StringVar(&s.Record.Dir, "record", s.Record.Dir, "`folder` in which to keep a replay of each room")
	flags.BoolVar(&s.ServeReplays, "serve-replays", s.ServeReplays, "list the replays of public rooms on the page, and give the players of a private room a link to its replay")
	megabytes := int(cmp.Or(s.Record.MaxBytes/megabyte, 1000))
	flags.Func("record-max", fmt.Sprintf("maximum size of the -record folder, in `megabytes` (default %d)", megabytes), func(v string) error {
		err := Between(&megabytes, 1, 1<<30).Set(v)
		s.Record.MaxBytes = int64(megabytes) * megabyte
		return err
	})
}

// listFlag defines a flag that takes items with commas between, and may be repeated.
// Its first use replaces what list holds.
func listFlag[T any](flags *flag.FlagSet, list *[]T, name, usage string, parse func(string) (T, error)) {
	var given []T
	flags.Func(name, usage, func(v string) error {
		for _, text := range strings.Fields(strings.ReplaceAll(v, ",", " ")) {
			item, err := parse(text)
			if err != nil {
				return err
			}
			given = append(given, item)
		}
		*list = given
		return nil
	})
}

// Between returns a value for [flag.Var] that accepts an integer from least to most, and stores it in *n. The
// current value of *n is the default.
func Between(n *int, least, most int) flag.Value { return bounded{n, least, most} }

type bounded struct {
	n           *int
	least, most int
}

func (b bounded) String() string {
	if b.n == nil { // Package flag asks the zero value, to leave out a default of 0.
		return "0"
	}
	return strconv.Itoa(*b.n)
}

func (b bounded) Set(s string) error {
	v, err := strconv.Atoi(s)
	if err != nil || v < b.least || v > b.most {
		return fmt.Errorf("want a whole number from %d to %d", b.least, b.most)
	}
	*b.n = v
	return nil
}
