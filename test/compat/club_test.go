package compat

import (
	"bytes"
	"log/slog"
	"testing"
	"time"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/live"
	"bunco/internal/store"
)

// Everything happens on a pretend clock, which starts in the year 2000.
var (
	madeAt   = time.Date(2000, time.March, 3, 19, 0, 0, 0, time.UTC)
	openedAt = madeAt.Add(3 * time.Hour)
)

// A club is a server that can send mail, though none goes.
type club struct {
	*testing.T
	db      *store.Store
	service *live.Service
}

func openClub(t *testing.T, dir string) *club {
	c := &club{T: t}
	var err error
	c.db, err = store.Open(t.Context(), dir)
	c.must(err)
	c.service, err = live.Start(t.Context(), c.db, slog.New(slog.NewTextHandler(t.Output(), nil)), live.WithMail(make(chan struct{}, 1)))
	c.must(err)
	return c
}

func (c *club) close() {
	c.service.Close()
	c.must(c.db.Close())
}

func (c *club) must(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

// keys are the ways into an event that its people hold.
type keys struct {
	ID       access.EventID             `json:"id"`
	JoinCode access.Code                `json:"join_code"`
	Tokens   map[string]access.Token    `json:"tokens"` // by who holds each, such as "player:p1"
	Recovery access.Code                `json:"recovery_code"`
	PadCode  access.Code                `json:"table_1_code"`
	Proofs   map[record.ID]access.Token `json:"mail_proofs,omitempty"`
}

// A night is one of a club's events.
type night struct {
	*club
	keys
	event *live.Event
}

const host = "host:"

func (n *night) as(who string) event.Caller {
	n.Helper()
	callers, err := n.event.Identify(n.Tokens[who])
	n.must(err)
	return callers[0]
}

func (n *night) do(who string, actions ...event.Command) {
	n.Helper()
	for _, a := range actions {
		if _, err := n.event.Do(n.as(who), "", a); err != nil {
			n.Fatalf("%s %+v: %v", a.Type(), a, err)
		}
	}
}

func (n *night) read(look func(live.View)) {
	n.Helper()
	n.must(n.event.Read(look))
}

func (n *night) record() []byte {
	n.Helper()
	var text bytes.Buffer
	n.must(n.event.WriteRecord(n.Context(), &text))
	return text.Bytes()
}

func final(round, table, a, b int) game.Sheet {
	return game.Sheet{Sheet: record.Sheet{Round: round, Table: table, Points: [2]int{a, b}, Final: true}}
}

// next returns something that the host can do to move an event on, or nil at its end.
func (n *night) next() (a event.Command) {
	n.read(func(v live.View) {
		if v.Game.Finished() {
			return
		}
		if a = (game.NextRound{}); v.Game.Phase() != game.Playing {
			return
		}
		for _, t := range v.Game.Current().Tables {
			switch {
			case t.Done():
			case v.Game.Dice == rules.Typed:
				a = typedAt(v.Game, t)
				return
			case v.Game.Dice == rules.Tallied:
				a = final(len(v.Game.Rounds), t.Number, 21, t.Number)
			default:
				a = game.Roll{Table: t.Number}
			}
		}
	})
	return a
}

// typedAt is a Bunco, or a tie-break where the table has stopped level.
func typedAt(g *game.State, t *game.Table) event.Command {
	if t.Stage == game.BreakingTie {
		return game.Tiebreak{Tiebreak: record.Tiebreak{Table: t.Number, Dice: [2]dice.Face{6, 1}}}
	}
	face := g.Current().Target
	return game.Roll{Table: t.Number, Player: t.Rollers()[0], Dice: &[3]dice.Face{face, face, face}}
}

func (n *night) playToTheEnd() {
	n.Helper()
	for a := n.next(); a != nil; a = n.next() {
		n.do(host, a)
	}
}

// The one request that was sent with an Idempotency-Key, in the hall.
const repeatKey = "late-lil"

var repeated = event.AddPlayer{Name: "Late Lil"}
