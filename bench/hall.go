package main

import (
	"context"
	"fmt"
	"slices"
	"time"
)

// A hallResult is the result of one timed run in a hall.
type hallResult struct {
	rolls, due int
	delays     []time.Duration // from each roll to each of the three other phones
	bell       time.Duration   // until the last phone showed it
	cpu        cpuUsage        // for each roll
	peak       int
}

func (b *bench) hall(ctx context.Context) ([]row, error) {
	idle, err := b.idleMemory(ctx)
	if err != nil {
		return nil, err
	}
	v, err := b.runHall(ctx, b.hallTables, timerRules, b.rollsPerTable())
	if err != nil {
		return nil, err
	}
	return append(v.rows(fmt.Sprintf("hall of %d tables", b.hallTables)), memoryRow("memory when idle", idle, 30*megabyte)), nil
}

// race is the hall with the head table's score on every phone.
func (b *bench) race(ctx context.Context) ([]row, error) {
	v, err := b.runHall(ctx, b.hallTables, raceRules, min(b.rollsPerTable(), raceRolls))
	if err != nil {
		return nil, err
	}
	return v.rows(fmt.Sprintf("race in a hall of %d tables", b.hallTables)), nil
}

// scale compares the cost of a roll in a hall with its cost in one a tenth of the size.
func (b *bench) scale(ctx context.Context) ([]row, error) {
	sizes := [2]int{b.hallTables, max(b.hallTables/10, 1)}
	r := row{measure: fmt.Sprintf("server CPU for a roll at %d tables against %d", sizes[0], sizes[1]), result: notMeasured, target: "within 1.5 times"}
	if !readsProcesses {
		return []row{r}, nil
	}
	var costs [2][]time.Duration
	for range b.rounds {
		for i, tables := range sizes {
			v, err := b.runHall(ctx, tables, timerRules, b.rollsPerTable())
			if err != nil {
				return nil, err
			}
			costs[i] = append(costs[i], v.cpu.server)
		}
	}
	large, small := percentile(costs[0], 50), percentile(costs[1], 50)
	ratio := float64(large) / float64(small)
	r.result, r.met = fmt.Sprintf("%.2f times: %s against %s", ratio, cpuTime(large), cpuTime(small)), ratio <= 1.5
	return []row{r}, nil
}

func (b *bench) rollsPerTable() int { return int(b.length / b.interval) }

func (v hallResult) rows(name string) []row {
	p99 := percentile(v.delays, 99)
	return []row{
		{
			name + ": a roll to the other phones",
			fmt.Sprintf("p50 %s, p99 %s; %d of %d rolls made; CPU a roll: server %s, driver %s",
				millis(percentile(v.delays, 50)), millis(p99), v.rolls, v.due, cpuTime(v.cpu.server), cpuTime(v.cpu.driver)),
			"p99 under 15 ms", p99 < 15*time.Millisecond && v.rolls == v.due,
		},
		{name + ": the bell on every phone", millis(v.bell), "within 150 ms", v.bell <= 150*time.Millisecond},
		memoryRow(name+": peak memory", v.peak, 200*megabyte),
	}
}

func (b *bench) idleMemory(ctx context.Context) (int, error) {
	s, err := b.serveEmpty(ctx)
	if err != nil {
		return 0, err
	}
	defer s.stop()
	c, err := s.dial()
	if err != nil {
		return 0, err
	}
	if _, err := c.get("/", browser); err != nil {
		return 0, err
	}
	now, _, err := resident(s.pid)
	return now, err
}

// A room is an event with a phone at every seat and a big screen.
type room struct {
	*server
	event  *startedEvent
	tables []*hallTable
	// The screen's stream says when it first changes, and if it fails.
	screenChanged chan struct{}
	screenFailed  chan error
}

func fillRoom(s *server, tables int, rules houseRules) (*room, error) {
	c, err := s.dial()
	if err != nil {
		return nil, err
	}
	r := &room{server: s, screenChanged: make(chan struct{}), screenFailed: make(chan error, 1)}
	if r.event, err = startEvent(c, tables, rules); err != nil {
		return nil, err
	}
	for _, at := range r.event.tables {
		t, err := seatPhones(s, r.event, at)
		if err != nil {
			return nil, err
		}
		r.tables = append(r.tables, t)
	}
	laptop, err := openLink(s, r.event, r.event.host)
	if err != nil {
		return nil, err
	}
	screen, err := s.follow("/e/"+r.event.id+"/screen", laptop.headers)
	if err != nil {
		return nil, err
	}
	go func() {
		for views := 1; ; views++ {
			if _, err := screen.next(); err != nil {
				r.screenFailed <- fmt.Errorf("the big screen: %w", err)
				return
			}
			if views == 2 {
				close(r.screenChanged)
			}
		}
	}()
	return r, nil
}

// runHall has each table roll once in each interval, spread evenly, and then rings the bell.
func (b *bench) runHall(ctx context.Context, tables int, rules houseRules, rollsPerTable int) (hallResult, error) {
	v := hallResult{due: tables * rollsPerTable}
	s, err := b.serveEmpty(ctx)
	if err != nil {
		return v, err
	}
	defer s.stop()
	r, err := fillRoom(s, tables, rules)
	if err != nil {
		return v, err
	}
	counts, delays, began := make([]int, tables), make([][]time.Duration, tables), time.Now()
	cpu, err := s.cpuDuring(func() error {
		return inParallel(tables, func(i int) (err error) {
			counts[i], delays[i], err = r.tables[i].rollOnSchedule(began.Add(b.interval*time.Duration(i)/time.Duration(tables)), b.interval, rollsPerTable)
			return err
		})
	})
	if err != nil {
		return v, err
	}
	v.rolls, v.delays, v.cpu = sum(counts), slices.Concat(delays...), cpu.per(sum(counts))
	if v.bell, err = r.ring(); err != nil {
		return v, err
	}
	if _, v.peak, err = resident(s.pid); err != nil {
		return v, err
	}
	return v, r.event.checkRecord(s, counts)
}

// maxLag is how far behind a table may fall, so that a swamped run still ends.
const maxLag = 10 * time.Second

// rollOnSchedule rolls at fixed times. A roll cannot be sent until the one before
// has shown whose turn it is. If that holds it up, it is timed from when it was
// due, so that a stall counts against every roll that it delays.
func (t *hallTable) rollOnSchedule(first time.Time, interval time.Duration, rollsPerTable int) (rolls int, delays []time.Duration, err error) {
	for ; rolls < rollsPerTable; rolls++ {
		sent := first.Add(time.Duration(rolls) * interval)
		if wait := time.Until(sent); wait > 0 || rolls == 0 {
			time.Sleep(wait)
			sent = time.Now()
		} else if -wait > maxLag {
			break
		}
		shown, err := t.roll()
		if err != nil {
			return rolls, nil, err
		}
		for _, at := range shown {
			delays = append(delays, at.Sub(sent))
		}
	}
	return rolls, delays, nil
}

// ring returns how long the host's bell took to reach the last phone.
func (r *room) ring() (took time.Duration, err error) {
	c, err := r.dial()
	if err != nil {
		return 0, err
	}
	rung := time.Now()
	if err := r.event.act(c, r.event.host, `{"type":"bell"}`); err != nil {
		return 0, err
	}
	for _, t := range r.tables {
		if err := t.await(func(s pageState) bool { return s.bell }); err != nil {
			return 0, fmt.Errorf("the bell: %w", err)
		}
		for _, seen := range t.latest {
			took = max(took, seen.at.Sub(rung))
		}
	}
	select {
	case err = <-r.screenFailed:
	case <-r.screenChanged:
		if len(r.screenFailed) > 0 {
			err = <-r.screenFailed
		}
	}
	return took, err
}
