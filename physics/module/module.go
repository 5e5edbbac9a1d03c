// Package module joins a game's rules to their WebAssembly module. Only the code that the
// command physics/generate writes has a use for it: [Open] on the host, and Serve in the module.
package module
