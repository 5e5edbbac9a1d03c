package feed

import (
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
)

// A stage is one of the levels that a room has had. The same map again is another stage.
type stage struct {
	*level.Level
	number int // of the changes before it
}

// firstLevel gives a level to a viewer that has had no roster. Every client holds Hall.
func (w *writer) firstLevel(v *Viewer, s stage) {
	if v.level = s.number; !s.IsHall() || v.Observer {
		w.sendMap(v, s.Level)
	}
}

// changeLevel gives a level to any other viewer, unless it has that one. The level takes
// effect with the next roster.
func (w *writer) changeLevel(v *Viewer, s stage) {
	if v.level == s.number {
		return
	}
	if v.level = s.number; v.dialect != stock {
		v.loading++
		w.Tell(v, proto.Load{Bytes: len(mapFrame(s.Level, v.dialect).Data)})
	}
	w.sendMap(v, s.Level)
}

func (w *writer) sendMap(v *Viewer, l *level.Level) {
	switch {
	case v.dialect != stock:
		v.Sink.Send(mapFrame(l, v.dialect))
	case !v.Bot && !l.IsHall():
		w.log.Warn("a stock client is in a room that is not on Hall; stock clients cannot receive maps, so it will rubber-band unless it has its own copy")
	}
}

func mapFrame(l *level.Level, d dialect) Frame {
	if d == recorded {
		return Frame{Data: l.Message(), Text: true, Shared: true}
	}
	return Frame{Data: l.GzipMessage(), Shared: true}
}
