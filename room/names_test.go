package room_test

import (
	"testing"
	"unicode"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/room"
)

// given returns the name of the last of some players who join in turn.
func given(t *testing.T, asked ...string) (name string) {
	r := newRoom(t, room.Config{Hooks: room.Hooks{Join: func(_ *room.World, p *room.Player) error {
		name = p.Name()
		return nil
	}}})
	for _, name := range asked {
		joinStock(r, name)
	}
	return name
}

func TestNoNameIsBlankATwinOrReversed(t *testing.T) {
	is := is.New(t)
	for _, c := range "\u00AD\u034F\u061C\u115F\u1160\u17B4\u180B\u180E\u200B\u200C\u200D\u200E\u202E\u2060\u2064\u2800\u3164\uFE0F\uFFA0\uFFF9\uFFFC\U0001D159\U0001D173\U000E0041\U000E0100" {
		unseen := string(c)
		is.Equal(given(t, unseen), "Player 0")
		is.Equal(given(t, unseen+" "+unseen), "Player 0")
		is.Equal(given(t, "Ann"+unseen, "Ann"), "Ann 2")
		is.Equal(given(t, unseen+" Ann", "Ann"), "Ann 2")
		is.Equal(given(t, "Ann "+unseen+" Lee", "Ann Lee"), "Ann Lee 2")
		is.Equal(given(t, "Ann", "Ann 2"+unseen, "Ann"), "Ann 3")
	}
	is.Equal(given(t, "Ann", "An\u200Bn"), "An\u200Bn 2")
	is.Equal(given(t, "Ann Lee", "Ann\u3164Lee"), "Ann Lee 2")
	is.Equal(given(t, "Ann Lee", "Ann \x01 Lee"), "Ann  Lee 2")
	for c := range rune(0x2100) {
		if unicode.Is(unicode.Bidi_Control, c) {
			is.Equal(given(t, "n"+string(c)+"nA"), "nnA")
		}
	}
}

func TestEmojiAndJoiningScriptsKeepTheirNames(t *testing.T) {
	for _, name := range []string{
		"👩\u200D👩\u200D👧", "🏳\uFE0F\u200D🌈", "1\uFE0F\u20E3", "👍🏽", "🇳🇴",
		"🏴\U000E0067\U000E0062\U000E0073\U000E0063\U000E0074\U000E007F", // Scotland
		"علی\u200Cرضا", "ශ්\u200Dරී", "അവന്\u200D", "ᠨᠠ\u180Eᠠ", "葛\U000E0100城", "שרה", "한글",
	} {
		is.New(t).Equal(given(t, "Ann", name), name)
	}
}
