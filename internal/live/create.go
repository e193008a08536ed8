package live

import (
	"cmp"
	"slices"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/event/pot"
	"bunco/internal/refusal"
	"bunco/internal/store"
	"bunco/internal/text/names"
)

// A Plan is what a host says of a new event.
type Plan struct {
	Title     string
	Dice      rules.Dice
	Rules     rules.Rules
	Tables    int      // the most that will play; 0 is any number
	Players   []string // in sign-up order
	Computers []string // who sign up after them, and roll for themselves

	host    access.Token // if not a random one. The event's id follows from it.
	prepare func(*tx)    // adds whatever is carried over from an earlier event
}

// Created is a new event, with the only copies of its tokens.
type Created struct {
	Event    *Event
	Host     Caller
	Players  []Joined
	JoinCode access.Code
	Watch    access.Token
}

// Create makes an event, and answers once it is on disk.
func (s *Service) Create(p Plan) (Created, error) {
	title, err := names.Title(p.Title)
	if err != nil {
		return Created{}, err
	}
	if err := p.Dice.Check(); err != nil {
		return Created{}, err
	}
	if len(p.Players) > guests.Max {
		return Created{}, refusal.TooLarge.Say("An event takes at most %d people.", guests.Max)
	}
	if err := pot.CheckPrizes(p.Rules.Prizes, guests.Max); err != nil {
		return Created{}, err
	}
	row := s.newRow(record.Event{Format: record.Format, Title: title, Dice: p.Dice, Rules: p.Rules})
	row.Capacity = 4 * p.Tables
	if p.host != "" {
		row.ID = p.host.EventID()
	}
	// Nobody else knows of the event yet, so this needs no queue or lock.
	t := s.begin(newData(&store.Rows{Event: row}))
	c := t.inaugurate(cmp.Or(p.host, access.NewToken()))
	for i, name := range slices.Concat(p.Players, p.Computers) {
		joined, err := t.addGuest(guests.Guest{Name: name, Computer: i >= len(p.Players)}, access.NewToken())
		if err != nil {
			return Created{}, refusal.From(err).Say("Player %d: %v", i+1, err)
		}
		c.Players = append(c.Players, joined)
	}
	if p.prepare != nil {
		p.prepare(t)
	}
	c.Event, err = s.saveNew(t)
	return c, err
}

// newRow gives an event its id and its secrets.
func (s *Service) newRow(plan record.Event) store.Event {
	return store.Event{
		ID: access.NewEventID(), JoinCode: access.NewJoinCode(), Created: s.timeOfDay().UTC(), Plan: plan,
		Seed: dice.NewSeed(), SharedKey: access.SharedKey(access.NewToken()), MailKey: access.NewToken(),
	}
}

// inaugurate gives a new event its host.
func (t *tx) inaugurate(host access.Token) Created {
	row := t.editRow()
	c := Created{
		Host:    Caller{Identity: access.Identity{Role: access.Host}, Token: host},
		Players: []Joined{}, JoinCode: row.JoinCode, Watch: row.SharedKey.Token(access.Identity{Role: access.Watcher}),
	}
	t.grant(c.Host.Token, c.Host.Identity)
	return c
}

// saveNew saves the first change of an event.
func (s *Service) saveNew(t *tx) (*Event, error) {
	turn, err := s.store.Take(t.row.ID)
	if err == nil {
		err = turn.Save(&t.change)
		turn.End()
	}
	if err != nil {
		return nil, s.notSaved(t.row.ID, err)
	}
	return s.Event(t.row.ID)
}
