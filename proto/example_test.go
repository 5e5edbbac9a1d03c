package proto_test

import (
	"fmt"

	"github.com/tinyfps/tinyfps/proto"
)

func Example() {
	fmt.Printf("%s\n", proto.Join{Name: "Ann"}.Append(nil))
	fmt.Printf("% x\n", proto.Input{Seq: 1, Keys: proto.Forward | proto.Jump}.Append(nil))

	text, _ := proto.DecodeText([]byte(`{"t":"roster","you":0,"players":[{"id":0,"name":"Ann","color":"#e6194b"}]}`))
	if roster, ok := text.(proto.Roster); ok {
		fmt.Println(roster.Players[0].Name, "has id", roster.You)
	}
	// Output:
	// {"t":"join","name":"Ann"}
	// 01 00 01 11 00 00 00 00
	// Ann has id 0
}
