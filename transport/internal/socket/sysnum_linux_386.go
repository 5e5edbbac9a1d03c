package socket

// These came with Linux 4.3, and package syscall has no names for them here.
const sysRecvfrom, sysSendto = 371, 369
