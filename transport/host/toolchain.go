package host

import (
	"go/version"
	"log/slog"
	"strings"
)

// patchedGo is the oldest Go with the security fixes that a public host needs. go.mod's
// toolchain line names it too, but has no say in a program that imports this module.
const patchedGo = "go1.26.10"

func warnOfOldGo(log *slog.Logger, built string) {
	// Experiments and vendors add to the version, after a space or a hyphen.
	if v, _, _ := strings.Cut(built, " "); version.IsValid(v) && version.Compare(v, patchedGo) < 0 {
		log.Warn("this program was built with a Go that lacks security fixes to net/http and TLS; build a public server with a newer Go", "built_with", built, "want", patchedGo)
	}
}
