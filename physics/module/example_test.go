package module_test

import (
	"fmt"
	"testing/fstest"

	"github.com/tinyfps/tinyfps/physics/module"
)

func ExampleOpen() {
	files := fstest.MapFS{"rules.go": {Data: []byte("package rules")}}
	fmt.Println(module.Open(files).Err)
	// Output: the WebAssembly module of the rules is out of date (open module.wasm.gz: file does not exist): run "go generate ./..."
}
