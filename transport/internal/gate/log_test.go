package gate

import (
	"bytes"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/matryer/is"
)

func TestTheLogSaysWhatItWithheld(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out bytes.Buffer
		log := LimitLog(slog.New(slog.NewTextHandler(&out, nil)), 10)
		for i := range 25 {
			log.With("i", i).Info("noise")
		}
		time.Sleep(logWindow)
		log.Info("noise")
		is.New(t).True(strings.Count(out.String(), "\n") == 11 && strings.HasSuffix(out.String(), "withheld_before=15\n"))
	})
}
