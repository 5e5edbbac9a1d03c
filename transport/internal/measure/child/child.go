//go:build linux

// Package child runs the processes that the tools measure, and reads from /proc what
// they have cost.
package child

import (
	"bufio"
	"os/exec"
	"strings"
	"syscall"
)

// Command is exec.Command for a process that ends with this one.
func Command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	return cmd
}

// Pinned is a Command that keeps to some CPUs, such as "0" or "0,1".
func Pinned(cpus string, argv ...string) *exec.Cmd {
	return Command("taskset", append([]string{"-c", cpus}, argv...)...)
}

// FirstLine starts a command, and returns the first line that it prints.
func FirstLine(cmd *exec.Cmd) (string, error) {
	out, err := cmd.StdoutPipe()
	if err != nil {
		return "", err
	}
	if err := cmd.Start(); err != nil {
		return "", err
	}
	line, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		Processes{cmd}.Stop()
	}
	return strings.TrimSpace(line), err
}
