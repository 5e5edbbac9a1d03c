//go:build js && wasm

// Host is a room for a browser's Worker. It knows nothing of tabs: the script
// that runs it, site/local/worker.js, brings the connections and the timer, and
// has the types of what passes between the two.
package main

import (
	"fmt"
	"os"
	"syscall/js"
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
)

func main() {
	worker := js.Global().Get("tinyfpsWorker")
	r, err := room.New(room.Config{
		MaxPlayers: worker.Get("maxPlayers").Int(),
		InputBank:  worker.Get("inputBurst").Int(),
		HoldSeat:   -1, // A tab that has gone does not come back.
	})
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	r.Start(every(worker))
	worker.Call("ready", js.FuncOf(func(_ js.Value, args []js.Value) any { return connect(r, args[0]) }))
	<-r.Done()
}

// every runs the room on the Worker's timer.
func every(worker js.Value) room.Every {
	return func(period time.Duration, wake func(time.Time)) func() {
		callback := js.FuncOf(func(js.Value, []js.Value) any {
			wake(time.Now())
			return nil
		})
		stop := worker.Call("every", period.Seconds()*1000, callback)
		return func() {
			stop.Invoke()
			callback.Release()
		}
	}
}

// A conn is a room.Conn over the script's Conn.
type conn struct {
	script    js.Value
	callbacks []js.Func
}

// connect returns the script's Peer, which must not be used once the conn has
// been closed.
func connect(r *room.Room, script js.Value) any {
	c := &conn{script: script}
	peer, err := r.Connect(c, room.PeerInfo{})
	if err != nil {
		c.Close(proto.GoingAway)
		return nil
	}
	receive := js.FuncOf(func(_ js.Value, args []js.Value) any {
		peer.Receive(frame(args[0]))
		return nil
	})
	disconnect := js.FuncOf(func(js.Value, []js.Value) any {
		peer.Disconnect(proto.Normal)
		return nil
	})
	c.callbacks = []js.Func{receive, disconnect}
	return map[string]any{"receive": receive, "disconnect": disconnect}
}

// frame copies a string or a Uint8Array.
func frame(data js.Value) room.Frame {
	if data.Type() == js.TypeString {
		return room.Frame{Data: []byte(data.String()), Text: true}
	}
	f := room.Frame{Data: make([]byte, data.Length())}
	js.CopyBytesToGo(f.Data, data)
	return f
}

func (c *conn) Send(f room.Frame) {
	if f.Text {
		c.script.Call("send", string(f.Data))
		return
	}
	data := js.Global().Get("Uint8Array").New(len(f.Data))
	js.CopyBytesToJS(data, f.Data)
	c.script.Call("send", data)
}

func (c *conn) Close(reason proto.Reason) {
	c.script.Call("close", reason.Code, reason.Text)
	for _, f := range c.callbacks {
		f.Release()
	}
}
