package proto

import (
	"encoding/json"
	"errors"
	"fmt"
)

// This file's JavaScript twin is transport/web/client/net/proto/text.js.

// DecodeText reads a text frame. A [Map] or [Message] in the result shares the
// frame's bytes. Both ends of a connection ignore a frame that gives an error.
func DecodeText(frame []byte) (Text, error) {
	var o object
	if err := json.Unmarshal(frame, &o); err != nil {
		return nil, fmt.Errorf("proto: a text frame must be a JSON object: %w", err)
	}
	var t string
	if !o.get("t", &t) {
		return nil, errors.New(`proto: a text frame needs a string "t"`)
	}
	switch t {
	case "join", "watch":
		return decodeJoin(o, t == "watch"), nil
	case "roster":
		return decodeRoster(o)
	case "full":
		return Full{}, nil
	case "_room":
		return decodeRoom(o)
	case "_wait":
		return decodeWait(o)
	case "_idle":
		return decodeIdle(o)
	case "_recording":
		return decodeRecording(o)
	case "_delay":
		return decodeDelay(o)
	case "_load":
		return decodeLoad(o), nil
	case "_rules":
		return decodeRules(o)
	case "_actors":
		return decodeKinds(o)
	case "_entity":
		return decodeEntity(o)
	case "map":
		return Map{JSON: frame}, nil
	case "seat":
		if s := (Seat{}); o.get("token", &s.Token) {
			return s, nil
		}
		return nil, errors.New(`proto: a seat message needs a string "token"`)
	case "respawn":
		if r := (Respawn{}); o.get("id", &r.ID) && o.get("yaw", &r.Yaw) {
			return r, nil
		}
		return nil, errors.New(`proto: a respawn message needs the numbers "id" and "yaw"`)
	}
	if err := checkGameType(t); err != nil {
		return nil, err
	}
	return Message{Type: t, JSON: frame}, nil
}

// decodeJoin takes a key of the wrong type as absent.
func decodeJoin(o object, watch bool) Join {
	j := Join{Watch: watch}
	if !watch {
		o.get("name", &j.Name)
	}
	o.get("token", &j.Token)
	o.get("version", &j.Version)
	o.get("noWait", &j.NoWait)
	return j
}

func decodeRoster(o object) (Text, error) {
	var r Roster
	var players []object
	if !o.get("you", &r.You) || !o.get("players", &players) {
		return nil, errors.New(`proto: a roster message needs a number "you" and a list "players"`)
	}
	for _, p := range players {
		var m Member
		if !p.get("id", &m.ID) || !p.get("name", &m.Name) || !p.get("color", &m.Color) {
			return nil, errors.New(`proto: each player of a roster needs an "id", a "name" and a "color"`)
		}
		r.Players = append(r.Players, m)
	}
	return r, nil
}
