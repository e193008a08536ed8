// Package rules holds a club's house rules as data: the settings, the three
// presets, reading them from TOML and JSON, and saying them in plain words.
package rules

import (
	"bunco/internal/bunco/dice"
	"bunco/internal/refusal"
)

// Rules is every setting. docs/rules.md says what each one does.
type Rules struct {
	Games           int         `json:"games"`
	Rounds          int         `json:"rounds"`
	Target          Target      `json:"target"`
	TargetOrder     []dice.Face `json:"target_order"`
	Goal            int         `json:"goal"`
	BuncoPoints     int         `json:"bunco_points"`
	TriplePoints    int         `json:"triple_points"`
	TripleKeepsTurn bool        `json:"triple_keeps_turn"`
	Wipeout         bool        `json:"wipeout"`
	RoundEnds       RoundEnds   `json:"round_ends"`
	CapAtGoal       bool        `json:"cap_at_goal"`
	AfterBell       AfterBell   `json:"after_bell"`
	Tie             Tie         `json:"tie"`
	Seating         Seating     `json:"seating"`
	Movement        Movement    `json:"movement"`
	Partners        Partners    `json:"partners"`
	GhostCredit     GhostCredit `json:"ghost_credit"`
	Bear            Mark        `json:"bear"`
	Currency        string      `json:"currency"`
	Decimals        int         `json:"decimals"`
	OnePrizeEach    bool        `json:"one_prize_each"`
	MustBePresent   bool        `json:"must_be_present"`
	Prizes          Prizes      `json:"prizes"`

	// Stored rules may lack these, and then play by the default.
	PairPoints        int  `json:"pair_points"`
	LowTriplePoints   *int `json:"low_triple_points"` // nil follows TriplePoints
	EveryoneRolls     bool `json:"everyone_rolls"`
	BuncoRingsBell    bool `json:"bunco_rings_bell"`
	HeadKeepsPartners bool `json:"head_keeps_partners"`
	GroupTables       int  `json:"group_tables"` // 0 is the whole room

	// The rest never change a score.
	Called     string   `json:"called"`
	HouseNotes string   `json:"house_notes"`
	RoundTime  Duration `json:"round_time"`
	Pace
}

// Pace is the turn clock: what sets a party apart from a game by post.
type Pace struct {
	TurnTime    Duration `json:"turn_time"`
	MissedTurns int      `json:"missed_turns"`
	RollGap     Duration `json:"roll_gap"`
}

// Target is how a round's number is chosen.
type Target string

// The ways to choose the number.
const (
	InOrder        Target = "in-order"
	DrawnEachRound Target = "drawn-each-round"
	DrawnEachGame  Target = "drawn-each-game"
)

// RoundEnds is what rings the bell.
type RoundEnds string

// The ways to end a round.
const (
	HeadTable RoundEnds = "head-table"
	AnyTable  RoundEnds = "any-table"
	EachTable RoundEnds = "each-table"
	Timer     RoundEnds = "timer"
)

// AfterBell is what becomes of a turn in progress at the bell.
type AfterBell string

// The ways to stop.
const (
	Stop       AfterBell = "stop"
	FinishTurn AfterBell = "finish-turn"
)

// Tie is how a level table finds its winner.
type Tie string

// The ways to break a tie.
const (
	Lap         Tie = "lap"
	SuddenDeath Tie = "sudden-death"
	HighDie     Tie = "high-die"
)

// Seating is how the first round's tables are filled.
type Seating string

// The ways to seat people.
const (
	Random Seating = "random"
	Signup Seating = "signup"
)

// Partners is who makes the teams.
type Partners string

// The ways to make teams.
const (
	Assigned Partners = "assigned"
	Chosen   Partners = "chosen"
)

// GhostCredit is who gets a ghost's marks.
type GhostCredit string

// Who can get them.
const (
	ToPartner GhostCredit = "partner"
	ToNobody  GhostCredit = "nobody"
)

// Dice is what the product is told of an event's rolls. Any rules go with any kind.
type Dice string

// The kinds of dice.
const (
	Rolled  Dice = "rolled"  // nothing: the server rolls
	Typed   Dice = "typed"   // every roll's faces
	Tallied Dice = "tallied" // each table's score for each round
	Cards   Dice = "cards"   // each player's totals for each game
)

// Check refuses a kind of dice that does not exist.
func (d Dice) Check() error {
	if d != Rolled && d != Typed && d != Tallied && d != Cards {
		return refusal.Malformed.Say("dice is %q, but must be rolled, typed, tallied or cards.", string(d))
	}
	return nil
}

// ByRoll reports whether the product follows every roll, and so knows whose turn it is.
func (d Dice) ByRoll() bool { return d == Rolled || d == Typed }

// TotalRounds is how many rounds the whole event has.
func (r *Rules) TotalRounds() int { return r.Games * r.Rounds }

// GameOf places a round, counted across the event, in its game. Both count from 1.
func (r *Rules) GameOf(round int) (game, roundOfGame int) {
	return (round-1)/r.Rounds + 1, (round-1)%r.Rounds + 1
}

// Races reports whether a table plays to the goal.
func (r *Rules) Races(table int) bool {
	return r.RoundEnds == AnyTable || r.RoundEnds == EachTable || r.RoundEnds == HeadTable && table == 1
}

// RingsBell reports whether a table that reaches the goal ends the round for all.
func (r *Rules) RingsBell(table int) bool { return r.Races(table) && r.RoundEnds != EachTable }

// Counts reports whether a prize or the Bear depends on who rolled a mark.
func (r *Rules) Counts(m Mark) bool {
	return r.Bear == m || r.Prizes.Uses(map[Mark]Feat{Bunco: MostBuncos, Triple: MostTriples, Wipeout: MostWipeouts}[m])
}
