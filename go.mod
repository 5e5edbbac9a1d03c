module github.com/tinyfps/tinyfps

go 1.26.0

toolchain go1.26.10

ignore node_modules

require (
	github.com/lxzan/gws v1.9.1
	github.com/matryer/is v1.4.1
	golang.org/x/crypto v0.62.0
	golang.org/x/exp v0.0.0-20261121134650-e1094eeca1b5
	golang.org/x/net v0.65.0
	golang.org/x/sys v0.51.0
	golang.org/x/term v0.49.0
	golang.org/x/text v0.45.0
)

require github.com/klauspost/compress v1.17.9 // indirect
