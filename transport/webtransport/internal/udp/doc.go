// Package udp opens the socket on which a server speaks QUIC.
//
// Waking the process costs more than handling a small packet, and no input is used before its room next wakes.
// So on Linux the socket stays out of Go's poller while packets keep arriving. It is read on a timer instead,
// halfway through each of the phases in which rooms wake (see package phase). This delays a packet by 2 ms on
// average. Other systems get an ordinary socket.
package udp
