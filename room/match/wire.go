package match

import "slices"

// This file has the messages that the package comment describes.

type stateMessage struct {
	Phase   Phase     `json:"phase"`
	Round   int       `json:"round"`
	Map     string    `json:"map,omitzero"`
	Goal    int       `json:"goal,omitzero"`
	Teams   []teamRow `json:"teams,omitempty"`
	Columns []string  `json:"columns,omitempty"`
	Players []row     `json:"players"`
	Result  *result   `json:"result,omitzero"`
}

type teamRow struct {
	Name  string `json:"name"`
	Color string `json:"color,omitzero"`
	Score int    `json:"score"`
}

type row struct {
	standing
	Stats []int `json:"stats,omitempty"`
}

// standing is the part of a row that == can compare.
type standing struct {
	ID       int    `json:"id"`
	Name     string `json:"name"`
	Color    string `json:"color"`
	Team     int    `json:"team"`
	Score    int    `json:"score"`
	Bot      bool   `json:"bot,omitzero"`
	Dead     bool   `json:"dead,omitzero"`
	Away     bool   `json:"away,omitzero"`
	Shielded bool   `json:"shielded,omitzero"`
}

// A result is how a round ended. It stands, whoever comes or goes afterwards.
type result struct {
	Title   string `json:"title"`
	Players []row  `json:"players"`
}

type clockMessage struct {
	Left int `json:"left"`
}

type feedMessage struct {
	Parts []part `json:"parts"`
}

type part struct {
	Text  string `json:"text"`
	Color string `json:"color,omitzero"`
	ID    *int   `json:"id,omitzero"`
}

type sayMessage struct {
	Text string `json:"text"`
}

type chatMessage struct {
	ID    int    `json:"id"`
	Name  string `json:"name"`
	Color string `json:"color"`
	Text  string `json:"text"`
}

// told is what was last published, so that a tick which changes nothing encodes nothing.
type told struct {
	fresh  bool // false forces the next publication
	rows   []row
	scores []int
	left   int
	label  string
}

func (m *Member) standing() standing {
	return standing{
		ID: m.ID(), Name: m.Name(), Color: m.Color(), Team: m.team, Score: m.Score,
		Bot: m.Bot(), Dead: !m.alive, Away: m.away, Shielded: m.shielded,
	}
}

func rowsOf[P Player](players []P) []row {
	rows := make([]row, len(players))
	for i, p := range players {
		rows[i] = row{p.member().standing(), slices.Clone(p.member().Stats)}
	}
	return rows
}
