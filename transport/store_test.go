package transport_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/folder"
	"github.com/tinyfps/tinyfps/transport/internal/gate"
)

// A faultyStore is a folder whose calls can be made to fail or to wait.
type faultyStore struct {
	*folder.Folder
	// before, if set, precedes each Load, Save and Delete, and may fail it.
	before atomic.Pointer[func(call string) error]
}

type faultyClaim struct {
	transport.Claim
	store *faultyStore
}

func (s *faultyStore) set(before func(call string) error) { s.before.Store(&before) }

func (s *faultyStore) fault(call string) error {
	if before := s.before.Load(); before != nil && *before != nil {
		return (*before)(call)
	}
	return nil
}

func (s *faultyStore) Claim(ctx context.Context, name string) (transport.Claim, error) {
	c, err := s.Folder.Claim(ctx, name)
	return faultyClaim{c, s}, err
}

func (c faultyClaim) Load(ctx context.Context) ([]byte, int, error) {
	if err := c.store.fault("Load"); err != nil {
		return nil, 0, err
	}
	return c.Claim.Load(ctx)
}

func (c faultyClaim) Save(ctx context.Context, data []byte, maps map[string][]byte) error {
	if err := c.store.fault("Save"); err != nil {
		return err
	}
	return c.Claim.Save(ctx, data, maps)
}

func (c faultyClaim) Delete(ctx context.Context) error {
	if err := c.store.fault("Delete"); err != nil {
		return err
	}
	return c.Claim.Delete(ctx)
}

// A deploy is a rig with a store, as one process would have it.
type deploy struct {
	*rig
	dir   string
	store *faultyStore
}

func deployed(t *testing.T, dir string, cfg transport.Config) deploy {
	d := deploy{newRig(t, paced), dir, new(faultyStore)}
	var err error
	d.store.Folder, err = folder.Open(dir, nil)
	d.NoErr(err)
	t.Cleanup(func() { d.store.Close() })
	cfg.Store = d.store
	d.start(cfg)
	// Rigs of one test share a label, so all must be down before the first looks for goroutines.
	shared, _ := hubs.LoadOrStore(t, new([]*transport.Hub))
	all := shared.(*[]*transport.Hub)
	*all = append(*all, d.hub)
	t.Cleanup(func() {
		for _, hub := range *all {
			d.NoErr(hub.Shutdown(context.Background()))
		}
	})
	return d
}

var hubs sync.Map // by test

// next shuts the hub down, and starts another on its folder.
func (d deploy) next(cfg transport.Config) deploy {
	d.NoErr(d.hub.Shutdown(d.t.Context()))
	return deployed(d.t, d.dir, cfg)
}

func (d deploy) files(suffix string) []string {
	files, err := filepath.Glob(filepath.Join(d.dir, "*"+suffix))
	d.NoErr(err)
	return files
}

// enter seats a native client, and returns the join with which it would come back.
func (g *rig) enter(path, name string) (*wsClient, proto.Join) {
	c := g.joinWith(path, proto.Join{Name: name, Version: proto.Version})
	seat, _ := latest[proto.Seat](c)
	return c, proto.Join{Version: proto.Version, Token: seat.Token}
}

func (g *rig) ticks(name string) uint64 {
	ticks := make(chan uint64, 1)
	g.NoErr(g.hub.Room(name).Post(func(w *room.World) { ticks <- w.Ticks() }))
	return <-ticks
}

func (g *rig) untilCheckpoints(n uint64) {
	g.t.Helper()
	g.until("the checkpoints are written", func() bool { return g.hub.Stats().Checkpoints >= n })
}

// scored is a game that saves under a name.
func scored(name string) transport.Config {
	return transport.Config{NewRoom: func(string) (room.Config, error) {
		var joins int
		hooks := room.Hooks{Join: func(w *room.World, _ *room.Player) error {
			joins++
			w.SetLabel(fmt.Sprint(joins))
			return nil
		}}
		hooks.Save, hooks.Restore = room.Keep(name, &joins)
		return room.Config{Hooks: hooks}, nil
	}}
}

func TestANewHubTakesARoomUpAsTheOldLetsGo(t *testing.T) {
	t.Parallel()
	old := deployed(t, t.TempDir(), scored("game"))
	_, _ = old.enter("/r", "Ann")
	bob, back := old.enter("/r", "Bob")
	old.pass(time.Second)
	ticks := old.ticks("r")

	next := deployed(t, old.dir, scored("game"))
	next.NoErr(next.hub.Restore(t.Context()))
	refused := next.ask("/r")
	next.True(refused.status == http.StatusServiceUnavailable && refused.header.Get("Retry-After") != "")
	next.join("/other", "Cy")

	old.NoErr(old.hub.Drain(t.Context()))
	old.Equal(old.closed(bob), proto.Suspended)
	next.clock.Advance(2 * time.Second)
	next.until("the room is restored", func() bool { return next.hub.Room("r") != nil })
	next.Equal(next.joinWith("/r", back).roster(), bob.roster())
	next.Equal(next.ticks("r"), ticks)
	next.enter("/r", "Di")
	next.Equal(next.hub.Room("r").Label(), "3")
}

func TestCheckpointsAreStaggeredAndOutliveAKill(t *testing.T) {
	t.Parallel()
	d := deployed(t, t.TempDir(), transport.Config{})
	const rooms = 6
	var back proto.Join
	for i := range rooms {
		_, back = d.enter(fmt.Sprint("/", i), "")
	}
	d.advance(2 * time.Second)
	d.untilCheckpoints(2)
	d.True(d.hub.Stats().Checkpoints < rooms-1)
	d.advance(2100 * time.Millisecond)
	d.untilCheckpoints(rooms)
	d.Equal(len(d.files(".room")), rooms)

	d.NoErr(d.store.Close()) // as the death of its process would
	next := deployed(t, d.dir, transport.Config{})
	next.Equal(next.joinWith("/5", back).roster().You, 0)
	next.True(next.ticks("5") > 0 && d.ticks("5")-next.ticks("5") <= 4*proto.TickRate)

	d.advance(4100 * time.Millisecond) // The old hub finds that it has lost its rooms, and deletes none.
	d.untilEmpty()
	d.Equal(len(d.files(".room")), rooms)
}

func TestAnEndedRoomIsDeletedAfterItsCheckpointInFlight(t *testing.T) {
	t.Parallel()
	d := deployed(t, t.TempDir(), transport.Config{})
	began, mayEnd := make(chan struct{}), make(chan struct{})
	d.store.set(func(call string) error {
		if call == "Save" {
			close(began) // A second would panic.
			<-mayEnd
		}
		return nil
	})
	c, _ := d.enter("/r", "")
	d.pass(10*time.Second, c)
	<-began
	d.True(d.ticks("r") > 9*proto.TickRate) // The store holds up no tick.
	d.join("/opens", "").Close()
	d.hub.Room("r").Close(proto.Normal)
	d.Equal(d.closed(c), proto.Normal)
	close(mayEnd)
	d.untilEmpty()
	d.True(d.hub.Stats().Checkpoints == 1 && len(d.files(".room")) == 0)
}

func TestAStuckStoreIsGivenFewWrites(t *testing.T) {
	t.Parallel()
	d := deployed(t, t.TempDir(), withRoom(room.Config{StockRate: true}))
	var writes atomic.Int32
	unstuck := make(chan struct{})
	defer close(unstuck)
	d.store.set(func(call string) error {
		if call == "Save" {
			writes.Add(1)
			<-unstuck
		}
		return nil
	})
	for i := range 36 {
		d.join(fmt.Sprint("/", i), "")
	}
	d.advance(4100 * time.Millisecond)
	d.until("the writes have begun", func() bool { return writes.Load() >= 32 })
	d.join("/opens", "")
	d.Equal(writes.Load(), int32(32))
}

func TestPlayersWhoLeaveASpectatorBehindAreNotRestored(t *testing.T) {
	t.Parallel()
	d := deployed(t, t.TempDir(), transport.Config{})
	player := d.join("/r", "")
	d.joinWith("/r", proto.Join{Watch: true})
	d.advance(4100 * time.Millisecond)
	d.untilCheckpoints(1)
	player.Close()
	d.until("the state is deleted", func() bool { return len(d.files(".room")) == 0 })
	d.True(d.hub.Room("r") != nil)
}

func TestAFailingStoreStopsNoGame(t *testing.T) {
	t.Parallel()
	d := deployed(t, t.TempDir(), withPool(room.Config{}))
	c, _ := d.enter("/r", "")
	d.pass(4100*time.Millisecond, c)
	d.untilCheckpoints(1)
	d.store.set(func(string) error { return syscall.ENOSPC })
	for failures := range uint64(3) {
		d.pass(4100*time.Millisecond, c)
		d.until("the failure is counted", func() bool { return d.hub.Stats().StoreFailures > failures })
	}
	d.Equal(strings.Count(d.log.String(), "cannot save a room"), 1)
	d.Equal(d.ask("/perhaps-saved").status, http.StatusServiceUnavailable)
	d.play("/?pool=quick")

	// A room that ends meanwhile does not come back with the store.
	d.hub.Room("r").Close(proto.Normal)
	d.until("the room has gone", func() bool { return d.hub.Room("r") == nil })
	d.store.set(nil)
	d.NoErr(d.hub.Restore(t.Context()))
	d.True(d.hub.Stats().Restored == 0 && len(d.files(".room")) == 0)
}

func TestARoomThatCannotBeRestoredStartsAfresh(t *testing.T) {
	t.Parallel()
	d := deployed(t, t.TempDir(), scored("game"))
	for _, path := range []string{"/a", "/b", "/c"} {
		d.enter(path, "")
	}
	d = d.next(scored("game"))
	whole, err := os.ReadFile(d.files(".room")[0])
	d.NoErr(err)
	d.NoErr(os.WriteFile(d.files(".room")[0], whole[:len(whole)-1], 0o600))
	d.NoErr(d.hub.Restore(t.Context()))
	d.Equal([]uint64{d.hub.Stats().Restored, d.hub.Stats().SetAside}, []uint64{2, 1})
	name := d.hub.Rooms()[0].Name

	d = d.next(scored("another game"))
	d.enter("/"+name, "")
	d.NoErr(d.hub.Restore(t.Context()))
	d.True(d.hub.Room(name).Label() == "1" && d.hub.Stats().Players == 1)
	d.True(len(d.files(".aside")) == 3 && strings.Contains(d.log.String(), "declined"))
}

func TestRestoredRoomsShareAMapThatTheNewBuildLacks(t *testing.T) {
	t.Parallel()
	quarry, err := level.Load("../level/testdata/quarry.json")
	d := deployed(t, t.TempDir(), transport.Config{})
	d.NoErr(err)
	for _, name := range []string{"a", "b"} {
		d.enter("/"+name, "")
		d.NoErr(d.hub.Room(name).Post(func(w *room.World) { w.SetLevel(quarry) }))
	}
	d = d.next(transport.Config{})
	d.NoErr(d.hub.Restore(t.Context()))
	d.Equal(len(d.files(".map")), 1)
	messages := make(chan []byte, 2)
	for _, name := range []string{"a", "b"} {
		d.NoErr(d.hub.Room(name).Post(func(w *room.World) { messages <- w.Level().Message() }))
	}
	a, b := <-messages, <-messages
	d.True(slices.Equal(a, quarry.Message()) && &a[0] == &b[0])
}

func TestAStoredMapThatHasChangedIsDiscarded(t *testing.T) {
	t.Parallel()
	quarry, err := level.Load("../level/testdata/quarry.json")
	d := deployed(t, t.TempDir(), withRoom(room.Config{Level: quarry}))
	d.NoErr(err)
	d.enter("/r", "")
	d = d.next(transport.Config{})
	d.NoErr(os.WriteFile(d.files(".map")[0], level.Hall().Message(), 0o600))
	d.NoErr(d.hub.Restore(t.Context()))
	d.Equal([]uint64{d.hub.Stats().Restored, d.hub.Stats().SetAside}, []uint64{0, 1})
	d.Equal(d.files(".map"), nil)
}

func TestARoomThatCannotBeSavedDrains(t *testing.T) {
	t.Parallel()
	d := deployed(t, t.TempDir(), withRoom(room.Config{Hooks: room.Hooks{Drain: func(w *room.World) { w.Room().Close(proto.GoingAway) }}}))
	c, _ := d.enter("/a", "")
	d.enter("/b", "")
	d.pass(5*time.Second, c)
	d.True(errors.Is(d.hub.SuspendRoom(t.Context(), "a"), room.ErrNotSaved))
	d.NoErr(d.hub.Drain(t.Context()))
	d.Equal(d.closed(c), proto.GoingAway)
	d.True(strings.Count(d.log.String(), "no Save") == 1 && len(d.files(".room")) == 0 && d.hub.Stats().StoreFailures == 0)
}

func TestRoomsAreSuspendedOneByOne(t *testing.T) {
	t.Parallel()
	d := deployed(t, t.TempDir(), transport.Config{})
	d.enter("/a", "")
	d.enter("/b", "")
	d.NoErr(d.hub.Restore(t.Context())) // This waits for the hub's own scan of the store, which would restore "a".
	d.NoErr(d.hub.SuspendRoom(t.Context(), "a"))
	d.True(d.hub.Stats().Rooms == 1 && len(d.files(".room")) == 1)

	d.store.set(func(string) error { return syscall.ENOSPC })
	d.True(errors.Is(d.hub.SuspendRoom(t.Context(), "b"), syscall.ENOSPC))
}

func TestALostLeaseLeavesTheStateToTheNextOwner(t *testing.T) {
	t.Parallel()
	var lost atomic.Bool
	d := deployed(t, t.TempDir(), transport.Config{Lease: func(string) (transport.Lease, error) {
		if lost.Load() {
			return transport.Lease{}, errors.New("no lease")
		}
		return transport.Lease{Held: func() bool { return !lost.Load() }}, nil
	}})
	d.enter("/r", "")
	d.advance(4100 * time.Millisecond)
	d.untilCheckpoints(1)
	lost.Store(true)
	d.untilEmpty()
	d.Equal(len(d.files(".room")), 1)
}

func TestRestoredRoomsAreBackInQuickPlay(t *testing.T) {
	t.Parallel()
	cfg := withPool(room.Config{MaxPlayers: 3})
	d := deployed(t, t.TempDir(), cfg)
	ann, back := d.enter("/?pool=quick", "Ann")
	d.enter("/?pool=quick", "Bob")
	d.enter("/quick~00000000", "Private")
	public, _ := latest[proto.Room](ann)

	d = d.next(cfg)
	d.NoErr(d.hub.Restore(t.Context()))
	list := httptest.NewRecorder()
	d.hub.ServeHTTP(list, httptest.NewRequest(http.MethodGet, "/?list=quick", nil))
	d.Equal(list.Body.String(), `{"rooms":[{"name":"`+public.Name+`","players":2,"bots":0,"seats":3,"label":""}]}`)
	_, fresh := d.play("/?pool=quick")
	d.True(fresh != public.Name) // Nobody is sent to a room that stands still.

	c := d.joinWith("/"+public.Name, back)
	d.pass(1500*time.Millisecond, c)
	for _, want := range []string{public.Name, fresh} { // Bob's seat is held.
		_, got := d.play("/?pool=quick")
		d.Equal(got, want)
	}
}

func TestAbsentPlayersCountAndCanBeKicked(t *testing.T) {
	t.Parallel()
	cfg := fromQuery(transport.Config{Limits: transport.Limits{Rooms: 2, Conns: 3}})
	d := deployed(t, t.TempDir(), cfg)
	_, back := d.enter("/a?id=ann&"+stranger(0), "Ann")
	d.enter("/a?"+stranger(1), "Bob")
	d.enter("/b?"+stranger(2), "Cy")

	d = d.next(cfg)
	d.NoErr(d.hub.Restore(t.Context()))
	var got []string
	for _, c := range d.hub.Clients() {
		got = append(got, fmt.Sprintln(c.Room, c.Name, c.Identity.ID, c.Addr, c.Role))
	}
	slices.Sort(got)
	d.Equal(got, []string{"a Ann ann 11.0.0.1 held\n", "a Bob  11.1.0.1 held\n", "b Cy  11.2.0.1 held\n"})
	d.Equal(d.joinWith("/a?id=ann&"+stranger(0), back).roster().You, 0) // on a full host
	d.Equal(d.hub.KickIf(func(c transport.ClientInfo) bool { return c.Name != "Ann" }, proto.Kicked), 2)
	d.until("only Ann plays on", func() bool {
		s := d.hub.Stats()
		return s.Rooms == 1 && s.Players == 1 && !d.hub.Room("a").Paused() && len(d.files(".room")) == 1
	})
}

func TestAnOverloadedHubStillRestores(t *testing.T) {
	t.Parallel()
	cfg := fromQuery(transport.Config{})
	d := deployed(t, t.TempDir(), cfg)
	_, back := d.enter("/saved?"+school, "")
	d = d.next(cfg)
	gate.Of(d.hub).SetOverloaded(true)
	d.Equal(d.joinWith("/saved?"+school, back).roster().You, 0)
	d.Equal(d.ask("/new?"+stranger(1)).status, http.StatusServiceUnavailable) // and not in its place
	d.Equal(d.hub.Stats().Rooms, 1)
}

func TestAnExpiredCredentialResumesInASavedRoom(t *testing.T) {
	t.Parallel()
	cfg := transport.Config{Admit: func(r *http.Request, a *transport.Admission) error {
		a.Identity.ID, a.Expired = r.URL.Query().Get("id"), r.URL.Query().Get("expired")
		return nil
	}}
	d := deployed(t, t.TempDir(), cfg)
	_, back := d.enter("/r?id=ann", "")
	next := deployed(t, d.dir, cfg)
	next.Equal(next.ask("/r?id=ann&expired=old").status, http.StatusServiceUnavailable)
	d.NoErr(d.hub.Shutdown(t.Context()))
	next.Equal(next.joinWith("/r?id=ann&expired=old", back).roster().You, 0)
	for _, path := range []string{"/r?id=bob&expired=old", "/other?id=ann&expired=old"} {
		next.Equal(next.ask(path).status, http.StatusUnauthorized)
	}
}
