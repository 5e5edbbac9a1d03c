//go:build !(linux || darwin || freebsd)

package main

func terminalSize() (cols, rows int) { return 80, 24 }
