package web

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
)

// This file answers a page that asks whether it is out of date. Its counterpart is
// client/ui/page/build.js.

const (
	buildPath = "build"
	// maxAsked is the most files that one request may name.
	maxAsked = 100
)

// sumOf hashes some files, together with the text of the settings that they are served with.
func sumOf(files map[string]*file, settings string) string {
	sum := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		fmt.Fprintln(sum, name, files[name].sum)
	}
	fmt.Fprint(sum, settings)
	return fmt.Sprintf("%x", sum.Sum(nil)[:sumBytes])
}

// serveBuild gives the site's build, and then the sum of each file that the query names, or ""
// if it is missing. The user's folders are not part of the build, since they may be large, and
// may hold much that changes and that no page loads.
func serveBuild(w http.ResponseWriter, r *http.Request, build string, open func(name string) *file) {
	names := r.URL.Query()["file"]
	if len(names) > maxAsked {
		http.Error(w, fmt.Sprintf("the query names %d files, and the limit is %d", len(names), maxAsked), http.StatusBadRequest)
		return
	}
	sums := []string{build}
	for _, name := range names {
		sum := ""
		if f := open(name); f != nil {
			sum = f.sum
		}
		sums = append(sums, sum)
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	_ = json.NewEncoder(w).Encode(sums) // Only a reader that has left can fail it.
}
