package host

import (
	"net/http"
	"time"
)

// stallTime is how long a client may take nothing of an answer.
const stallTime = 30 * time.Second

// renewWriteDeadline starts the server's write timeout again with each write. Otherwise it would
// cut a long download, such as a replay, that is slow but getting on.
func renewWriteDeadline(h http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { h.ServeHTTP(deadlineWriter{w}, r) })
}

type deadlineWriter struct{ http.ResponseWriter }

func (w deadlineWriter) Write(b []byte) (int, error) {
	// This fails only for a closed connection, which the write reports.
	_ = http.NewResponseController(w.ResponseWriter).SetWriteDeadline(time.Now().Add(stallTime))
	return w.ResponseWriter.Write(b)
}

func (w deadlineWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }
