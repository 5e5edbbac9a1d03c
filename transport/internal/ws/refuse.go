package ws

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/transport/internal/gate"
)

// explainTime is for a client to take its refusal and say goodbye.
const explainTime = time.Second

// Refuse sends a refusal and counts it in the gate. The refusal goes inside a WebSocket if the client asked
// for that, and is otherwise an HTTP response.
func Refuse(w http.ResponseWriter, r *http.Request, g *gate.Gate, refusal gate.Refusal) {
	marked := strings.HasSuffix("&"+r.URL.RawQuery, "&"+explainMark)
	if !marked || Check(http.Header{}, r) != nil || CheckKey(r) != nil {
		g.Refuse(w, refusal)
		return
	}
	reply := Reply(Key(r), w.Header())
	conn, early, err := Hijack(w, g)
	if err != nil {
		g.Refuse(w, refusal)
		return
	}
	defer Innermost(conn).Close()
	_ = conn.SetDeadline(time.Now().Add(explainTime)) // The write reports a closed socket.
	if _, err := conn.Write(appendRefusal(reply, g.Count(refusal))); err == nil {
		AwaitClose(io.MultiReader(bytes.NewReader(early), conn))
	}
}

// appendRefusal appends a message with the whole refusal, and a close frame whose
// code says whether to try again.
func appendRefusal(dst []byte, r gate.Refusal) []byte {
	message, _ := json.Marshal(struct { // It is plain data.
		Type   string `json:"t"`
		Status int    `json:"status"`
		Text   string `json:"text"`
	}{"_refused", r.Status, r.Text})
	reason := proto.Reason{Code: proto.Policy.Code, Text: r.Text}
	if r.Status == http.StatusTooManyRequests || r.Status >= 500 {
		reason.Code = proto.TryLater.Code
	}
	return AppendFrame(AppendFrame(dst, Text, message), Close, reason.Append(nil))
}

// AwaitClose reads until the client's close frame. Closing a TCP connection with unread data sends a reset,
// which could make the client lose the server's last message.
func AwaitClose(client io.Reader) {
	client = io.LimitReader(client, 16<<10)
	var stream Scanner
	buf := make([]byte, 512)
	for !stream.Closed() {
		n, err := client.Read(buf)
		if err != nil {
			return
		}
		for b := buf[:n]; len(b) > 0; b = b[n:] {
			n, _, _ = stream.Next(b)
		}
	}
}
