//go:build linux

package main

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/tinyfps/tinyfps/transport/internal/durable"
	"github.com/tinyfps/tinyfps/transport/internal/measure/child"
)

// A host is one process after another on the same port and state folder.
type host struct {
	argv     []string
	state    string
	port     int
	cmd      *exec.Cmd
	listened time.Time

	mu  sync.Mutex
	log strings.Builder // of the latest process
}

func (h *host) addr() string  { return fmt.Sprint("127.0.0.1:", h.port) }
func (h *host) admin() string { return fmt.Sprint("127.0.0.1:", h.port+1) }
func (h *host) rooms() string { return filepath.Join(h.state, "rooms") }

func (h *host) start() error {
	h.mu.Lock()
	h.log.Reset()
	h.mu.Unlock()
	h.cmd = child.Command(h.argv[0], slices.Concat(h.argv[1:], []string{"-addr", h.addr(), "-admin", h.admin(), "-state", h.state})...)
	h.cmd.Stderr = h
	if _, err := child.FirstLine(h.cmd); err != nil {
		return fmt.Errorf("the host did not start: %w\n%s", err, h.text())
	}
	h.listened = time.Now()
	return nil
}

// stop returns all the CPU time that the process has used.
func (h *host) stop(signal syscall.Signal) time.Duration {
	_ = h.cmd.Process.Signal(signal) // It may have ended.
	_ = h.cmd.Wait()
	return h.cmd.ProcessState.UserTime() + h.cmd.ProcessState.SystemTime()
}

func (h *host) cpu() time.Duration { return child.Processes{h.cmd}.CPU() }

func (h *host) Write(b []byte) (int, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.log.Write(b)
}

func (h *host) text() string {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.log.String()
}

func (h *host) logged(message string) int { return strings.Count(h.text(), message) }

// restoreTime is the host's own figure.
func (h *host) restoreTime() string {
	return strings.TrimPrefix(regexp.MustCompile(`took=\S+`).FindString(h.text()), "took=")
}

// metric is -1 if the host does not give it.
func (h *host) metric(name string) float64 {
	answer, err := http.Get("http://" + h.admin() + "/metrics")
	if err != nil {
		return -1
	}
	defer answer.Body.Close()
	text, _ := io.ReadAll(answer.Body)
	_, rest, _ := strings.Cut(string(text), "\ntinyfps_"+name+" ")
	number, _, _ := strings.Cut(rest, "\n")
	value, err := strconv.ParseFloat(number, 64)
	if err != nil {
		return -1
	}
	return value
}

// drafts lists the files that are being written, or were when a process died.
func (h *host) drafts() []string {
	files, _ := filepath.Glob(filepath.Join(h.rooms(), durable.DraftPrefix+"*")) // The pattern is good.
	return files
}

// awaitDraft returns as the host makes its next file.
func (h *host) awaitDraft() error {
	fd, err := syscall.InotifyInit1(syscall.IN_CLOEXEC | syscall.IN_NONBLOCK)
	if err != nil {
		return err
	}
	events := os.NewFile(uintptr(fd), "inotify")
	time.AfterFunc(10*time.Second, func() { events.Close() }) // To close it now would take longer than the write.
	if _, err = syscall.InotifyAddWatch(fd, h.rooms(), syscall.IN_CREATE); err == nil {
		_, err = events.Read(make([]byte, 4096))
	}
	if errors.Is(err, os.ErrClosed) {
		return errors.New("the host wrote no checkpoint for 10 s")
	}
	return err
}

// lastWrite is when a file in the folder of rooms last got its name.
func (h *host) lastWrite() time.Time {
	info, err := os.Stat(h.rooms())
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}
