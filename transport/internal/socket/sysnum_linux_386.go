package socket

// sysRecvfrom came with Linux 4.3, and package syscall has no name for it here.
const sysRecvfrom = 371
