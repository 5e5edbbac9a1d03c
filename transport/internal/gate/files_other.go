//go:build !unix

package gate

// FileLimit is no limit to speak of here.
func FileLimit() int { return 1 << 30 }
