//go:build unix

package main

import (
	"context"
	"crypto/sha256"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/matryer/is"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/transport/client"
	"github.com/tinyfps/tinyfps/transport/cluster/internal/nodetest"
)

var stock = proto.Join{Name: "Ann"}

// undisturbed fails the test unless all still play, and returns the longest that
// any has waited for a snapshot.
func undisturbed(t *testing.T, players []*nodetest.Player) (gap time.Duration) {
	t.Helper()
	for _, p := range players {
		p.StillPlays(t)
		gap = max(gap, p.Seen().Gap)
	}
	return gap.Round(time.Millisecond)
}

func since(then time.Time) time.Duration { return time.Since(then).Round(10 * time.Millisecond) }

func TestFortyEightPlayersRaceIntoOneRoom(t *testing.T) {
	t.Parallel()
	is := is.New(t)
	_, nodes := threeNodes(t, longLease)
	players, errs := make([]*nodetest.Player, 48), make([]error, 48)
	var racers sync.WaitGroup
	began := time.Now()
	for i := range players {
		racers.Go(func() {
			if players[i], errs[i] = nodetest.Dial(t, nodes[i%3].url+"race", nil); errs[i] == nil {
				players[i].Join(stock)
			}
		})
	}
	racers.Wait()
	ids, full := map[int]bool{}, 0
	for i, p := range players {
		is.NoErr(errs[i])
		nodetest.Until(t, "each is answered", func() bool { return p.Seen().Full || len(p.Seen().Roster.Players) == 16 })
		if p.Seen().Full {
			full++
		} else {
			ids[p.Seen().Roster.You] = true
		}
	}
	t.Logf("%d seated and %d told that it is full, in %v", len(ids), full, since(began))
	is.Equal(len(ids), 16)
	is.Equal(full, 32)
	for _, n := range nodes {
		rooms := n.rooms()
		is.Equal(len(rooms), 1)
		is.Equal(rooms[0].Players, 16)
	}
}

func TestAKilledNodesRoomComesBackWithItsSeats(t *testing.T) {
	t.Parallel()
	is := is.New(t)
	nats, nodes := threeNodes(t, shortLease)
	url := "ws://" + balance(t, nodes).addr
	bystanders := []*nodetest.Player{nodetest.Play(t, nodes[1].url+"calm", stock), nodetest.Play(t, nodes[2].url+"calm", stock)}
	dial := func(room string, cfg client.Config) *client.Client {
		c, err := client.Dial(t.Context(), url+room, cfg)
		is.NoErr(err)
		t.Cleanup(c.Close)
		return c
	}
	// The balancer starts at the victim, and comes back to it every third time.
	var victims []*client.Client
	for range 6 {
		victims = append(victims, dial("/doomed", client.Config{}))
	}
	var dials atomic.Int32
	through := dial("/calm", client.Config{DialContext: func(ctx context.Context, network, addr string) (net.Conn, error) {
		dials.Add(1)
		return new(net.Dialer).DialContext(ctx, network, addr)
	}})
	forwarded := nodetest.Play(t, nodes[1].url+"doomed", stock)
	playing := func(c *client.Client, players int) bool {
		v, err := c.Update(0)
		is.NoErr(err)
		return v.Playing && v.Reconnecting == nil && len(v.Roster.Players) == players
	}
	for _, c := range victims {
		nodetest.Until(t, "all are in", func() bool { return playing(c, 7) })
	}
	awaitCheckpoint(t, nats, "doomed")

	killed := time.Now()
	nodes[0].signal(syscall.SIGKILL)
	is.Equal(forwarded.Closed(t), proto.Reconnect.Code)
	t.Logf("a player forwarded to it was told to reconnect after %v", since(killed))
	nodetest.Until(t, "the player that it forwarded is back", func() bool { return dials.Load() > 1 && playing(through, 3) })
	t.Logf("a player forwarded by it was back after %v", since(killed))
	view, _ := through.Update(0)
	is.Equal(view.Roster.You, 2) // in the same seat

	for seat, c := range victims {
		nodetest.Until(t, "all play in one room again", func() bool { return playing(c, 6) })
		view, _ := c.Update(0)
		is.Equal(view.Roster.You, seat)
	}
	took := since(killed)
	t.Logf("its players were playing again after %v; the others' longest gap was %v", took, undisturbed(t, bystanders))
	is.True(!*figures || took < 15*time.Second)
	is.Equal(len(nodes[1].rooms()), 2)
}

// awaitCheckpoint waits until a room is next saved.
func awaitCheckpoint(t *testing.T, nats, room string) {
	stream, err := connect(t, []string{nats}).Stream(t.Context(), "tinyfps_state")
	is.New(t).NoErr(err)
	from := time.Now()
	nodetest.Until(t, "the room has been saved", func() bool {
		m, err := stream.GetLastMsgForSubject(t.Context(), fmt.Sprintf("tinyfps_state.room.%x", sha256.Sum256([]byte(room))))
		return err == nil && m.Time.After(from)
	})
}

func TestAPausedNodeLeavesNoSecondRoom(t *testing.T) {
	t.Parallel()
	is := is.New(t)
	_, nodes := threeNodes(t, shortLease)
	direct := nodetest.Play(t, nodes[0].url+"room", stock)
	forwarded := nodetest.Play(t, nodes[1].url+"room", stock)

	paused := time.Now()
	nodes[0].signal(syscall.SIGSTOP)
	is.Equal(forwarded.Closed(t), proto.Reconnect.Code)
	t.Logf("a player forwarded to it was told to reconnect after %v", since(paused))
	moved := nodetest.Play(t, nodes[2].url+"room", stock)
	t.Logf("the room ran elsewhere after %v", since(paused))

	before := direct.Seen().Snapshots
	nodes[0].signal(syscall.SIGCONT)
	is.Equal(direct.Closed(t), proto.GoingAway.Code)
	late := direct.Seen().Snapshots - before
	t.Logf("the old room sent %d more snapshots", late)
	is.True(late <= 1) // that of a wake-up which the pause caught half-way

	nodes[0].awaitReadyz(http.StatusOK)
	is.Equal(len(nodetest.Play(t, nodes[0].url+"room", stock).Seen().Roster.Players), 2)
	moved.StillPlays(t)
	is.Equal(nodes[0].rooms(), []listedRoom{{Name: "room", Node: nodes[2].url, Players: 2}})
}

func TestARollingRestartWaitsForStockClients(t *testing.T) {
	t.Parallel()
	is := is.New(t)
	nats, nodes := threeNodes(t, longLease, "-drain", "1m")
	var gap time.Duration
	for i, old := range nodes {
		next, last := nodes[(i+1)%3], nodes[(i+2)%3]
		play := func(n node, room string) *nodetest.Player { return nodetest.Play(t, fmt.Sprint(n.url, room, i), stock) }
		hosted := []*nodetest.Player{play(old, "hosted"), play(next, "hosted")}
		others := []*nodetest.Player{play(next, "other"), play(last, "other")}
		forwarded := []*nodetest.Player{play(old, "other")}
		is.True(len(old.rooms()) >= 2)

		old.signal(syscall.SIGTERM)
		old.awaitReadyz(http.StatusServiceUnavailable)
		hosted = append(hosted, play(last, "hosted"))
		forwarded = append(forwarded, play(old, "new"))
		for _, r := range next.rooms() {
			is.Equal(r.Node == old.url, r.Name == fmt.Sprint("hosted", i))
		}
		for _, group := range [][]*nodetest.Player{hosted, forwarded} {
			gap = max(gap, undisturbed(t, group))
			is.True(old.running())
			for _, p := range group {
				p.Leave()
				is.Equal(p.Closed(t), proto.Normal.Code)
			}
		}
		is.Equal(old.exitCode(), 0)
		nodes[i] = startNode(t, nats, longLease, "-drain", "1m")
		gap = max(gap, undisturbed(t, others))
		for _, p := range others {
			p.Leave()
		}
	}
	t.Logf("no player was closed; the longest gap was %v", gap)
}

func TestKillingTheLeaderOfThreeNATSServersDisturbsNobody(t *testing.T) {
	loseNATSLeader(t, syscall.SIGKILL)
}

// A machine that loses power does not even close its connections.
func TestFreezingTheLeaderOfThreeNATSServersDisturbsNobody(t *testing.T) {
	if !*figures {
		t.Skip("slow: run with -figures")
	}
	loseNATSLeader(t, syscall.SIGSTOP)
}

func loseNATSLeader(t *testing.T, how syscall.Signal) {
	t.Parallel()
	is := is.New(t)
	servers, urls := threeServers(t)
	var nodes []node
	// Four start at once, on servers that have yet to elect a leader or make a bucket.
	// Each starts with one server, and learns of the rest from it.
	var starting []*process
	for i := range 4 {
		starting = append(starting, spawnNode(t, urls[i%3], 2*longLease))
	}
	for _, p := range starting {
		nodes = append(nodes, p.started())
	}
	var players []*nodetest.Player
	for i, n := range nodes {
		room := fmt.Sprint("room", i)
		players = append(players, nodetest.Play(t, n.url+room, stock), nodetest.Play(t, nodes[(i+1)%4].url+room, stock))
	}
	bucket, err := connect(t, urls).Stream(t.Context(), "KV_tinyfps")
	is.NoErr(err)
	is.Equal(bucket.CachedInfo().Config.Replicas, 3)

	killed := time.Now()
	servers[bucket.CachedInfo().Cluster.Leader].signal(how)
	inElection := spawnNode(t, strings.Join(urls, ","), 2*longLease)
	for i, n := range nodes {
		nodetest.Play(t, fmt.Sprint(n.url, "new", i), stock)
	}
	t.Logf("new rooms opened on every node after %v", since(killed))
	is.Equal(len(nodetest.Play(t, inElection.started().url+"room0", stock).Seen().Roster.Players), 3)
	if *figures {
		time.Sleep(time.Until(killed.Add(15 * time.Second))) // past the lease
	}
	t.Logf("no player was closed; the longest gap was %v", undisturbed(t, players))
	is.Equal(len(nodes[0].rooms()), 8)
	is.True(!slices.ContainsFunc(nodes, func(n node) bool { return strings.Contains(n.out.String(), "lost the lease") }))
}

// The server that is left still answers reads, which show leases that nobody renews.
func TestFreezingTwoOfThreeNATSServersDisturbsNobody(t *testing.T) {
	if !*figures {
		t.Skip("slow: run with -figures")
	}
	t.Parallel()
	servers, urls := threeServers(t)
	var nodes []node
	for _, url := range urls {
		nodes = append(nodes, startNode(t, url, longLease))
	}
	var players []*nodetest.Player
	for i, n := range nodes {
		room := fmt.Sprint("room", i)
		players = append(players, nodetest.Play(t, n.url+room, stock), nodetest.Play(t, nodes[(i+1)%3].url+room, stock))
	}
	servers["s1"].signal(syscall.SIGSTOP)
	servers["s2"].signal(syscall.SIGSTOP)
	time.Sleep(40 * time.Second)
	servers["s1"].signal(syscall.SIGCONT)
	servers["s2"].signal(syscall.SIGCONT)
	back := time.Now()
	for i, n := range nodes {
		nodetest.Play(t, fmt.Sprint(n.url, "new", i), stock)
	}
	t.Logf("new rooms opened on every node after %v", since(back))
	time.Sleep(15 * time.Second) // past the last extension
	t.Logf("no player was closed; the longest gap was %v", undisturbed(t, players))
}

func TestANewNodeReopensTheRoomsOfAKilledCluster(t *testing.T) {
	t.Parallel()
	nats := nodetest.NATS(t, t.TempDir()).ClientURL()
	old := startNode(t, nats, shortLease)
	nodetest.Play(t, old.url, stock)
	old.signal(syscall.SIGKILL)
	old.exitCode()
	fresh := startNode(t, nats, longLease)
	started := time.Now()
	nodetest.Play(t, fresh.url, stock)
	t.Logf("the room reopened %v after the new node started", since(started))
}

// threeServers starts a NATS cluster whose servers can be killed with no warning.
func threeServers(t *testing.T) (byName map[string]*process, urls []string) {
	// JetStream wants a route even for the first server, so it gets a dead end.
	deadEnd, err := net.Listen("tcp", "127.0.0.1:0")
	is.New(t).NoErr(err)
	t.Cleanup(func() { deadEnd.Close() })
	byName, route := map[string]*process{}, deadEnd.Addr().String()
	for _, name := range []string{"s1", "s2", "s3"} {
		p := spawn(t, "nats", name, t.TempDir(), route)
		byName[name], urls, route = p, append(urls, p.says("clients at")), p.says("routes at")
	}
	return byName, urls
}

func connect(t *testing.T, urls []string) jetstream.JetStream {
	conn, err := nats.Connect(strings.Join(urls, ","))
	is.New(t).NoErr(err)
	t.Cleanup(conn.Close)
	js, err := jetstream.New(conn)
	is.New(t).NoErr(err)
	return js
}
