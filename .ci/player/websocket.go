//go:build !webtransport

package main

import "github.com/tinyfps/tinyfps/transport/client"

const transport = "WebSocket"

var connect = client.Dial
