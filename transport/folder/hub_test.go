package folder_test

import (
	"context"
	"encoding/binary"
	"flag"
	"hash/crc32"
	"log/slog"
	"os"
	"os/exec"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
	"github.com/tinyfps/tinyfps/transport"
)

// This file tests a hub on a folder: stored files, their age, and processes that die.

// newHub hosts a game with no state. It ends the process when a room called "poison" gets to the hook dieIn.
func (r *rig) newHub(clock *roomtest.Clock, dieIn string) *transport.Hub {
	hub, err := transport.NewHub(transport.Config{
		Store: r.Folder, Every: clock.Every, Logger: slog.New(slog.DiscardHandler), Pools: []string{"quick"},
		NewRoom: func(name string) (room.Config, error) {
			reach := func(hook string) {
				if name == "poison" && hook == dieIn {
					os.Exit(3)
				}
			}
			return room.Config{Hooks: room.Hooks{
				Tick:    func(*room.World) { reach("Tick") },
				Save:    func(*room.World, *room.Saver) {},
				Restore: func(*room.World, *room.Saved) error { reach("Restore"); return nil },
			}}, nil
		},
	})
	r.NoErr(err)
	r.hub = hub
	r.t.Cleanup(func() { r.NoErr(hub.Shutdown(context.Background())) })
	return hub
}

// hubMagic starts the hub's data. A flag, the time and a checksum follow.
const hubMagic = "tinyfps hub 1\n"

// copyRoom saves the stored room of version 1 under another name, as if it had last run some time ago.
func (r *rig) copyRoom(name string, age time.Duration) {
	original := r.claim(storedRoom)
	data, _, err := original.Load(r.t.Context())
	r.NoErr(err)
	original.Release()
	header := binary.BigEndian.AppendUint64(data[:len(hubMagic)+1], uint64(time.Now().Add(-age).UnixMilli()))
	binary.BigEndian.PutUint32(data[len(header):], crc32.ChecksumIEEE(header))
	c := r.claim(name)
	defer c.Release()
	r.NoErr(c.Save(r.t.Context(), data, nil))
}

// storedRoom is in testdata/v1, which must never be written again. It is public, and has Ann's seat and Bob's.
const storedRoom = "quick~00000001"

func openStored(t testing.TB) *rig {
	r := open(t, t.TempDir())
	r.NoErr(os.CopyFS(r.dir, os.DirFS("testdata/v1")))
	return r
}

func TestAFolderOfVersion1IsRestoredUnlessItHasExpired(t *testing.T) {
	r := openStored(t)
	r.copyRoom("quick~00000002", 9*time.Minute)
	r.copyRoom(storedRoom, 11*time.Minute)
	hub := r.newHub(new(roomtest.Clock), "")
	r.NoErr(hub.Restore(t.Context()))
	clients := hub.Clients()
	r.True(len(clients) == 2 && clients[0].Name == "Ann" && clients[1].Name == "Bob")
	r.True(hub.Room("quick~00000002").Public() && len(r.files("*.room")) == 1)

	// Restarts do not keep alive a room that nobody returns to.
	r.NoErr(hub.Shutdown(t.Context()))
	data, _, err := r.claim("quick~00000002").Load(t.Context())
	r.NoErr(err)
	r.True(time.Since(time.UnixMilli(int64(binary.BigEndian.Uint64(data[len(hubMagic)+1:])))) >= 9*time.Minute)
}

func TestARestoredRoomThatNobodyReturnsToIsDeleted(t *testing.T) {
	r, clock := openStored(t), new(roomtest.Clock)
	r.copyRoom(storedRoom, 0)
	hub := r.newHub(clock, "")
	r.NoErr(hub.Restore(t.Context()))
	deserted := hub.Room(storedRoom)
	clock.Advance(121 * time.Second)
	<-deserted.Done()
	r.NoErr(hub.Drain(t.Context()))
	r.Equal(r.files("*.room"), nil)
}

var dying = flag.String("dying", "", "be a process of TestOnlyTheRoomThatKillsTwoProcessesIsSetAside: `hook:folder`")

func TestOnlyTheRoomThatKillsTwoProcessesIsSetAside(t *testing.T) {
	if hook, dir, ok := strings.Cut(*dying, ":"); ok {
		// On real time, a busy machine could miss the hub's deadline for counting a crash.
		synctest.Test(t, func(t *testing.T) {
			r, clock := open(t, dir), new(roomtest.Clock)
			hub := r.newHub(clock, hook)
			r.NoErr(hub.Restore(t.Context()))
			for _, info := range hub.Rooms() {
				roomtest.Join(hub.Room(info.Name), "Cy")
			}
			clock.Advance(1500 * time.Millisecond)
			if hook == "" {
				os.Exit(3) // as by kill -9, soon after the start
			}
		})
		return
	}
	for hook, want := range map[string]struct{ deaths, aside int }{"Restore": {2, 1}, "Tick": {2, 1}, "": {3, 0}} {
		r := openStored(t)
		for _, name := range []string{"a", "b", "c", "d", "poison", storedRoom} {
			r.copyRoom(name, 0)
		}
		deaths := 0
		for range 3 {
			cmd := exec.Command(os.Args[0], "-test.run", t.Name(), "-dying", hook+":"+r.dir)
			if out, err := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() == 3 {
				deaths++
			} else if err != nil {
				t.Fatalf("%v\n%s", err, out)
			}
		}
		r.Equal([]int{deaths, len(r.files("*.aside")), len(r.names())}, []int{want.deaths, want.aside, 6 - want.aside})
		r.Equal(strings.Contains(strings.Join(r.names(), " "), "poison"), want.aside == 0)
	}
}
