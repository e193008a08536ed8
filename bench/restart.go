package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/live"
	"bunco/internal/store"
)

// restart times a server from its start to its first answer about a hall's last
// round. Each is then killed, and the disk's cache is warm, as after a crash.
func (b *bench) restart(ctx context.Context) ([]row, error) {
	data, err := os.MkdirTemp(b.dir, "data-")
	if err != nil {
		return nil, err
	}
	n, err := b.playEvent(ctx, data)
	if err != nil {
		return nil, err
	}
	var times []time.Duration
	for range b.rounds {
		took, err := b.timeRestart(ctx, data, n)
		if err != nil {
			return nil, err
		}
		times = append(times, took)
	}
	took := percentile(times, 50)
	return []row{{
		fmt.Sprintf("restart into round %d of %d people, after %d rolls", n.round, 4*b.hallTables, sum(n.rolls)),
		fmt.Sprintf("%.2f s", took.Seconds()), "within 3 s", took <= 3*time.Second,
	}}, nil
}

func (b *bench) timeRestart(ctx context.Context, data string, n *playedEvent) (time.Duration, error) {
	began := time.Now()
	s, err := b.serve(ctx, data)
	if err != nil {
		return 0, err
	}
	defer s.stop()
	c, err := s.dial()
	if err != nil {
		return 0, err
	}
	e := startedEvent{id: string(n.Event.ID), host: string(n.Host.Token)}
	now, err := e.state(c)
	took := time.Since(began)
	if err != nil {
		return 0, err
	}
	if now.Phase != "playing" || now.Round != n.round {
		return 0, fmt.Errorf("it came back %s in round %d, not playing in round %d", now.Phase, now.Round, n.round)
	}
	return took, e.checkRecord(s, n.rolls)
}

// A playedEvent is a hall event, played in this process.
type playedEvent struct {
	live.Created
	players map[record.ID]event.Caller
	round   int
	rolls   []int // by table
}

// playEvent plays the hall preset into its last round, through the service and
// store that the server uses, with every roll its player's own action. It differs
// from a real night in having no HTTP and no pauses, and in how many rolls share a
// commit: up to b.together, where a real hall has one or two.
func (b *bench) playEvent(ctx context.Context, data string) (n *playedEvent, err error) {
	hall, err := rules.Preset("hall").Rules()
	if err != nil {
		return nil, err
	}
	hall.RollGap, hall.TurnTime = 0, rules.Duration(4*time.Minute) // so that the house never rolls
	db, err := store.Open(ctx, data)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	service, err := live.Start(ctx, db, slog.Default())
	if err != nil {
		return nil, err
	}
	defer service.Close()
	n = &playedEvent{players: map[record.ID]event.Caller{}, rolls: make([]int, b.hallTables)}
	if n.Created, err = service.Create(event.Plan{Title: "Bunco night", Dice: rules.Rolled, Rules: hall, Players: guestNames(b.hallTables)}); err != nil {
		return nil, err
	}
	for _, p := range n.Players {
		callers, err := n.Event.Identify(p.Token)
		if err != nil {
			return nil, err
		}
		n.players[p.ID] = callers[0]
	}
	for last := hall.Games * hall.Rounds; n.round < last; {
		n.round++
		if err := n.playRound(ctx, b.together, n.round == last); err != nil {
			return nil, fmt.Errorf("round %d: %w", n.round, err)
		}
	}
	return n, nil
}

// playRound keeps the tables in step, one roll each at a time. In the last round the
// head table sits still, so that its bell cannot finish the event.
func (n *playedEvent) playRound(ctx context.Context, together int, last bool) error {
	const halfARound = 20 // rolls at a table
	if _, err := n.Event.Do(n.Host, "", game.NextRound{}); err != nil {
		return err
	}
	for step := 0; !last || step < halfARound; step++ {
		holders, done, err := n.holders()
		if err = errors.Join(err, ctx.Err()); err != nil || done {
			return err
		}
		err = inParallel(together, func(worker int) (err error) {
			for i := 1 + worker; i < len(holders) && err == nil; i += together {
				err = n.roll(i, holders[i])
			}
			return err
		})
		// The head table goes last, since its bell would refuse rolls on their way.
		if err == nil && !last {
			err = n.roll(0, holders[0])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// holders returns who has the dice at each table: nobody, if it is done.
func (n *playedEvent) holders() (holders []record.ID, done bool, err error) {
	holders = make([]record.ID, len(n.rolls))
	err = n.Event.Read(func(v live.View) {
		round := v.Game.Current()
		done = round.Done()
		for i, t := range round.Tables {
			if !t.Done() {
				holders[i] = t.Holder()
			}
		}
	})
	return holders, done, err
}

func (n *playedEvent) roll(i int, holder record.ID) error {
	if holder == "" {
		return nil
	}
	n.rolls[i]++
	_, err := n.Event.Do(n.players[holder], "", game.Roll{Table: i + 1})
	return err
}
