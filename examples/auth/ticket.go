package main

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"strings"
)

// A ticket lets one account into one room, under one name, until it expires. It
// travels as base64url(JSON), a dot, and base64url(HMAC-SHA256 of what is before
// the dot).
type ticket struct {
	Account string `json:"account"`
	Name    string `json:"name"`
	Room    string `json:"room"`
	Expires int64  `json:"expires"` // Unix seconds
}

// A signer is a secret key.
type signer []byte

func (key signer) sign(t ticket) string {
	body, _ := json.Marshal(t) // Strings and a number always marshal.
	text := base64.RawURLEncoding.EncodeToString(body)
	return text + "." + key.mac(text)
}

func (key signer) mac(text string) string {
	h := hmac.New(sha256.New, key)
	h.Write([]byte(text))
	return base64.RawURLEncoding.EncodeToString(h.Sum(nil))
}

func (key signer) verify(signed string) (t ticket, err error) {
	if signed == "" {
		return t, errors.New("this room needs a join link")
	}
	text, mac, _ := strings.Cut(signed, ".")
	body, err := base64.RawURLEncoding.DecodeString(text)
	if err != nil || !hmac.Equal([]byte(mac), []byte(key.mac(text))) || json.Unmarshal(body, &t) != nil {
		return ticket{}, errors.New("the join link is not valid")
	}
	return t, nil
}
