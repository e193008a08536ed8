package game

import (
	"cmp"
	"time"

	"bunco/internal/dice"
	"bunco/internal/record"
	"bunco/internal/refusal"
	"bunco/internal/rules"
)

// Actions returns an empty action of every type.
func Actions() []Action {
	return []Action{
		NextRound{}, Roll{}, Pick{}, Sheet{}, Undo{}, Tiebreak{}, Swap{}, Card{}, Bell{},
		Replace{}, Bear{}, Prizes{}, End{}, Rolloff{}, Pause{}, Resume{}, Away{}, Back{},
	}
}

func (NextRound) Type() record.Type { return "next-round" }
func (Roll) Type() record.Type      { return record.Roll{}.Type() }
func (Pick) Type() record.Type      { return record.Pick{}.Type() }
func (Replace) Type() record.Type   { return record.Replace{}.Type() }

// Roll throws the dice for whoever holds them at a table.
type Roll struct {
	Table  int           `json:"table"`
	Dice   *[3]dice.Face `json:"dice,omitzero" doc:"The faces, with typed dice only."`
	Player record.ID     `json:"player,omitzero" doc:"If given, the roll is refused unless it is this player's turn."`
	Seen
}

func (a Roll) decide(s *State, by Actor, env Env) ([]record.Fact, error) {
	switch err := s.checkDice(a.Type()); {
	case err != nil:
		return nil, err
	case s.Dice == rules.Rolled && a.Dice != nil:
		return nil, refusal.Malformed.Say("The server rolls the dice in this event, so you cannot say what they show.")
	case s.Dice == rules.Typed && a.Dice == nil:
		return nil, refusal.Malformed.Say("Say what the three dice show.")
	}
	r, t, err := s.actAt(by, a.Table, a.Seen)
	if err != nil {
		return nil, err
	}
	if err := s.checkRolling(t); err != nil {
		return nil, err
	}
	presser, err := s.presser(t, by)
	if err != nil {
		return nil, err
	}
	if a.Player != "" && a.Player != t.Holder() {
		return nil, s.errNotYourTurn(t)
	}
	if a.Dice != nil {
		return []record.Fact{record.Roll{Table: t.Number, Player: t.Holder(), Dice: *a.Dice, By: presser}}, nil
	}
	// A wait longer than the gap means that the clock was put back.
	if wait := s.ReadyAt(t).Sub(env.Now); wait > 0 && wait <= s.Rules.RollGap.Std() {
		return nil, refusal.TooSoon.Say("One moment: the dice are still settling.").After(wait)
	}
	return []record.Fact{serverRoll(r, t, presser, env)}, nil
}

// MayRoll reports whether the actor can roll at a table of the current round now.
func (s *State) MayRoll(t *Table, by Actor) bool {
	if !s.Dice.ByRoll() || s.checkRolling(t) != nil {
		return false
	}
	_, err := s.presser(t, by)
	return err == nil
}

// presser returns a roll's "by", or refuses an actor who may not roll now.
func (s *State) presser(t *Table, by Actor) (record.ID, error) {
	switch {
	case by.Player == t.Holder():
		return "", nil
	case by.Player != "" && by.Player == s.TurnClock(t).Deputy:
		return by.Player, nil
	case by.Host && (s.Dice == rules.Typed || s.Rules.TurnTime == 0):
		return record.ByHost, nil
	case by.Host:
		return "", refusal.NotYours.Say("It’s %s’s turn. The host rolls for others only when turns have no time limit.", s.name(t.Holder()))
	}
	return "", s.errNotYourTurn(t)
}

// actAt returns a table of the current round, if the actor may act there and
// has seen it as it stands.
func (s *State) actAt(by Actor, table int, seen Seen) (*Round, *Table, error) {
	if by == (Actor{}) {
		return nil, nil, refusal.NotYours.Say("You are watching, so you cannot play at a table.")
	}
	r, t, err := s.currentTable(table)
	if err != nil {
		return nil, nil, err
	}
	if !by.Host && r.TableOf(by.Player) != t {
		return nil, nil, refusal.NotYours.Say("You are not playing at table %d.", table)
	}
	return r, t, seen.check(t.Version)
}

// Undo takes back a table's latest typed roll.
type Undo struct {
	record.Undo
	Seen
}

func (a Undo) decide(s *State, by Actor, _ Env) ([]record.Fact, error) {
	_, _, err := s.actAt(by, a.Table, a.Seen)
	return []record.Fact{a.Undo}, err
}

// Tiebreak enters a typed die for each team.
type Tiebreak struct {
	record.Tiebreak
	Seen
}

func (a Tiebreak) decide(s *State, by Actor, _ Env) ([]record.Fact, error) {
	_, _, err := s.actAt(by, a.Table, a.Seen)
	if err == nil && s.Dice == rules.Rolled {
		err = refusal.WrongDice.Say("The server throws the tie-breaks in this event.")
	}
	return []record.Fact{a.Tiebreak}, err
}

// Sheet enters a table's whole score for a round.
type Sheet struct {
	record.Sheet
	Seen
}

func (a Sheet) decide(s *State, by Actor, _ Env) ([]record.Fact, error) {
	if !s.Started() {
		return nil, errNotStarted()
	}
	return []record.Fact{a.Sheet}, s.mayScore(by, a.Round, a.Table, a.Seen)
}

// mayScore lets the host at any round's table, and others at their own in the current one.
func (s *State) mayScore(by Actor, round, table int, seen Seen) error {
	if r := s.Current(); r != nil && r.Number == round {
		_, _, err := s.actAt(by, table, seen)
		return err
	}
	if !by.Host {
		return refusal.NotYours.Say("Round %d is not being played. Only the host can change its scores.", round)
	}
	// A version names a moment in the record, so any since the table's last change will do.
	if r, err := s.round(round); err == nil && r.Table(table) != nil && seen.Version != nil {
		return seen.check(min(max(*seen.Version, r.Table(table).Version), s.Length))
	}
	return nil
}

// Swap says that two players sat in each other's places.
type Swap struct {
	record.Swap
	Seen
}

func (a Swap) decide(s *State, by Actor, _ Env) ([]record.Fact, error) {
	if !s.Started() {
		return nil, errNotStarted()
	}
	var tables [2]int
	if r, err := s.round(a.Round); err == nil {
		for i, id := range a.Players {
			if t := r.TableOf(id); t != nil {
				tables[i] = t.Number
			}
		}
	}
	facts := []record.Fact{a.Swap}
	switch apart := tables[0] != tables[1] || tables[0] == 0; {
	case apart && !by.Host:
		return nil, refusal.NotYours.Say("You can only swap two players at your own table, in this round.")
	case tables[0] == 0 || tables[1] == 0:
		return facts, nil
	case apart && s.mayScore(by, a.Round, tables[1], a.Seen) == nil:
		return facts, nil
	}
	return facts, s.mayScore(by, a.Round, tables[0], a.Seen)
}

// Away hands a player's turns to their partner. The host says it of anyone,
// and a player of themselves.
type Away struct {
	Player record.ID `json:"player,omitzero"`
	Until  time.Time `json:"until,omitzero"`
}

func (Away) Type() record.Type { return record.Away{}.Type() }

func (a Away) decide(s *State, by Actor, env Env) ([]record.Fact, error) {
	id, err := s.selfOrHosts(by, a.Player)
	if err == nil && !a.Until.IsZero() && !a.Until.After(env.Now) {
		err = refusal.Malformed.Say("That time has already passed.")
	}
	return []record.Fact{record.Away{Player: id, Until: a.Until.UTC()}}, err
}

// Back ends Away.
type Back struct {
	Player record.ID `json:"player,omitzero"`
}

func (Back) Type() record.Type { return record.Back{}.Type() }

func (a Back) decide(s *State, by Actor, _ Env) ([]record.Fact, error) {
	id, err := s.selfOrHosts(by, a.Player)
	return []record.Fact{record.Back{Player: id}}, err
}

func (s *State) selfOrHosts(by Actor, named record.ID) (record.ID, error) {
	id := cmp.Or(named, by.Player)
	if id != "" && id == by.Player {
		by.Host = true
	}
	return id, s.hostInPlay(by)
}

func (s *State) hostInPlay(by Actor) error {
	if err := by.MustHost(); err != nil {
		return err
	}
	if !s.Started() {
		return errNotStarted()
	}
	return nil
}

func errNotStarted() error { return refusal.NotStarted.Say("Play has not started yet.") }

// Card and these other actions are the host's, and are just their entries.
type (
	Card    struct{ record.Card }
	Bell    struct{ record.Bell }
	Bear    struct{ record.Bear }
	Prizes  struct{ record.Prizes }
	End     struct{ record.End }
	Rolloff struct{ record.Rolloff }
	Pause   struct{ record.Pause }
	Resume  struct{ record.Resume }
)

func (s *State) hostSays(by Actor, f record.Fact) ([]record.Fact, error) {
	return []record.Fact{f}, s.hostInPlay(by)
}

func (a Card) decide(s *State, by Actor, _ Env) ([]record.Fact, error) {
	return s.hostSays(by, a.Card)
}

func (a Bell) decide(s *State, by Actor, _ Env) ([]record.Fact, error) {
	return s.hostSays(by, a.Bell)
}

func (a Bear) decide(s *State, by Actor, _ Env) ([]record.Fact, error) {
	return s.hostSays(by, a.Bear)
}

func (a Prizes) decide(s *State, by Actor, _ Env) ([]record.Fact, error) {
	return s.hostSays(by, a.Prizes)
}

func (a End) decide(s *State, by Actor, _ Env) ([]record.Fact, error) {
	return s.hostSays(by, a.End)
}

func (a Rolloff) decide(s *State, by Actor, _ Env) ([]record.Fact, error) {
	return s.hostSays(by, a.Rolloff)
}

func (a Pause) decide(s *State, by Actor, _ Env) ([]record.Fact, error) {
	return s.hostSays(by, a.Pause)
}

func (a Resume) decide(s *State, by Actor, _ Env) ([]record.Fact, error) {
	return s.hostSays(by, a.Resume)
}
