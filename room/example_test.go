package room_test

import (
	"fmt"
	"log"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
)

// printer is the smallest Conn.
type printer struct{}

func (printer) Send(f room.Frame) {
	if s := (proto.Snapshot{}); !f.Text && s.Decode(f.Data) == nil {
		fmt.Printf("tick %d: z = %.1f\n", s.Tick, s.Players[0].Z)
	} else {
		fmt.Println(string(f.Data))
	}
}

func (printer) Close(reason proto.Reason) { fmt.Println(reason) }

// A room needs no network and no clock.
func Example() {
	r, err := room.New(room.Config{})
	if err != nil {
		log.Fatal(err)
	}
	peer, err := r.Connect(printer{}, room.PeerInfo{})
	if err != nil {
		log.Fatal(err)
	}
	peer.Receive(room.Frame{Text: true, Data: proto.Join{Name: "Ann"}.Append(nil)})
	r.Tick()
	peer.Receive(room.Frame{Data: proto.Input{Keys: proto.Forward}.Append(nil)})
	r.Tick()
	r.Close(proto.Normal)
	// Output:
	// {"t":"roster","you":0,"players":[{"id":0,"name":"Ann","color":"#e6194b"}]}
	// tick 1: z = 4.0
	// tick 2: z = 3.9
	// goodbye (1000)
}
