package socket

import (
	"sync/atomic"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/transport/internal/gate"
	"github.com/tinyfps/tinyfps/transport/internal/ws"
)

// An Env is the state that all of a hub's sockets share.
type Env struct {
	Limits   *gate.Limits
	Parsers  ws.Parsers
	Portable bool // no socket is paced

	// These count on the hot path, with no lock.
	FramesIn, FramesOut atomic.Uint64
	BytesIn, BytesOut   atomic.Uint64
	SkippedSnapshots    atomic.Uint64
	Paced               atomic.Int64 // sockets now on the paced path
}

// Why a socket ends by itself. Those with the code of [proto.Dropped] get no
// close frame, since the client is not reading.
var (
	tooManyFrames = proto.Reason{Code: proto.Policy.Code, Text: "too many frames"}
	tooManyBytes  = proto.Reason{Code: proto.Policy.Code, Text: "too many bytes"}
	noJoin        = proto.Reason{Code: proto.Policy.Code, Text: "no join in time"}
	noPong        = proto.Reason{Code: proto.Dropped.Code, Text: "no pong in time"}
	tooSlow       = proto.Reason{Code: proto.Dropped.Code, Text: "too much unsent data"}
)

// Faults are the labels of sockets that ended because the client broke a limit or the protocol.
var Faults = []proto.Reason{tooManyFrames, tooManyBytes, noJoin, noPong, tooSlow, proto.TooBig, proto.Malformed, proto.BadText}

// ByRoom returns the label of a socket that its room closed. The label omits the reason's text, which may come
// from a player and must stay out of metrics.
func ByRoom(code uint16) proto.Reason { return proto.Reason{Code: code, Text: "closed by the room"} }
