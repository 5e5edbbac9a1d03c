package gate

import (
	"cmp"
	"fmt"
	"time"
)

// Limits has the fields of transport.Limits, which documents them and converts
// to it.
type Limits struct {
	MessageBytes              int
	FrameRate, FrameBurst     int
	ByteRate, ByteBurst       int
	JoinTimeout               time.Duration
	PingInterval, PongTimeout time.Duration
	UnsentBytes               int
	Rooms, Conns              int
	ConnsPerKey               int
}

// DefaultConns is the default of Limits.Conns for a host whose connections each
// take so many file descriptors.
func DefaultConns(filesEach int) int { return min(10000, connsThatFit(FileLimit(), filesEach)) }

// connsThatFit keeps a quarter of the files, or 1,024, for the rest of the process
// and for the requests that are being refused.
func connsThatFit(files, filesEach int) int { return max((files-min(files/4, 1024))/filesEach, 1) }

// WithDefaults fills in the fields that are zero, and checks the rest.
func (l Limits) WithDefaults() (Limits, error) {
	err := cmp.Or(
		fill("MessageBytes", &l.MessageBytes, 4<<10, 256),
		fill("FrameRate", &l.FrameRate, 240, 1),
		fill("FrameBurst", &l.FrameBurst, 1000, 1),
		fill("ByteRate", &l.ByteRate, 32<<10, 1),
		fill("JoinTimeout", &l.JoinTimeout, 10*time.Second, time.Millisecond),
		fill("PingInterval", &l.PingInterval, 5*time.Second, time.Millisecond),
		fill("PongTimeout", &l.PongTimeout, 15*time.Second, time.Millisecond),
		fill("UnsentBytes", &l.UnsentBytes, 64<<10, 1<<10),
		fill("Rooms", &l.Rooms, 1000, 1),
		fill("Conns", &l.Conns, DefaultConns(1), 1),
		fill("ConnsPerKey", &l.ConnsPerKey, 0, 0),
	)
	if err != nil {
		return l, err
	}
	if l.PongTimeout <= l.PingInterval {
		return l, fmt.Errorf("transport: Config.Limits.PongTimeout is %v, want more than PingInterval, %v", l.PongTimeout, l.PingInterval)
	}
	err = fill("ByteBurst", &l.ByteBurst, max(128<<10, 2*l.MessageBytes), l.MessageBytes)
	return l, err
}

func fill[T int | time.Duration](name string, field *T, standard, least T) error {
	if *field = cmp.Or(*field, standard); *field < least {
		return fmt.Errorf("transport: Config.Limits.%s is %v, want at least %v", name, *field, least)
	}
	return nil
}
