//go:build !386

package socket

import "syscall"

const sysRecvfrom = syscall.SYS_RECVFROM
