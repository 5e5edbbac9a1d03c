module github.com/tinyfps/tinyfps

go 1.26.0

ignore node_modules

require (
	github.com/lxzan/gws v1.9.1
	github.com/matryer/is v1.4.1
	golang.org/x/exp v0.0.0-20261121134650-e1094eeca1b5
)

require github.com/klauspost/compress v1.17.9 // indirect
