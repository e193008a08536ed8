package game

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/record"
	"bunco/internal/refusal"
)

func (NextRound) Type() record.Type { return "next-round" }
func (Roll) Type() record.Type      { return record.Roll{}.Type() }
func (Pick) Type() record.Type      { return record.Pick{}.Type() }
func (Replace) Type() record.Type   { return record.Replace{}.Type() }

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

// Bell is the host ringing the bell.
type Bell struct {
	Round int `json:"round,omitzero" doc:"If given, the action is refused unless this round is being played."`
}

func (Bell) Type() record.Type { return record.Bell{}.Type() }

func (a Bell) decide(s *State, by Actor, _ Env) ([]record.Fact, error) {
	facts, err := s.hostSays(by, record.Bell{})
	if err == nil && a.Round != 0 && a.Round != len(s.Rounds) {
		err = errRoundOver(a.Round)
	}
	return facts, err
}

func errRoundOver(round int) error {
	return refusal.Stale.Say("Round %d is not being played now.", round)
}

// Card and these other actions are the host's, and are just their entries.
type (
	Card   struct{ record.Card }
	Bear   struct{ record.Bear }
	Prizes struct{ record.Prizes }
	End    struct{ record.End }
	Resume struct{ record.Resume }

	Credit    struct{ record.Credit }
	Retract   struct{ record.Retract }
	ClearCard struct{ record.ClearCard }
	Release   struct{ record.Release }
)

func (s *State) hostSays(by Actor, f record.Fact) ([]record.Fact, error) {
	return []record.Fact{f}, s.hostInPlay(by)
}

func (a Card) decide(s *State, by Actor, _ Env) ([]record.Fact, error) {
	return s.hostSays(by, a.Card)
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

// Rolloff orders people who are tied for a prize.
type Rolloff struct {
	record.Rolloff
	Chance bool `json:"chance,omitzero" doc:"The server shuffles the order."`
}

func (a Rolloff) decide(s *State, by Actor, env Env) ([]record.Fact, error) {
	if a.Chance {
		a.Order = slices.Clone(a.Order)
		dice.Shuffle(env.Seed, "rolloff "+strconv.Itoa(s.Length), a.Order)
	}
	facts, err := s.hostSays(by, a.Rolloff)
	if err == nil {
		err = s.roomForRolloff(a.Rolloff)
	}
	return facts, err
}

// Pause is the host stopping the clocks.
type Pause struct{}

func (Pause) Type() record.Type { return record.Pause{}.Type() }

func (Pause) decide(s *State, by Actor, _ Env) ([]record.Fact, error) {
	return s.hostSays(by, record.Pause{})
}

func (a Resume) decide(s *State, by Actor, _ Env) ([]record.Fact, error) {
	return s.hostSays(by, a.Resume)
}

func (a Credit) decide(s *State, by Actor, _ Env) ([]record.Fact, error) {
	return s.hostSays(by, a.Credit)
}

func (a Retract) decide(s *State, by Actor, _ Env) ([]record.Fact, error) {
	return s.hostSays(by, a.Retract)
}

func (a ClearCard) decide(s *State, by Actor, _ Env) ([]record.Fact, error) {
	return s.hostSays(by, a.ClearCard)
}

func (a Release) decide(s *State, by Actor, _ Env) ([]record.Fact, error) {
	return s.hostSays(by, a.Release)
}
