package simulation

import (
	"fmt"
	"slices"
	"sync"
	"testing/synctest"

	"github.com/go-json-experiment/json"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/live"
	"bunco/internal/refusal"
)

// A request is one press of a button, however often it reaches the server.
type request struct {
	by     event.Caller
	key    string
	action event.Command

	sent    bool
	settled bool
	unsure  bool      // the server has said that it may have counted
	answer  string    // the first, once there is one
	start   int       // of the server that gave it
	guest   record.ID // whom a join signed up
}

func (p *party) request(by event.Caller, a event.Command) *request {
	return &request{by: by, key: fmt.Sprintf("%0*d", access.TokenLength, p.next()), action: a}
}

// A delivery is a request reaching the server once.
type delivery struct {
	*request
	got event.Result
	err error
}

func (d *delivery) to(e *live.Event) {
	d.got, d.err = e.Do(d.by, d.key, d.action)
}

// send has some parties' requests all arrive while the disk is busy. They join
// each queue one at a time, so that the seed decides their order.
func (w *world) send(parties ...*party) {
	parties = slices.DeleteFunc(slices.Clone(parties), func(p *party) bool { return !p.ask() })
	gate, arrived := make(chan struct{}), map[*party][]*delivery{}
	var answering sync.WaitGroup
	for _, p := range parties {
		p.follow()
		arrived[p] = p.arrivals()
	}
	for _, p := range parties {
		p.troubles.with(func() { p.troubles.gate = gate })
		for _, d := range arrived[p] {
			answering.Go(func() { d.to(p.event) })
			synctest.Wait()
		}
	}
	close(gate)
	answering.Wait()
	synctest.Wait()
	for _, p := range parties {
		p.follow()
		for _, d := range arrived[p] {
			p.hear(d)
		}
		if p.oneIn(15) || slices.ContainsFunc(arrived[p], func(d *delivery) bool { return unavailable(d.err) }) && p.oneIn(2) {
			p.checkMemory()
		}
		p.wrapUp()
	}
}

// arrivals is what a bad network makes of what people do next.
func (p *party) arrivals() (arrivals []*delivery) {
	made, held := p.moves(), p.waiting
	for p.oneIn(4) {
		made = append(made, p.mischief())
	}
	p.waiting = nil
	arrive := func(r *request) { arrivals = append(arrivals, &delivery{request: r}) }
	for _, r := range slices.Concat(held, made) {
		switch n := p.IntN(30); {
		case n == 0 && !r.unsure:
			p.seen["request: lost"]++
			p.told.settle(r)
		case n < 3, n < 15 && slices.Contains(held, r):
			p.seen["request: late"]++
			p.waiting = append(p.waiting, r)
		case n < 6:
			arrive(r)
			arrive(r)
		case n < 10 && p.needsNoKey(r):
			r.key = ""
			arrive(r)
		default:
			arrive(r)
		}
	}
	// The answer was lost, so the phone asks again: soon, or much later.
	for n := len(p.answered); n > 0 && p.oneIn(5); {
		if r := p.answered[oneOf(p.world, n-1, p.IntN(n))]; r.guest == "" || p.stays(r.guest) {
			arrive(r)
		}
	}
	p.Shuffle(len(arrivals), func(i, j int) { arrivals[i], arrivals[j] = arrivals[j], arrivals[i] })
	return arrivals
}

// stays reports whether a guest can no longer be removed, after which their form
// would rightly sign them up afresh.
func (p *party) stays(id record.ID) bool { return p.disk.game.Player(id) != nil }

// needsNoKey reports whether the answer will say for certain what became of a request.
func (p *party) needsNoKey(r *request) (sure bool) {
	p.troubles.with(func() { sure = len(p.troubles.writes) == 0 })
	return sure && !r.sent
}

func (p *party) hear(d *delivery) {
	r := d.request
	r.sent = true
	p.seen["requests"]++
	p.waiting = slices.DeleteFunc(p.waiting, func(other *request) bool { return other == r })
	switch {
	case d.err == nil:
		p.hearAnswer(r, d.got)
	case unavailable(d.err) || refusal.From(d.err).Reason == refusal.Internal:
		p.excuse(d.err)
		r.unsure = r.answer == "" && (r.unsure || refusal.MaybeSaved.Is(d.err))
		if r.answer == "" && r.key != "" {
			p.waiting = append(p.waiting, r)
			return
		}
	case r.answer == "":
		p.seen["requests refused"]++
		r.unsure = false
	case !refusal.NoToken.Is(d.err) || p.disk.hasGuest(r.by.Player):
		p.failf("%s %+v was answered, and then refused: %v", r.action.Type(), r.action, d.err)
	}
	p.told.settle(r)
}

func (p *party) hearAnswer(r *request, got event.Result) {
	if _, joins := r.action.(event.Join); joins {
		r.guest = got.Player.ID
	}
	text, err := json.Marshal(got)
	p.must(err)
	if r.answer != "" {
		p.seen["request: repeated"]++
		if r.start != p.starts {
			p.seen["request: repeated after a restart"]++
		}
		if r.answer != string(text) {
			p.failf("%s %+v was answered\n%s\nand then\n%s", r.action.Type(), r.action, r.answer, text)
		}
		return
	}
	r.answer, r.start, r.unsure = string(text), p.starts, false
	if r.key != "" {
		p.answered = append(p.answered, r)
	}
	p.seen["requests acknowledged"]++
	p.seen["done: "+string(r.action.Type())]++
	if roll, ok := r.action.(game.Roll); ok && roll.Version != nil {
		if moment := [2]int{roll.Table, *roll.Version}; p.told.rolledAt[moment] {
			p.failf("table %d took two rolls meant for version %d", roll.Table, *roll.Version)
		} else {
			p.told.rolledAt[moment] = true
		}
	}
	p.acknowledge(r, got)
}
