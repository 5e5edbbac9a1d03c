//go:build !linux

package udp

import "net"

// Listen opens an ordinary socket, which is read as each packet arrives.
func Listen(addr string) (net.PacketConn, error) { return net.ListenPacket("udp", addr) }
