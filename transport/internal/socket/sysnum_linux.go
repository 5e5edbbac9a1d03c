//go:build !386

package socket

import "syscall"

const sysRecvfrom, sysSendto = syscall.SYS_RECVFROM, syscall.SYS_SENDTO
