package main

// matchMessage is the published state "match".
type matchMessage struct {
	Round   int         `json:"round"`
	Map     string      `json:"map"`
	Goal    int         `json:"goal"`
	Over    bool        `json:"over"`
	Score   [2]int      `json:"score"`
	Flags   [2]string   `json:"flags"`
	Players []playerRow `json:"players"`
}

type playerRow struct {
	ID   int  `json:"id"`
	Team team `json:"team"`
	tally
	Bot      bool `json:"bot,omitzero"`
	Dead     bool `json:"dead,omitzero"`
	Shielded bool `json:"shielded,omitzero"`
	Carrier  bool `json:"carrier,omitzero"`
}

type tally struct {
	Captures int `json:"captures"`
	Kills    int `json:"kills"`
	Deaths   int `json:"deaths"`
}

// A badge names a player in full, since a message can outlive its seat.
type badge struct {
	ID   int    `json:"id"`
	Name string `json:"name"`
	Team team   `json:"team"`
}

type killMessage struct {
	By     badge `json:"by,omitzero"` // none for a floor
	Victim badge `json:"victim"`
}

type flagMessage struct {
	Deed string `json:"deed"` // take, drop, return or capture
	Team team   `json:"team"` // whose flag
	By   badge  `json:"by,omitzero"`
}

type chatMessage struct {
	By   badge  `json:"by"`
	Text string `json:"text"`
}

// shotLabel is the state of a rocket, and then of its blast.
type shotLabel struct {
	By   int  `json:"by"`
	Team team `json:"team"`
	Hit  bool `json:"hit,omitzero"`
}
