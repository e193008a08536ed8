package simulation

import (
	"fmt"
	"slices"
	"strings"
	"testing/synctest"
	"time"

	"bunco/internal/bunco/record"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/live"
	"bunco/internal/refusal"
)

// A party is one event, and what its people know of it.
type party struct {
	*world
	plan     event.Plan
	id       access.EventID
	host     event.Caller
	troubles *troubles
	disk     *disk
	told     told
	over     bool

	event   *live.Event // held, as an open page would, so that the collector decides nothing
	askedAt time.Time   // when it was first asked for, since its latest trouble
	upSince time.Time   // set only while the server is coming back

	made     int        // numbers keys, names and messages
	waiting  []*request // late, or to be tried again
	answered []*request // with a key, so they may come again
}

func (w *world) newParty(plan event.Plan) *party {
	created, err := w.service.Create(plan)
	w.must(err)
	p := &party{
		world: w, plan: plan, id: created.Event.ID, host: created.Host,
		troubles: &troubles{seen: tally{}}, disk: newDisk(), told: newTold(created.Players),
	}
	w.troubles.Store(p.id, p.troubles)
	p.follow()
	return p
}

func (p *party) failf(format string, args ...any) {
	p.Helper()
	var tail strings.Builder
	for _, l := range p.disk.lines[max(len(p.disk.lines)-8, 0):] {
		tail.WriteString(l.text)
	}
	p.Fatalf("%s, with %s dice, at %s: %s\nIts rules: %+v\nIts record ends:\n%s",
		p.plan.Title, p.plan.Dice, p.now().UTC().Format(time.RFC3339Nano), fmt.Sprintf(format, args...), p.plan.Rules, &tail)
}

func (p *party) next() int {
	p.made++
	return p.made
}

func (p *party) troubledAt() (latest time.Time) {
	p.troubles.with(func() { latest = p.troubles.latest })
	return latest
}

// ask finds the event as any request first does, and reports whether it could.
func (p *party) ask() bool {
	var err error
	p.event, err = p.service.Event(p.id)
	synctest.Wait() // loading it may have set off its clocks
	if p.excuse(err); err == nil && !p.askedAt.After(p.troubledAt()) {
		p.askedAt = time.Now()
	}
	return err == nil
}

func unavailable(err error) bool { return refusal.NotSaved.Is(err) || refusal.MaybeSaved.Is(err) }

// excuse lets the server fail only just after a planted fault.
func (p *party) excuse(err error) {
	p.Helper()
	if err != nil && (!unavailable(err) || time.Since(p.troubledAt()) > time.Second) {
		p.failf("the server failed for no reason: %v", err)
	}
}

// as is a player, or the host for a ghost or someone whose link has not come.
func (p *party) as(id record.ID) event.Caller {
	if i := p.told.find(id); i >= 0 {
		return event.Caller{Identity: access.AsPlayer(id), Token: p.told.guests[i].Token}
	}
	return p.host
}

// wrapUp ends the party once the event is finished and no request is left over.
func (p *party) wrapUp() {
	if !slices.ContainsFunc(p.waiting, func(r *request) bool { return r.unsure }) && p.oneIn(20) {
		p.checkLedger()
	}
	p.over = p.disk.game.Finished() && len(p.waiting) == 0 && p.oneIn(4)
}
