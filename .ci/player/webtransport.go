//go:build webtransport

package main

import "github.com/tinyfps/tinyfps/transport/webtransport"

const transport = "WebTransport"

var connect = webtransport.Dial
