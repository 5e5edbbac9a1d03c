package cluster

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/matryer/is"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/tinyfps/tinyfps/transport/cluster/internal/nodetest"
)

func TestHowLongAStartUpWaits(t *testing.T) {
	api := func(status int, code jetstream.ErrorCode) error {
		return fmt.Errorf("wrapped: %w", &jetstream.APIError{Code: status, ErrorCode: code})
	}
	for cause, wait := range map[error]time.Duration{
		api(503, 10008):                                waitIfBusy, // an election
		api(500, 10118):                                waitIfBusy, // the stream is offline
		api(400, codeNoPeers):                          waitIfBusy,
		api(400, 10058):                                waitIfBusy, // another node made the bucket
		api(404, 10059):                                waitIfBusy, // and this server has yet to hear
		context.DeadlineExceeded:                       waitIfBusy,
		jetstream.ErrNoStreamResponse:                  waitIfBusy,
		nats.ErrReconnectBufExceeded:                   waitIfBusy,
		nats.ErrNoServers:                              waitIfAbsent,
		nats.ErrNoResponders:                           waitIfAbsent,
		&net.OpError{Op: "dial", Err: &net.DNSError{}}: waitIfAbsent,
		nats.ErrAuthorization:                          0,
		api(500, codeNotClustered):                     0,
		api(400, 10027):                                0, // too many streams
		jetstream.ErrInvalidBucketName:                 0,
	} {
		for _, deadline := range []time.Duration{0, time.Second, time.Hour} {
			synctest.Test(t, func(t *testing.T) {
				s, want := &startUp{ctx: t.Context(), began: time.Now(), log: slog.New(slog.DiscardHandler)}, wait
				if deadline != 0 && wait != 0 {
					ctx, cancel := context.WithTimeout(s.ctx, deadline)
					defer cancel()
					s.ctx, want = ctx, deadline
				}
				err := s.retry(func(context.Context) error { return cause })
				if took := time.Since(s.began); !errors.Is(err, cause) || took < want || took > want+min(want, time.Second) {
					t.Errorf("got %v after %v, want %v after %v", err, took, cause, want)
				}
			})
		}
	}
}

// A lateCable fails its first dials.
type lateCable struct {
	server *server.Server
	dials  atomic.Int32
}

func (c *lateCable) Dial(string, string) (net.Conn, error) {
	if c.dials.Add(1) <= 3 {
		return nil, &net.OpError{Op: "dial", Err: errors.New("not yet")}
	}
	return c.server.InProcessConn()
}

func TestANodeMayStartBeforeNATS(t *testing.T) {
	t.Parallel()
	late := &lateCable{server: nodetest.NATS(t, t.TempDir())}
	n := start(t, Config{NATS: "nats://127.0.0.1", NATSOptions: []nats.Option{nats.SetCustomDialer(late)}})
	nodetest.Play(t, n.url, stock)
}

// share has two nodes share a room, and returns the config of their bucket.
func shareOf(t *testing.T, first, second Config) jetstream.StreamConfig {
	is := is.New(t)
	a, b := start(t, first), start(t, second)
	players := []*nodetest.Player{nodetest.Play(t, a.url, stock), nodetest.Play(t, b.url, stock)}
	is.Equal(len(players[1].Seen().Roster.Players), 2)
	for _, p := range players {
		p.Leave()
	}
	nodetest.Until(t, "the claim has gone", func() bool { return a.holds(roomPrefix, 0) })
	stream, err := a.store.js.Stream(t.Context(), "KV_tinyfps")
	is.NoErr(err)
	return stream.CachedInfo().Config
}

func TestTheBucketFitsWhatNATSAllows(t *testing.T) {
	t.Parallel()
	account := func(limits string) string {
		return "no_auth_user: u, accounts {A {users: [{user: u, password: p}], jetstream {" + limits + "}}}"
	}
	for config, maxBytes := range map[string]int64{
		"cluster {name: alone}":                                         -1,
		account("max_bytes_required: true"):                             mostBytes,
		account("max_bytes_required: true, max_file: 5MB"):              4 << 20,
		account("max_bytes_required: true, max_file: 500KB"):            leastBytes,
		account("max_bytes_required: true, disk_max_stream_bytes: 1MB"): 1 << 20,
	} {
		cfg := Config{NATS: nodetest.ConfiguredNATS(t, config).ClientURL()}
		if got := shareOf(t, cfg, cfg); got.Replicas != 1 || got.MaxBytes != maxBytes {
			t.Errorf("%s gave %d replicas of %d bytes, want 1 of %d", config, got.Replicas, got.MaxBytes, maxBytes)
		}
	}
}

func TestALeafUsesItsHubsDomain(t *testing.T) {
	t.Parallel()
	is := is.New(t)
	hub := nodetest.ConfiguredNATS(t, `jetstream {domain: hub}, leafnodes {listen: "127.0.0.1:-1"}`)
	vars, err := hub.Varz(nil)
	is.NoErr(err)
	leaf := nodetest.ConfiguredNATS(t, fmt.Sprintf(`leafnodes {remotes: [{url: "nats://127.0.0.1:%d"}]}`, vars.LeafNode.Port))
	shareOf(t, Config{NATS: leaf.ClientURL(), Domain: "hub"}, Config{NATS: hub.ClientURL()})

	conn, err := nats.Connect(leaf.ClientURL())
	is.NoErr(err)
	defer conn.Close()
	js, err := jetstream.New(conn)
	is.NoErr(err)
	_, err = (&bucketMaker{js: js, cfg: &Config{Bucket: "tinyfps"}}).open(t.Context())
	is.True(strings.Contains(err.Error(), "Config.Domain"))
}

// A shortCluster has so many servers, and no bucket.
type shortCluster struct {
	jetstream.JetStream
	servers int
	why     string
	made    int // replicas
}

func (c *shortCluster) CreateKeyValue(_ context.Context, cfg jetstream.KeyValueConfig) (jetstream.KeyValue, error) {
	if cfg.Replicas > c.servers {
		return nil, &jetstream.APIError{Code: 400, ErrorCode: codeNoPeers, Description: "no suitable peers for placement" + c.why}
	}
	c.made = cfg.Replicas
	return nil, nil
}

func TestReplicasFallBackOnlyForServersThatWillNotCome(t *testing.T) {
	for _, c := range []struct {
		nats        shortCluster
		asked, want int
	}{
		{shortCluster{servers: 2}, 0, 2},
		{shortCluster{servers: 2}, 3, 0},
		{shortCluster{servers: 1, why: ", peer offline"}, 0, 0},
	} {
		synctest.Test(t, func(t *testing.T) {
			is := is.New(t)
			m := &bucketMaker{js: &c.nats, cfg: &Config{Replicas: c.asked}, log: slog.New(slog.DiscardHandler)}
			_, err := m.create(t.Context())
			is.Equal(errorCode(err), codeNoPeers)
			time.Sleep(joinTime)
			_, err = m.create(t.Context())
			is.Equal(err == nil, c.want != 0)
			is.Equal(c.nats.made, c.want)
		})
	}
}

func TestAnOldServerIsToldWhichVersionIsNeeded(t *testing.T) {
	t.Parallel()
	is := is.New(t)
	url := newNATS(t)
	old, err := nats.Connect(url)
	is.NoErr(err)
	defer old.Close()
	// These are the parts of a 2.9 server's answers that count.
	for subject, answer := range map[string]string{
		"INFO":               `{"api":{"total":1,"errors":0}}`,
		"STREAM.INFO.KV_new": `{"error":{"code":404,"err_code":10059}}`,
		"STREAM.INFO.KV_old": `{"config":{"name":"KV_old","max_msgs_per_subject":1}}`,
	} {
		_, err = old.Subscribe("$JS.old.API."+subject, func(m *nats.Msg) { _ = m.Respond([]byte(answer)) })
		is.NoErr(err)
	}
	is.NoErr(old.Flush())
	for _, bucket := range []string{"new", "old"} {
		_, err = New(t.Context(), Config{NATS: url, Domain: "old", Bucket: bucket})
		is.True(err != nil && strings.Contains(err.Error(), "needs NATS 2.11 or later"))
	}
}
