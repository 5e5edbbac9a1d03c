package udp

import (
	"encoding/binary"
	"net"
	"os"
	"strconv"
	"unsafe"

	"golang.org/x/net/ipv4"
	"golang.org/x/sys/unix"
)

// The system calls in this file never block, so they do not tell Go's scheduler. Telling it
// wakes its monitor thread, which costs more than the calls.

// A header is the kernel's struct mmsghdr.
type header struct {
	unix.Msghdr
	size uint32
}

// An envelope is what a header points to. Its address has room for both IP versions.
type envelope struct {
	address unix.RawSockaddrInet6
	data    unix.Iovec
}

func (e *envelope) header(data, oob []byte) (h header) {
	e.data.Base = unsafe.SliceData(data)
	e.data.SetLen(len(data))
	h.Name, h.Namelen = (*byte)(unsafe.Pointer(&e.address)), unix.SizeofSockaddrInet6
	h.Iov, h.Iovlen = &e.data, 1
	h.Control = unsafe.SliceData(oob)
	h.SetControllen(len(oob))
	return h
}

func (e *envelope) address4() *unix.RawSockaddrInet4 {
	return (*unix.RawSockaddrInet4)(unsafe.Pointer(&e.address))
}

// port is at the same offset in both IP versions, and is big-endian.
func (e *envelope) port() []byte { return (*[2]byte)(unsafe.Pointer(&e.address.Port))[:] }

// sender names an IPv6 zone by its index, which is what setRecipient expects.
func (e *envelope) sender() *net.UDPAddr {
	from := new(struct { // one allocation instead of two
		net.UDPAddr
		ip [net.IPv6len]byte
	})
	from.Port = int(binary.BigEndian.Uint16(e.port()))
	if e.address.Family == unix.AF_INET {
		from.IP = append(from.ip[:0], e.address4().Addr[:]...)
		return &from.UDPAddr
	}
	from.IP = append(from.ip[:0], e.address.Addr[:]...)
	if e.address.Scope_id != 0 {
		from.Zone = strconv.Itoa(int(e.address.Scope_id))
	}
	return &from.UDPAddr
}

func (e *envelope) setRecipient(to *net.UDPAddr) {
	binary.BigEndian.PutUint16(e.port(), uint16(to.Port))
	if len(to.IP) == net.IPv4len {
		e.address.Family, e.address4().Addr = unix.AF_INET, [net.IPv4len]byte(to.IP)
		return
	}
	e.address.Family = unix.AF_INET6
	copy(e.address.Addr[:], to.IP)
	if to.Zone != "" {
		zone, _ := strconv.Atoi(to.Zone) // It came from sender.
		e.address.Scope_id = uint32(zone)
	}
}

// batchSize is as many packets as quic-go asks for at once.
const batchSize = 8

// A batch is the memory for receiving several packets in one system call.
type batch struct {
	headers   [batchSize]header
	envelopes [batchSize]envelope
}

// receive returns 0 if no packet has arrived.
func (b *batch) receive(socket int, messages []ipv4.Message) (int, error) {
	messages = messages[:min(len(messages), batchSize)]
	for i, m := range messages {
		b.headers[i] = b.envelopes[i].header(m.Buffers[0], m.OOB)
	}
	n, _, errno := unix.RawSyscall6(unix.SYS_RECVMMSG, uintptr(socket),
		uintptr(unsafe.Pointer(&b.headers)), uintptr(len(messages)), unix.MSG_DONTWAIT, 0, 0)
	if errno != 0 {
		return 0, failure("recvmmsg", errno)
	}
	for i := range n {
		m, h := &messages[i], &b.headers[i]
		m.N, m.NN, m.Flags, m.Addr = int(h.size), int(h.Controllen), int(h.Flags), b.envelopes[i].sender()
	}
	return int(n), nil
}

// send drops a packet for which the kernel has no room, as a router would. It calls sendmmsg
// because old 32-bit kernels have no sendmsg of their own.
func send(socket int, data, oob []byte, to *net.UDPAddr) error {
	var e envelope
	e.setRecipient(to)
	h := e.header(data, oob)
	_, _, errno := unix.RawSyscall6(unix.SYS_SENDMMSG, uintptr(socket), uintptr(unsafe.Pointer(&h)), 1, unix.MSG_DONTWAIT, 0, 0)
	return failure("sendmsg", errno) // quic-go looks for this name.
}

// failure is nil for a call that succeeded, or would have had to wait.
func failure(call string, errno unix.Errno) error {
	if errno == 0 || errno == unix.EAGAIN {
		return nil
	}
	return os.NewSyscallError(call, errno)
}
