package host

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"os"
	"testing"
	"testing/synctest"
	"time"

	"github.com/matryer/is"
)

// A slowLink is a connection that takes time over each write, and keeps to its deadline.
type slowLink struct {
	*httptest.ResponseRecorder
	takes    time.Duration
	deadline time.Time
}

func (l *slowLink) SetWriteDeadline(at time.Time) error {
	l.deadline = at
	return nil
}

func (l *slowLink) Write(b []byte) (int, error) {
	if time.Sleep(l.takes); time.Now().After(l.deadline) {
		return 0, os.ErrDeadlineExceeded
	}
	return l.ResponseRecorder.Write(b)
}

func TestASlowDownloadEndsOnlyIfItStalls(t *testing.T) {
	const size = 1 << 20
	h := renewWriteDeadline(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(make([]byte, size)))
	}))
	for takes, arrives := range map[time.Duration]int{stallTime / 2: size, 2 * stallTime: 0} {
		synctest.Test(t, func(t *testing.T) {
			link := &slowLink{httptest.NewRecorder(), takes, time.Now().Add(stallTime)}
			h.ServeHTTP(link, httptest.NewRequest(http.MethodGet, "/", nil))
			is.New(t).Equal(link.Body.Len(), arrives)
		})
	}
}
