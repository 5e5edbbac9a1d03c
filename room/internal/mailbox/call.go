package mailbox

import "errors"

// The errors with which a call is turned away. Package room documents them.
var (
	ErrClosed = errors.New("room: closed")
	ErrBusy   = errors.New("room: too many posts are waiting")
)

// Quota is what each sender may have waiting, in the units of [Call.Cost].
const Quota = 256 << 10

// A Sender is one source of calls, which run in the order that it made them. Its
// fields are guarded by its mailbox.
type Sender struct {
	spent  int // of its quota
	inRest int // its calls that wait and are not urgent
}

// A Call is one entry into a mailbox's room. M says what to do.
type Call[M any] struct {
	Message M
	// Data is copied if the call has to wait.
	Data []byte
	// From may be nil for a call that has no Cost and is not Urgent.
	From *Sender
	// Cost counts against From's quota while the call waits. With none, a call is never
	// turned away as busy.
	Cost int
	// Effort is about how much work the call is, where a caller's own share is [Share].
	Effort int
	// Urgent calls go ahead of others' that are not.
	Urgent bool
	// Last closes the mailbox behind the call.
	Last bool
	// KeepsOpen has [Mailbox.Close] fail while the call waits or runs, unless forced.
	KeepsOpen bool

	number uint64 // in order of arrival
}
