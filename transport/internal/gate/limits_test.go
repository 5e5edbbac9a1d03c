package gate

import (
	"testing"

	"github.com/matryer/is"
)

func TestTheDefaultCapLeavesFilesToSpare(t *testing.T) {
	is := is.New(t)
	is.Equal(connsThatFit(256, 1), 192)
	is.Equal(connsThatFit(256, 2), 96)
	is.Equal(connsThatFit(8192, 1), 8192-1024)
	is.Equal(connsThatFit(1, 2), 1)
	is.Equal(DefaultConns(1), min(10000, connsThatFit(FileLimit(), 1)))
}
