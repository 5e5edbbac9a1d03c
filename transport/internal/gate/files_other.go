//go:build !unix

package gate

// fileLimit is no limit to speak of here.
func fileLimit() int { return 1 << 30 }
