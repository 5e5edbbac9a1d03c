package seat

import (
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
)

// A Token is the secret with which a client claims its seat or its place in line. The zero value is none.
// Only its digest is saved, so that a stored room gives nobody a seat.
type Token struct {
	text   string `save:"-"`
	digest []byte
}

// Exists reports whether there is a token.
func (t *Token) Exists() bool { return t.digest != nil }

// Matches reports whether a client has given this token.
func (t *Token) Matches(given string) bool {
	digest := sha256.Sum256([]byte(given))
	return subtle.ConstantTimeCompare(t.digest, digest[:]) == 1
}

// Accept is Matches, after which a restored token has its text again.
func (t *Token) Accept(given string) bool {
	matches := t.Matches(given)
	if matches {
		t.text = given
	}
	return matches
}

// Issue returns the token for its client. If there is none, or its text is lost, it makes a new one.
func (t *Token) Issue() string {
	if t.text == "" {
		t.text = rand.Text()
		digest := sha256.Sum256([]byte(t.text))
		t.digest = digest[:]
	}
	return t.text
}
