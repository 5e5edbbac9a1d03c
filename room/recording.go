package room

import "github.com/tinyfps/tinyfps/proto"

// SetRecording tells the room's clients, and those who come later, the name under
// which its replay will be served. Our page offers them the link.
func (w *World) SetRecording(name string) {
	w.enter().publish("_recording", proto.Recording{Name: name}.Append(nil), canRoom)
}
