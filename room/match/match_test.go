package match

import (
	"strings"
	"testing"
	"time"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

func TestTheZeroConfigIsOneEndlessRound(t *testing.T) {
	is, m := is.New(t), New(Config[*Member]{})
	r, err := room.New(room.Config{Hooks: m.Hooks()})
	is.NoErr(err)
	var clock roomtest.Clock
	r.Start(clock.Every)
	ann := roomtest.Join(r, "Ann")
	is.Equal(stateOf(ann), stateMessage{Phase: Play, Round: 1, Players: []row{
		{standing: standing{Name: "Ann", Color: "#e6194b", Team: NoTeam, Shielded: true}},
	}})
	is.Equal(left(ann), -1)

	is.NoErr(r.Post(func(w *room.World) { m.Kill(w, m.Of(w.Player(0))) }))
	ann.Hold(&clock, 0, 0, moment)
	grave := ann.Self().Body
	ann.Hold(&clock, proto.Forward, 0, 2*second)
	is.True(ann.Self().X == grave.X && ann.Self().Z == grave.Z) // The dead are frozen,
	ann.Hold(&clock, 0, 0, second+moment)
	is.True(!stateOf(ann).Players[0].Dead)
	is.NoErr(r.Post(func(w *room.World) { is.Equal(w.Player(0).Motion(), level.Hall().Motion()) })) // and the living are not.
}

func TestThePhasesOfARound(t *testing.T) {
	maps := []Map{yard(t, "first", ""), {"second", level.Hall()}}
	r := open(t, Config[*player]{Maps: maps, MinPlayers: 2, Countdown: 3 * second, Round: 10 * second, Columns: []string{"Shots"}})
	ann := r.enter("Ann")
	r.award(ann, 1)
	r.wait(20 * second)
	r.True(stateOf(ann).Phase == Waiting && left(ann) == -1 && r.of(ann).Score == 0)

	bob := r.enter("Bob")
	r.wait(second / 2)
	r.True(stateOf(ann).Phase == Countdown && left(ann) == 3 && r.of(ann).Motion().Run == 0)
	r.exit(bob, proto.Normal)
	r.wait(moment)
	r.True(stateOf(ann).Phase == Waiting && r.of(ann).Motion().Run > 0)

	bob = r.enter("Bob")
	r.wait(3*second + 2*moment)
	r.True(stateOf(ann).Phase == Play && left(ann) == 10 && r.of(ann).Motion().Run > 0 && r.of(ann).Shielded())
	r.of(bob).Stats[0] = 7
	r.award(bob, 2)
	r.Equal(stateOf(ann).Players[0].Stats, []int{7}) // best first
	r.wait(10 * second)
	r.True(stateOf(ann).Phase == Results && left(ann) == 7)
	r.Equal(stateOf(ann).Result.Title, "Bob wins")
	r.True(!r.Vulnerable(r.of(ann)))

	r.wait(7 * second)
	s := stateOf(ann)
	r.True(s.Phase == Countdown && s.Round == 2 && s.Map == "second" && s.Result == nil && ann.Level().IsHall())
	r.True(r.of(bob).Score == 0 && r.of(bob).Stats[0] == 0)
	r.wait(21 * second)
	r.Equal(stateOf(ann).Map, "first")
}

func TestAResultStandsWhoeverComesOrGoes(t *testing.T) {
	r := open(t, Config[*player]{Goal: 2})
	ann, bob := r.enter("Ann"), r.enter("Bob")
	r.award(ann, 1)
	r.Equal(r.room.Label(), "Round 1, leader on 1 of 2")
	r.award(ann, 1)
	r.exit(ann, proto.Normal)
	cy := r.enter("Cy")
	r.Equal(cy.Roster().You, 0)
	for _, s := range []stateMessage{stateOf(bob), stateOf(cy)} {
		r.Equal(s.Result.Title, "Ann wins")
		r.True(len(s.Result.Players) == 2 && s.Result.Players[0].Name == "Ann" && s.Result.Players[0].ID == -1)
	}
}

func TestVerdicts(t *testing.T) {
	for want, c := range map[string]struct {
		cfg      Config[*player]
		ann, bob int
	}{
		"Draw":       {Config[*player]{}, 1, 1},
		"Bob wins":   {Config[*player]{Tiebreak: func(a, b *player) int { return b.ID() - a.ID() }}, 1, 1},
		"Blue wins":  {Config[*player]{Teams: redAndBlue}, -1, 0},
		"Round over": {Config[*player]{Teams: []Team{{Name: "Crew"}}}, 2, 1},
	} {
		r := open(t, c.cfg)
		ann, bob := r.enter("Ann"), r.enter("Bob")
		r.award(ann, c.ann)
		r.award(bob, c.bob)
		r.do(func(w *room.World) { r.End(w, "") })
		r.wait(moment)
		r.Equal(stateOf(ann).Result.Title, want)
	}
}

func TestAnEmptyRoomStartsAgain(t *testing.T) {
	r := open(t, Config[*player]{Maps: []Map{yard(t, "first", ""), {"second", level.Hall()}}, Teams: redAndBlue, Goal: 2})
	ann, watcher := r.enter("Ann"), roomtest.Connect(r.room, room.PeerInfo{})
	watcher.Say(proto.Join{Watch: true, Version: proto.Version})
	r.award(ann, 2)
	r.wait(8 * second)
	r.award(ann, 1)
	r.Equal(r.room.Label(), "second, 1:0")
	r.exit(ann, proto.Normal)
	r.True(stateOf(watcher).Phase == Waiting && len(stateOf(watcher).Players) == 0)
	bob := r.enter("Bob")
	r.True(stateOf(bob).Round == 1 && r.of(bob).Alive() && !bob.Level().IsHall())
	r.Equal(r.room.Label(), "first, 0:0")
}

func TestADrainLetsTheRoundEnd(t *testing.T) {
	r := open(t, Config[*player]{Round: 5 * second})
	ann := r.enter("Ann")
	r.room.Drain()
	r.wait(11 * second)
	r.True(r.Phase() == Results && ann.Err() == nil)
	r.wait(2 * second)
	r.Equal(ann.Err(), proto.GoingAway)

	r = open(t, Config[*player]{MinPlayers: 2})
	ann = r.enter("Ann")
	r.room.Drain()
	r.wait(moment)
	r.Equal(ann.Err(), proto.GoingAway) // There is no round to wait for.
}

func TestReviving(t *testing.T) {
	r := open(t, Config[*player]{Teams: []Team{{Name: "Crew"}}, Respawn: Never})
	ann, bob := r.enter("Ann"), r.enter("Bob")
	r.kill(ann)
	r.kill(bob)
	r.wait(20 * second)
	p := r.of(ann)
	r.True(!p.Alive() && p.OutOfPlay())
	grave := p.Body()
	r.do(func(w *room.World) { r.True(r.Revive(w, p) && !r.Revive(w, p)) })
	r.True(p.Alive() && p.Shielded() && p.Body() == grave && p.lives == 1)
	r.do(r.SpawnDead)
	r.Equal([]int{p.lives, r.of(bob).lives}, []int{1, 2})
}

func TestTeamsSpawnAtTheirStarts(t *testing.T) {
	starts := yard(t, "yard", `{"kind": "red start", "at": [5, 10]}, {"kind": "blue start", "at": [15, 10]}`)
	r := open(t, Config[*player]{Maps: []Map{starts}, Teams: redAndBlue})
	ann, bob, cy := r.of(r.enter("Ann")), r.of(r.enter("Bob")), r.of(r.enter("Cy"))
	r.Equal([]float64{ann.Body().X, bob.Body().X}, []float64{5, 15})
	r.True(cy.Body() != ann.Body() && cy.Body().X < 8) // beside the start, which is taken
	r.Equal([]string{ann.Color(), bob.Color()}, []string{"#ff0000", "#0000ff"})
	r.True(r.Allies(ann.Player, cy.Player) && !r.Allies(ann.Player, bob.Player) && !r.Allies(nil, bob.Player))
}

func TestPeopleAreEvenedOutBetweenRounds(t *testing.T) {
	r := open(t, Config[*player]{Teams: redAndBlue, Round: 5 * second})
	ann, bob, cy := r.enter("Ann"), r.enter("Bob"), r.enter("Cy")
	r.exit(bob, proto.Normal)
	r.wait(second)
	r.Equal(r.of(cy).Team(), 0)
	r.wait(12 * second)
	r.Equal([]int{r.of(ann).Team(), r.of(cy).Team()}, []int{0, 1})
}

func (r *rig) hire(names ...string) (bots []*roomtest.Conn) {
	for _, name := range names {
		bots = append(bots, r.enterAs(room.PeerInfo{Name: name, Bot: true}))
	}
	return bots
}

func TestTheBotThatMattersLeastGivesWay(t *testing.T) {
	r := open(t, Config[*player]{Teams: redAndBlue})
	r.enter("Ann")
	bots := r.hire("Idle", "Red", "Leader", "Red too", "Carrier")
	r.award(bots[0], 1)
	r.award(bots[2], 5)
	r.of(bots[4]).Vital = true
	r.wait(moment)
	bob := r.enter("Bob")
	r.wait(second)
	for i, bot := range bots {
		r.Equal(bot.Err() != nil, i == 0)
	}
	r.Equal([]int{r.of(bob).Team(), r.of(bots[2]).Team(), r.of(bots[2]).Score}, []int{1, 1, 5}) // Nobody had to change teams.
}

func TestABotChangesTeamsWithAFreshTally(t *testing.T) {
	r := open(t, Config[*player]{Teams: redAndBlue, Columns: []string{"Shots"}})
	bots := r.hire("Carrier", "b", "Leader", "d", "Third")
	r.of(bots[0]).Vital = true
	r.award(bots[2], 5)
	r.award(bots[4], 1)
	r.of(bots[4]).Stats[0] = 3
	r.exit(bots[1], proto.Normal)
	r.wait(moment)
	p := r.of(bots[4])
	r.Equal([]int{p.Team(), p.Score, p.Stats[0], p.lives, r.TeamScore(0)}, []int{1, 0, 0, 2, 6})
}

func TestTheFeedAndChat(t *testing.T) {
	r := open(t, Config[*player]{})
	ann, bob := r.enter("Ann"), r.enter("Bob")
	p, gone := r.of(ann), r.of(bob)
	r.exit(bob, proto.Normal)
	r.do(func(w *room.World) { r.Announce(w, p, " beat ", gone, redAndBlue[0], 3) })
	r.Equal(last[feedMessage](ann, "match.feed").Parts, []part{
		{"Ann", "#e6194b", new(int)}, {Text: " beat "}, {"Bob", "#3cb44b", nil}, {"Red", "#ff0000", nil}, {Text: "3"},
	})

	ann.Message("match.say", map[string]any{"text": 5})
	ann.Message("match.say", sayMessage{" "})
	for range 10 {
		ann.Message("match.say", map[string]any{"text": "<b>\u202e\n" + strings.Repeat("x", 999), "name": "Bob"})
		r.wait(250 * time.Millisecond)
	}
	lines := roomtest.Messages[chatMessage](ann, "match.chat")
	r.Equal([]int{len(lines), len(roomtest.Messages[any](ann, "match.hush"))}, []int{chatBurst + 1, 6})
	r.Equal(lines[0], chatMessage{0, "Ann", "#e6194b", "<b> " + strings.Repeat("x", chatLength-4)})
}

func TestTheDeadStayFrozenThroughAChangeOfMap(t *testing.T) {
	is := is.New(t)
	slow, err := level.Parse([]byte(`{"spawns": [[2, 2]], "motion": {"run": 2},
		"sectors": [{"pts": [[0, 0], [9, 0], [9, 9], [0, 9]], "floor": 0, "ceil": 9}]}`))
	is.NoErr(err)
	m := New(Config[*Member]{Maps: []Map{{Name: "Hall"}, {"slow", slow}}, Round: 20 * second})
	r, err := room.New(room.Config{Hooks: m.Hooks()})
	is.NoErr(err)
	var clock roomtest.Clock
	r.Start(clock.Every)
	ann := roomtest.Join(r, "Ann")
	clock.Advance(28 * second) // She is away as the second round starts.
	is.NoErr(r.Post(func(w *room.World) { is.True(m.Round() == 2 && w.Player(0).Motion().Run == 0) }))
	ann.Hold(&clock, 0, 0, 4*second)
	is.NoErr(r.Post(func(w *room.World) { is.Equal(w.Player(0).Motion(), slow.Motion()) }))
}
