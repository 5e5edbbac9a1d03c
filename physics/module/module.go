// Package module connects a game's rules to their WebAssembly module. Only the code that physics/generate
// writes needs it: [Open] on the server, and Serve in the module.
package module
