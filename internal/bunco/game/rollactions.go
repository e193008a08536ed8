package game

import (
	"cmp"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

// Roll throws the dice for whoever holds them at a table.
type Roll struct {
	Table     int           `json:"table"`
	Dice      *[3]dice.Face `json:"dice,omitzero" doc:"The faces, with typed dice only."`
	Player    record.ID     `json:"player,omitzero" doc:"If given, the roll is refused unless it is this player's turn. The host must give it while the turn is not known."`
	WholeTurn bool          `json:"whole_turn,omitzero" doc:"Roll on until the dice pass. Only with the server's dice and no roll_gap."`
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
	case a.WholeTurn && !s.RollsWholeTurns():
		return nil, refusal.WrongDice.Say("In this event the dice are rolled one throw at a time.")
	}
	r, t, err := s.actAt(by, a.Table, a.Seen)
	if err != nil {
		return nil, err
	}
	if err := s.checkRolling(t); err != nil {
		return nil, err
	}
	if !t.TurnKnown() {
		return a.claimTurn(s, t, by, env)
	}
	presser, allowed := s.presser(t, by)
	switch {
	case !allowed && by.Host:
		return nil, refusal.NotYours.Say("It’s %s’s turn. The host rolls for others only when turns have no time limit.", s.name(t.Holder()))
	case !allowed || a.Player != "" && a.Player != t.Holder():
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

// claimTurn is a typed roll that also says whose turn it was.
func (a Roll) claimTurn(s *State, t *Table, by Actor, env Env) ([]record.Fact, error) {
	roll := record.Roll{Table: t.Number, Player: cmp.Or(a.Player, by.Player), Dice: *a.Dice}
	switch p := s.byID[roll.Player]; {
	case roll.Player == "" && by.Host:
		return nil, refusal.Malformed.Say("Say who rolled: %s.", s.AnyOf(t.Rollers()...))
	case !t.mayRollNext(roll.Player):
		return nil, s.errNotYourTurn(t)
	case roll.Player == by.Player:
	case t.Seats.PartnerOf(p.ID) == by.Player && (p.Ghost || p.AwayAt(env.Now)):
		roll.By = by.Player
	case by.Host:
		roll.By = record.ByHost
	default:
		return nil, refusal.NotYours.Say("Only the host can enter a roll for %s.", s.name(p.ID))
	}
	return []record.Fact{roll}, nil
}

// RollsWholeTurns reports whether one press may play a whole turn. With a gap
// between rolls it may not, since that is there to stop speed from counting.
func (s *State) RollsWholeTurns() bool { return s.Dice == rules.Rolled && s.Rules.RollGap == 0 }

// rollOn plays the rest of the turn that a roll began.
func (s *State) rollOn(out *Outcome, env Env, first record.Roll) error {
	r := s.Current()
	for t := r.Table(first.Table); t.midTurn && !t.Done(); {
		if err := s.enact(out, env, []record.Fact{serverRoll(r, t, first.By, env)}); err != nil {
			return err
		}
	}
	return nil
}

// MayRoll reports whether the actor can roll at a table of the current round now.
func (s *State) MayRoll(t *Table, by Actor) bool {
	if !s.Dice.ByRoll() {
		return false // with cards, a later round has no tables
	}
	_, allowed := s.presser(t, by)
	return allowed && s.checkRolling(t) == nil
}

// presser returns a roll's "by", and whether the actor may roll now.
func (s *State) presser(t *Table, by Actor) (record.ID, bool) {
	switch {
	case t.mayRollNext(by.Player):
		return "", true
	case by.Player != "" && by.Player == s.TurnClock(t).Deputy:
		return by.Player, true
	}
	return record.ByHost, by.Host && (s.Dice == rules.Typed || s.Rules.TurnTime == 0)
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
	if !by.Host && by.Table != table && r.TableOf(by.Player) != t && s.LeavingFrom(by.Player) != t {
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
