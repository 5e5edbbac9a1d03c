package gate

import (
	"cmp"
	"fmt"
	"net/http"
)

// A Refusal has the fields of transport.Refusal, and converts to it.
type Refusal struct {
	Status int
	Text   string
}

// The gate's own refusals.
var (
	ErrShutDown = Refusal{http.StatusServiceUnavailable, "the server is shutting down"}
	errConns    = Refusal{http.StatusServiceUnavailable, "too many connections"}
	errKey      = Refusal{http.StatusTooManyRequests, "too many connections from this client"}
)

func (r Refusal) Error() string { return fmt.Sprintf("%s (HTTP %d)", r.Text, r.Status) }

// valid gives a refusal an error's status, and a text.
func (r Refusal) valid() Refusal {
	if r.Status < 400 || r.Status > 599 {
		r.Status = http.StatusForbidden
	}
	r.Text = cmp.Or(r.Text, http.StatusText(r.Status))
	return r
}

// answer writes the refusal as a response.
func (r Refusal) answer(w http.ResponseWriter) {
	if r.Status == http.StatusServiceUnavailable || r.Status == http.StatusTooManyRequests {
		w.Header().Set("Retry-After", "2")
		w.Header().Set("Connection", "close") // A full host needs the descriptor back.
	}
	http.Error(w, r.Text, r.Status)
}
