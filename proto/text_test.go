package proto_test

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/proto"
)

var texts = map[string]proto.Text{
	`{"t":"join","name":"","noWait":true}`:           proto.Join{NoWait: true},
	`{"t":"join","name":"Ann"}`:                      proto.Join{Name: "Ann"},
	`{"t":"join","name":"\"\\\u000a<é>"}`:            proto.Join{Name: "\"\\\n<é>"},
	`{"t":"join","name":"","version":1,"token":"T"}`: proto.Join{Version: proto.Version, Token: "T"},
	`{"t":"_delay","seconds":10}`:                    proto.Delay{Seconds: 10},
	`{"t":"_delay","seconds":10,"buffering":true}`:   proto.Delay{Seconds: 10, Buffering: true},
	`{"t":"watch","version":1}`:                      proto.Join{Watch: true, Version: proto.Version},
	`{"t":"roster","you":-1,"players":[]}`:           proto.Roster{You: proto.NoSeat},
	`{"t":"roster","you":0,"players":[{"id":0,"name":"A","color":"#fff"},{"id":2,"name":"B","color":"#000"}]}`: proto.Roster{Players: []proto.Member{{Name: "A", Color: "#fff"}, {ID: 2, Name: "B", Color: "#000"}}},
	`{"t":"full"}`:                     proto.Full{},
	`{"t":"seat","token":"T"}`:         proto.Seat{Token: "T"},
	`{"t":"respawn","id":3,"yaw":1.5}`: proto.Respawn{ID: 3, Yaw: 1.5},
	`{"t":"map","sectors":[]}`:         proto.Map{JSON: []byte(`{"t":"map","sectors":[]}`)},
	`{"t":"chat","say":"hi"}`:          proto.Message{Type: "chat", JSON: []byte(`{"t":"chat","say":"hi"}`)},
}

func TestTextRoundTrips(t *testing.T) {
	is := is.New(t)
	for frame, m := range texts {
		is.Equal(string(m.Append([]byte("kept"))), "kept"+frame)
		got, err := proto.DecodeText([]byte(frame))
		is.NoErr(err)
		is.Equal(got, m)
	}
}

func TestMalformedTextIsAnError(t *testing.T) {
	for _, frame := range []string{
		``, `null`, `[]`, `{}`, `{"t":7}`, `{"t":null}`, `{"T":"join"}`, `{"t":"join"`, `{"t":"_later"}`, `{"t":"roster"}`,
		`{"t":"roster","you":0,"players":[{"ID":0,"name":"","color":""}]}`, `{"t":"seat"}`, `{"t":"respawn","id":1}`,
	} {
		_, err := proto.DecodeText([]byte(frame))
		is.New(t).True(err != nil)
	}
}

func TestJoinIgnoresWhatItDoesNotKnow(t *testing.T) {
	is := is.New(t)
	got, err := proto.DecodeText([]byte(`{"t":"join","Name":"x","name":7,"team":[{}],"version":1,"token":[]}`))
	is.NoErr(err)
	is.Equal(got, proto.Join{Version: proto.Version})
}

func TestAJoinWithNoVersionIsStock(t *testing.T) {
	is := is.New(t)
	got, err := proto.DecodeText([]byte(`{"t":"join","name":"Ann","can":["map","compact"]}`))
	is.NoErr(err)
	is.Equal(got, proto.Join{Name: "Ann"})
}

func TestTheLongestJoinFitsAStockHost(t *testing.T) {
	j := proto.Join{Name: proto.CleanName(strings.Repeat("😀", 99), proto.MaxName), Version: proto.Version, Token: strings.Repeat("T", 26), NoWait: true}
	is.New(t).True(len(j.Append(nil)) <= 256)
}

func TestNewMessage(t *testing.T) {
	is := is.New(t)
	m, err := proto.NewMessage("ping", nil)
	is.NoErr(err)
	is.Equal(string(m.JSON), `{"t":"ping"}`)

	aim := proto.Aim{Yaw: 1, Seen: []proto.Seen{{ID: 1, From: 65535, To: 1, Frac: 0.5}}}
	m, err = proto.NewMessage("fire", aim)
	is.NoErr(err)
	is.Equal(string(m.JSON), `{"t":"fire","yaw":1,"pitch":0,"seen":[{"id":1,"from":65535,"to":1,"frac":0.5}]}`)
	var got proto.Aim
	is.NoErr(m.Decode(&got))
	is.Equal(got, aim)

	for body, want := range map[string]string{`{ }`: `{"t":"a"}`, `{"b": {"t": 1}}`: `{"t":"a","b":{"t":1}}`} {
		m, err = proto.NewMessage("a", json.RawMessage(body))
		is.NoErr(err)
		is.Equal(string(m.JSON), want)
	}

	for t, v := range map[string]any{
		"spaced": json.RawMessage(`{"t" : null}`), "escaped": json.RawMessage(`{"\u0074":1}`),
		"": nil, "roster": nil, "_x": nil, "list": []int{1}, "nan": proto.Aim{Yaw: math.NaN()}, "twice": map[string]int{"t": 1}, "upper": struct{ T int }{},
	} {
		_, err := proto.NewMessage(t, v)
		is.True(err != nil && strings.Contains(err.Error(), `"`+t+`"`)) // the error names the type
	}
}

func TestReasons(t *testing.T) {
	is := is.New(t)
	for _, r := range []proto.Reason{proto.GoingAway, proto.Dropped, proto.Internal, proto.Reconnect, {Code: 1013}, {Code: 4099}} {
		is.True(r.Retry())
	}
	for _, r := range []proto.Reason{proto.Normal, proto.Malformed, proto.BadText, proto.Policy, proto.TooBig, proto.Replaced, proto.Kicked, {Code: proto.GameCode}} {
		is.True(!r.Retry())
	}
	is.True(errors.Is(fmt.Errorf("closed: %w", proto.Reason{Code: 1008, Text: "other words"}), proto.Policy))
	is.True(!errors.Is(proto.Policy, proto.TooBig))

	for code, want := range map[uint16]uint16{0: 4101, 1000: 1000, 1004: 4101, 1005: 4000, 1006: 4000, 1015: 4000, 2000: 4101, 4999: 4999, 5000: 4101} {
		is.Equal(binary.BigEndian.Uint16(proto.Reason{Code: code}.Append(nil)), want)
	}
	payload := proto.Reason{Code: 4200, Text: "\xff" + strings.Repeat("é", 59) + "😀"}.Append(nil)
	is.Equal(string(payload[2:]), "\uFFFD"+strings.Repeat("é", 59))
}

// FuzzText checks that what decodes encodes as JSON that decodes the same.
func FuzzText(f *testing.F) {
	for frame := range texts {
		f.Add([]byte(frame))
	}
	f.Fuzz(func(t *testing.T, frame []byte) {
		is := is.New(t)
		name := proto.CleanName(string(frame), proto.MaxName)
		is.True(utf8.ValidString(name) && utf8.RuneCountInString(name) <= proto.MaxName)
		m, err := proto.DecodeText(frame)
		if err != nil {
			return
		}
		is.True(json.Valid(m.Append(nil)))
		again, err := proto.DecodeText(m.Append(nil))
		is.NoErr(err)
		is.Equal(again, m)
	})
}
