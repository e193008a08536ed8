package simulation

import (
	"bytes"
	"testing/synctest"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/bunco/verify"
	"bunco/internal/event/guests"
	"bunco/internal/live"
)

// recovery is how long the clocks may take to get over a fault or a clock that
// was set: a poll, and the slowest retry.
const recovery = 90 * time.Second

func (p *party) wantSame(what string, a, b any) {
	p.Helper()
	if where := difference(a, b); where != "" {
		p.failf("%s differ: %s", what, where)
	}
}

// checkMemory wants all that the service shows to be just what is on disk.
func (p *party) checkMemory() {
	if !p.ask() {
		return
	}
	// A load that sets off the clocks would change the event under the comparison.
	p.excuse(p.event.Read(func(live.View) {}))
	synctest.Wait()
	p.follow()
	d := p.disk
	p.excuse(p.event.Read(func(v live.View) {
		if v.Game.Started() || d.game.Started() {
			p.wantSame("the live game and its replay", v.Game, d.game)
			p.wantSame("the live results and their replay", v.Results(), d.game.Results())
			p.wantSame("the live threads and their replay", v.Threads, d.threads)
		}
		p.wantSame("the guests in memory and on disk", v.Guests.All, guests.NewList(d.rows.Guests).All)
		p.wantSame("the sign-ups in memory and on disk", v.Signups, d.rows.Details.Signups)
		p.wantSame("the seating plans in memory and on disk", v.Seats, d.rows.Details.Seats)
		for _, g := range p.told.guests {
			if works := v.Check(p.as(g.ID)) == nil; works != d.hasGuest(g.ID) {
				p.failf("does the link of %s work? %t", g.ID, works)
			}
		}
		p.seen["memory compared with disk"]++
	}))
	synctest.Wait()
}

// checkDeadline wants the next deadline neither overdue nor further off than the rules allow.
func (p *party) checkDeadline() {
	at, running := p.disk.deadline()
	troubled := p.troubledAt()
	if !running || time.Since(troubled) < recovery {
		return
	}
	left, r := at.Sub(p.now()), p.plan.Rules
	if left < -2*time.Millisecond {
		p.failf("a deadline is overdue by %v", -left)
	}
	// An event that is not in memory cannot know that the clock was put back.
	looked := p.askedAt.After(troubled) && time.Since(p.askedAt) > recovery
	if longest := max(2*r.TurnTime.Std(), r.RoundTime.Std()) + 15*time.Second; looked && left > longest {
		p.failf("play is held up: the next deadline is %v away", left)
	}
}

// checkExcuse wants a turn to count as missed unless the server was at fault.
func (p *party) checkExcuse(late record.Late) {
	g := p.disk.game
	deadline := g.TurnClock(g.Current().Table(late.Table)).Deadline
	switch {
	case !late.Excused && deadline.Before(p.upSince):
		p.failf("%s missed a turn while the server was down", late.Player)
	case late.Excused && p.upSince.IsZero() && p.disk.readAt.Sub(p.troubledAt()) > recovery:
		p.failf("%s was excused a turn, though the server was well", late.Player)
	}
	p.seen[map[bool]string{true: "deadline: excused", false: "deadline: missed"}[late.Excused]]++
}

// checkEnding looks at a finished event as its host would, with the record that they download.
func (p *party) checkEnding() {
	p.troubles.with(func() { p.troubles.reads, p.troubles.writes = nil, nil })
	p.troubles.addTo(p.seen)
	p.pass(time.Second)
	p.checkMemory()
	p.checkLedger()
	var file bytes.Buffer
	p.must(p.event.WriteRecord(p.Context(), &file))
	p.wantSame("the download and the stored record", file.String(), p.disk.record.String())
	replayed, err := game.Replay(bytes.NewReader(file.Bytes()))
	if err != nil || !replayed.Finished() {
		p.failf("the download does not replay to the end: %v", err)
	}
	p.seen["entries"] += replayed.Length
	if p.plan.Dice == rules.Rolled {
		read := func(visit func(record.Entry) error) error { return record.Read(bytes.NewReader(file.Bytes()), visit) }
		if _, err := verify.Record(read); err != nil {
			p.failf("the dice do not verify: %v", err)
		}
	}
}
