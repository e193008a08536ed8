// Package sim plays whole events through the engine, in pretend time.
package sim

import (
	"fmt"
	"math"
	"strconv"
	"time"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/odds"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
)

// MaxPlayers is the most that the engine can seat.
const MaxPlayers = 4 * game.MaxTables

// maxRolls is a minute or two of work. The longest rules would take years.
const maxRolls = 20_000_000

// likelyRolls estimates a whole event's rolls.
func likelyRolls(r rules.Rules, players int) float64 {
	each, tables := math.Inf(1), (players+3)/4
	if r.RoundTime > 0 {
		each = r.RoundTime.Std().Seconds()
	}
	if r.RoundEnds != rules.Timer {
		each = min(each, odds.Of(r).RollsPerRound)
	}
	if r.BuncoRingsBell {
		each = min(each, 216/float64(tables))
	}
	if r.EveryoneRolls {
		each = max(each, 7) // about four turns
	}
	return max(each, 1) * float64(tables*r.TotalRounds())
}

// Play seats some players and plays an event to its prizes, handing each entry
// to keep. Every table rolls once a second. The same seed gives the same play.
func Play(r rules.Rules, players int, seed dice.Seed, keep func(record.Entry) error) (*game.State, error) {
	if players < 1 || players > MaxPlayers {
		return nil, refusal.Malformed.Say("The number of players must be from 1 to %d.", MaxPlayers)
	}
	if rolls := likelyRolls(r, players); rolls > maxRolls {
		return nil, refusal.TooLarge.Say("That would take about %.0f million rolls, and the most is %d million. Try fewer players, or fewer or shorter rounds.",
			math.Ceil(rolls/1e6), maxRolls/1_000_000)
	}
	people := make([]record.Player, players)
	for i := range people {
		people[i] = record.Player{ID: record.ID("p" + strconv.Itoa(i+1)), Name: names.Sample(i)}
	}
	r.Prizes = r.Prizes.WithoutShares() // there is no pot
	plan := record.Event{Title: "Simulated " + r.Called, Dice: rules.Rolled, Rules: r}
	// At this pace the house also takes a second to roll for a team of ghosts.
	plan.Rules.Pace = rules.Pace{TurnTime: rules.Duration(20 * time.Second), RollGap: rules.Duration(time.Second)}
	p := play{
		State: game.New(plan),
		env: game.Env{
			Now:     time.Date(2026, time.January, 1, 19, 0, 0, 0, time.UTC),
			Seed:    seed,
			Waiting: func() []record.Player { return people },
		},
		keep: func(e record.Entry) error {
			if opening, opens := e.Fact.(record.Event); opens {
				opening.Rules = r
				e.Fact = opening
			}
			return keep(e)
		},
	}
	for !p.Finished() {
		if err := p.second(); err != nil {
			return nil, fmt.Errorf("simulate: %w", err)
		}
		p.env.Now = p.env.Now.Add(time.Second)
	}
	return p.State, nil
}

type play struct {
	*game.State
	env  game.Env
	keep func(record.Entry) error
}

// second plays one second of the event.
func (p *play) second() error {
	if p.Phase() != game.Playing {
		return p.kept(p.Do(game.Actor{Host: true}, game.NextRound{}, p.env))
	}
	if err := p.kept(p.Tick(p.env)); err != nil {
		return err
	}
	for _, t := range p.Current().Tables {
		by := game.Actor{Player: t.Holder()}
		if p.Player(by.Player).Ghost {
			by.Player = t.Seats.PartnerOf(by.Player)
		}
		if t.Done() || p.Player(by.Player).Ghost || p.ReadyAt(t).After(p.env.Now) {
			continue
		}
		if err := p.kept(p.Do(by, game.Roll{Table: t.Number}, p.env)); err != nil {
			return err
		}
	}
	return nil
}

func (p *play) kept(out game.Outcome, err error) error {
	for _, e := range out.Entries {
		if err := p.keep(e); err != nil {
			return err
		}
	}
	return err
}
