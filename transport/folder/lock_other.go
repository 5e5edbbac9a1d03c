//go:build !unix && !windows

package folder

import (
	"errors"
	"os"
)

func lockByte(*os.File, int64) error   { return errors.ErrUnsupported }
func unlockByte(*os.File, int64) error { return errors.ErrUnsupported }
