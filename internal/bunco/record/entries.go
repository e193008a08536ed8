// Package record is an event's play as an append-only list of entries, and
// their form on disk: JSON Lines. docs/record.md describes the format.
package record

import (
	"slices"
	"time"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/rules"
)

// Format is the version of the record that this release writes and reads.
const Format = 1

// An Entry is one line of the record: something that happened, and when.
type Entry struct {
	At   time.Time // zero in a record that has no times
	Fact Fact
}

// A Fact is one of the types in this file.
type Fact interface {
	Type() Type
}

// Type names a kind of fact.
type Type string

// An ID names a person or a ghost within one event.
type ID string

// Who pressed the button, when it was not a player.
const (
	ByHost  ID = "host"
	ByHouse ID = "house"
)

// Seats are a table's four, clockwise from the first roller. Partners sit opposite.
type Seats [4]ID

// Pair returns a team's two players.
func (s Seats) Pair(t Team) [2]ID { return [2]ID{s[t], s[t+2]} }

// PartnerOf returns who sits opposite a player, who must be one of the four.
func (s Seats) PartnerOf(id ID) ID { return s[(s.Of(id)+2)%4] }

// Of returns a player's seat, or -1.
func (s Seats) Of(id ID) int { return slices.Index(s[:], id) }

// A Team is seats 0 and 2, or seats 1 and 3.
type Team int

// TeamOf returns the team that a seat plays for.
func TeamOf(seat int) Team { return Team(seat % 2) }

// Other returns the opposing team.
func (t Team) Other() Team { return 1 - t }

// Event opens every record.
type Event struct {
	Format   int         `json:"format"`
	Title    string      `json:"title"`
	Dice     rules.Dice  `json:"dice"`
	Rules    rules.Rules `json:"rules"`
	SeedHash string      `json:"seed_hash,omitzero"` // of the seed that Reveal will give
}

// Player declares someone, or renames them.
type Player struct {
	ID       ID     `json:"id"`
	Name     string `json:"name"`
	Label    string `json:"label,omitzero"` // the name with a number, if someone else has it too
	Ghost    bool   `json:"ghost,omitzero"`
	Computer bool   `json:"computer_player,omitzero"`
}

// Round opens a round.
type Round struct {
	Round    int       `json:"round"`
	Target   dice.Face `json:"target"`
	Tables   []Seats   `json:"tables,omitempty"`
	Reseated bool      `json:"reseated,omitzero"`
	DieOffs  []DieOff  `json:"die_offs,omitempty"`
}

// A DieOff is the throws that chose a table's first roller. Each has a face
// for every seat, or 0 for one that had dropped out.
type DieOff [][4]dice.Face

// Roll is three dice thrown for the seat whose turn it is.
type Roll struct {
	Table  int          `json:"table"`
	Player ID           `json:"player"`
	Dice   [3]dice.Face `json:"dice"`
	By     ID           `json:"by,omitzero"`
}

// Tiebreak is one die for each team of a level table.
type Tiebreak struct {
	Table int          `json:"table"`
	Dice  [2]dice.Face `json:"dice"`
}

// Bell is rung by the timer, the host or a racing table's tally pad.
type Bell struct {
	Pad int `json:"pad_table,omitzero"`
}

// Undo takes back a table's latest roll or tiebreak.
type Undo struct {
	Table int `json:"table"`
}

// Sheet is the whole of one table's score for one round.
type Sheet struct {
	Round    int    `json:"round"`
	Table    int    `json:"table"`
	Points   [2]int `json:"points"`
	Buncos   []ID   `json:"buncos,omitempty"`
	Triples  []ID   `json:"triples,omitempty"`
	Wipeouts []ID   `json:"wipeouts,omitempty"`
	Final    bool   `json:"final,omitzero"`
	Winner   *Team  `json:"winner,omitzero"`
}

// Marks returns the sheet's list for one kind of mark.
func (s *Sheet) Marks(m rules.Mark) *[]ID {
	switch m {
	case rules.Bunco:
		return &s.Buncos
	case rules.Triple:
		return &s.Triples
	default:
		return &s.Wipeouts
	}
}

// Level reports whether the teams have the same points.
func (s Sheet) Level() bool { return s.Points[0] == s.Points[1] }

// Highest returns the points of the team that is ahead.
func (s Sheet) Highest() int { return max(s.Points[0], s.Points[1]) }

// Same reports whether two sheets give a table the same score and marks.
func (s Sheet) Same(other Sheet) bool {
	for _, m := range rules.Marks() {
		if !slices.Equal(slices.Sorted(slices.Values(*s.Marks(m))), slices.Sorted(slices.Values(*other.Marks(m)))) {
			return false
		}
	}
	tieWon := func(s Sheet) bool { return s.Final && s.Level() && s.Winner != nil && *s.Winner == 1 }
	return s.Points == other.Points && s.Final == other.Final && tieWon(s) == tieWon(other)
}

// Swap says that two players sat in each other's places.
type Swap struct {
	Round   int   `json:"round"`
	Players [2]ID `json:"players"`
}

// ConfirmSeats says that the four from a table whose winner was corrected
// really sat as the next round has them.
type ConfirmSeats struct {
	Round int `json:"round"`
	Table int `json:"table"`
}

// Totals are what one person's card adds up to.
type Totals struct {
	Points   int `json:"points" required:"false"`
	Wins     int `json:"wins" required:"false"`
	Losses   int `json:"losses" required:"false"`
	Buncos   int `json:"buncos" required:"false"`
	Triples  int `json:"triples" required:"false"`
	Wipeouts int `json:"wipeouts" required:"false"`
}

// Of returns the count that a ranked prize looks at.
func (t *Totals) Of(feat rules.Feat) *int {
	switch feat {
	case rules.MostWins:
		return &t.Wins
	case rules.MostLosses:
		return &t.Losses
	case rules.MostBuncos:
		return &t.Buncos
	case rules.MostTriples:
		return &t.Triples
	case rules.MostWipeouts:
		return &t.Wipeouts
	default:
		return &t.Points
	}
}

// Add adds another card's totals to these.
func (t *Totals) Add(more Totals) {
	t.Points += more.Points
	t.Wins += more.Wins
	t.Losses += more.Losses
	t.Buncos += more.Buncos
	t.Triples += more.Triples
	t.Wipeouts += more.Wipeouts
}

// Card is one person's totals for one game.
type Card struct {
	Player ID  `json:"player"`
	Game   int `json:"game"`
	Totals
}

// ClearCard takes back one person's card for one game.
type ClearCard struct {
	Player ID  `json:"player"`
	Game   int `json:"game"`
}

// NightCard is one person's totals for the whole event. While it stands, their cards do not count.
type NightCard struct {
	Player ID `json:"player"`
	Totals
}

// ClearNightCard takes back a NightCard, so that the person's cards count again.
type ClearNightCard struct {
	Player ID `json:"player"`
}

// Prizes replaces the list of prizes.
type Prizes struct {
	Prizes rules.Prizes `json:"prizes"`
}

// Replace gives a seat to someone who has none.
type Replace struct {
	Player ID `json:"player"`
	With   ID `json:"with"`
}

// Credit says whose round it is at one seat, whoever holds that seat then or
// later. Followed by Replace, it hands a seat over from the next round.
type Credit struct {
	Round  int `json:"round"`
	Table  int `json:"table"`
	Seat   int `json:"seat"`
	Player ID  `json:"player"`
}

// Retract takes back the opening of a round in which nothing has been scored.
type Retract struct {
	Round int `json:"round"`
}

// Bear hands the Bear to someone.
type Bear struct {
	Player ID `json:"player"`
}

// Award names the winners of a named or draw prize. The latest stands.
type Award struct {
	Name    string `json:"name"`
	Players []ID   `json:"players"`
}

// End finishes the event.
type End struct{}

// Rolloff orders people who are tied for a prize.
type Rolloff struct {
	For   rules.Feat `json:"for"`
	Order []ID       `json:"order"`
}

// Picking opens the choice of partners for the coming round. It has tables
// only before round 1: later ones follow from the round before.
type Picking struct {
	Round  int       `json:"round"`
	Target dice.Face `json:"target,omitzero"` // if the host has already rolled for it
	Tables []Seats   `json:"tables,omitempty"`
}

// Pick settles a table's teams for the coming round.
type Pick struct {
	Player  ID `json:"player"`
	Partner ID `json:"partner"`
}

// Repick puts a table's teams right, until someone there has rolled.
type Repick struct {
	Player  ID `json:"player"`
	Partner ID `json:"partner"`
}

// Order sets who starts at a table and which way the dice go, until someone there has rolled.
type Order struct {
	Table int   `json:"table"`
	Seats Seats `json:"seats,omitzero" doc:"The four in the order of their turns. If left out, the first roll says who starts."`
}

// FirstRoll says whether the first roll at each table says who starts, in place of a die-off.
type FirstRoll struct {
	On bool `json:"on"`
}

// Stay says whether someone never changes table. It changes no seat by itself:
// a round that departs from the movement because of it is Reseated.
type Stay struct {
	Player ID   `json:"player"`
	On     bool `json:"on"`
}

// Hold keeps the coming round from opening by itself, while the host reseats.
type Hold struct{}

// Release ends Hold.
type Release struct{}

// Late says that a player's time ran out, so that their partner may roll.
// If the server was down at the deadline it is excused: no missed turn.
type Late struct {
	Table   int  `json:"table"`
	Player  ID   `json:"player"`
	Excused bool `json:"excused,omitzero"`
}

// Away hands a player's turns to their partner, until a time or until Back.
type Away struct {
	Player ID        `json:"player"`
	Until  time.Time `json:"until,omitzero"`
}

// Back ends Away.
type Back struct {
	Player ID `json:"player"`
}

// Pause stops the clocks.
type Pause struct {
	Unattended bool `json:"unattended,omitzero"` // the server paused a game that was playing itself
}

// Resume starts them again.
type Resume struct{}

// Reveal gives the seed of the server's dice, once the event is finished.
type Reveal struct {
	Seed dice.Seed `json:"seed"`
}
