// The tools that measure the library. They are a module of their own, which nobody
// downloads with the library, and which may use NATS and QUIC.
module github.com/tinyfps/tinyfps/transport/internal/measure

go 1.26.0

ignore node_modules

require (
	github.com/matryer/is v1.4.1
	github.com/nats-io/nats-server/v2 v2.15.3
	github.com/tinyfps/tinyfps v0.1.0
	github.com/tinyfps/tinyfps/transport/cluster v0.1.0
	github.com/tinyfps/tinyfps/transport/webtransport v0.1.0
	golang.org/x/sys v0.51.0
)

require (
	github.com/antithesishq/antithesis-sdk-go v0.9.0-default-no-op // indirect
	github.com/dunglas/httpsfv v1.1.1 // indirect
	github.com/google/go-tpm v0.9.8 // indirect
	github.com/klauspost/compress v1.20.4 // indirect
	github.com/lxzan/gws v1.9.1 // indirect
	github.com/minio/highwayhash v1.0.4 // indirect
	github.com/nats-io/jwt/v2 v2.8.3 // indirect
	github.com/nats-io/nats.go v1.56.0 // indirect
	github.com/nats-io/nkeys v0.4.17 // indirect
	github.com/nats-io/nuid v1.0.1 // indirect
	github.com/quic-go/qpack v0.6.0 // indirect
	github.com/quic-go/quic-go v0.66.0 // indirect
	github.com/quic-go/webtransport-go v0.14.0 // indirect
	golang.org/x/crypto v0.62.0 // indirect
	golang.org/x/exp v0.0.0-20261121134650-e1094eeca1b5 // indirect
	golang.org/x/net v0.65.0 // indirect
	golang.org/x/text v0.45.0 // indirect
	golang.org/x/time v0.16.0 // indirect
)

replace (
	github.com/tinyfps/tinyfps => ../../..
	github.com/tinyfps/tinyfps/transport/cluster => ../../cluster
	github.com/tinyfps/tinyfps/transport/webtransport => ../../webtransport
)
