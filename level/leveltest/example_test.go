package leveltest_test

import (
	"fmt"
	"math/rand/v2"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/level/leveltest"
)

func Example() {
	l, err := level.Compile(leveltest.Shaped(rand.New(rand.NewPCG(1, 2)), 0))
	fmt.Println(l.HasShapes(), err)
	// Output: true <nil>
}
