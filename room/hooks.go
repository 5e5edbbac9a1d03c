package room

import "github.com/tinyfps/tinyfps/proto"

// Hooks are a game's rules. Each is optional. A room runs its hooks one at a
// time, on whichever goroutine is in the room, so a game's state needs no lock.
// The room stands still while a hook runs, so slow work belongs on another
// goroutine that reports back through [Room.Post]. A panic closes the room with
// [proto.Internal], and so does [runtime.Goexit], as in a test's t.Fatal.
type Hooks struct {
	// Join runs when a player has a seat but nobody has been told. What it
	// sends goes out after the new roster. An error refuses the player: its
	// connection closes with that error if it is a [proto.Reason], or else with
	// the error's text, and Leave does not run.
	Join func(w *World, p *Player) error
	// Welcome runs after the first roster of each player, resumed player and
	// spectator, and sends that one client what it needs beyond the states of
	// [World.Publish]. For a spectator, p is nil. For a delayed one it runs on
	// arrival, and what it sends is delayed with the rest.
	Welcome func(w *World, p *Player, send func(t string, v any))
	// Drop runs when a player's link ends and its seat is held. Either Return
	// follows, when it resumes, or Leave. In between, keep it out of play.
	Drop func(w *World, p *Player)
	// Return runs when a held player resumes, between its roster and Welcome.
	Return func(w *World, p *Player)
	// Leave runs once for each player that joined, after it has left the world.
	// No Tick follows the last, so send or publish here what spectators should see.
	Leave func(w *World, p *Player, reason proto.Reason)
	// Input runs before an input moves its player, and may change its keys and
	// angles.
	Input func(w *World, p *Player, in *proto.Input)
	// Message runs for a game message from a player; those of spectators are
	// ignored. m's bytes are valid only during the call, and anyone can forge
	// what they say.
	Message func(w *World, p *Player, m proto.Message)
	// Tick runs 60 times a second while a seat is filled, before the tick's
	// snapshot.
	Tick func(w *World)
	// Visible reports whether a viewer's snapshot lists another player, and is
	// asked of every such pair for each snapshot. For a spectator, viewer is nil.
	// It should only look: what it changes is too late for the snapshot at hand.
	// Package sight has the usual one. Nil shows everyone. With it, spectators are
	// delayed: see [Config.SpectatorDelay].
	Visible func(w *World, viewer, target *Player) bool
	// LiveView reports whether a client that asks to watch, such as a referee, is
	// exempt from [Config.SpectatorDelay]. Nil exempts nobody.
	LiveView func(w *World, who Identity) bool
	// Drain runs once, when the host has begun to drain: it opens no new rooms, and
	// stops when its rooms have ended or its time is up. A game can finish its round,
	// and then close the room with [proto.GoingAway], after which clients come back.
	Drain func(w *World)
	// Close runs last, after every Leave.
	Close func(w *World, reason proto.Reason)
}

// game is the room's side of running hooks.
type game struct {
	world      World
	inHook     bool
	failed     bool // something panicked
	kicks      []kick
	joiner     *Player // while the Join hook runs
	postponing bool    // what is sent waits for a roster, in postponed
	postponed  []func()
}

type kick struct {
	player *Player
	reason proto.Reason
}

func (r *rules) hook(name string, f func()) {
	r.game.inHook = true
	r.guard(name, f)
	r.game.inHook = false
}

func (r *rules) post(f func(*World)) {
	if r.closedFor == nil {
		r.hook("Post", func() { f(&r.game.world) })
	}
}

func (r *rules) drain() {
	if h := r.cfg.Hooks.Drain; h != nil && r.closedFor == nil {
		r.cfg.Hooks.Drain = nil
		r.hook("Drain", func() { h(&r.game.world) })
	}
}

// askGame runs the Join hook. The caller follows with introduce.
func (r *rules) askGame(p *Player) error {
	h := r.cfg.Hooks.Join
	if h == nil {
		return nil
	}
	var err error = proto.Internal // stands if the hook panics
	r.game.joiner, r.game.postponing = p, true
	r.hook("Join", func() { err = h(&r.game.world, p) })
	r.game.joiner = nil
	return err
}

// afterRoster runs send now or, while someone joins, once the roster has gone out.
func (r *rules) afterRoster(send func()) {
	if r.game.postponing {
		r.game.postponed = append(r.game.postponed, send)
	} else {
		send()
	}
}

// introduce follows one or more joins. It sends the roster, greets the newcomers,
// and then sends what the game said as they joined.
func (r *rules) introduce() {
	if len(r.newcomers) > 0 {
		r.tellRoster()
	}
	newcomers, postponed := r.newcomers, r.game.postponed
	r.newcomers, r.game.postponed, r.game.postponing = nil, nil, false
	for _, p := range newcomers {
		if p.joined() {
			r.welcome(p)
		}
	}
	for _, send := range postponed {
		send()
	}
}

// welcome tells a client that has its roster how the game stands.
func (r *rules) welcome(p *Peer) {
	if p.live() {
		r.published.sendTo(p)
	}
	r.runWelcome(p)
}

func (r *rules) runWelcome(p *Peer) {
	h := r.cfg.Hooks.Welcome
	if h == nil {
		return
	}
	w := &r.game.world
	send := func(t string, v any) {
		switch m, ok := w.enter().newMessage(t, v); {
		case !ok || !p.joined():
		case p.delayed != nil:
			r.welcomeDelayed(p, m)
		case p.info.Observer:
			p.conn.Send(Frame{Data: m.JSON, Text: true, Shared: true, Topic: t})
		default:
			r.deliver(m, func(q *Peer) bool { return q == p })
		}
	}
	r.hook("Welcome", func() { h(w, p.player, send) })
}

// finishKicks removes the players that hooks have kicked. It waits for the hook
// to return so that Leave never runs inside another hook.
func (r *rules) finishKicks() {
	for len(r.game.kicks) > 0 {
		k := r.game.kicks[0]
		r.game.kicks = r.game.kicks[1:]
		if r.player(k.player.ID()) == k.player {
			r.expel(k.player, k.reason)
		}
	}
}
