// Package simulation plays whole events through the real service and store while
// requests are repeated and lost, writes fail, the server restarts and its clock
// is set. It does the same to a club's nights, with their mail and posts. It has only tests, and a seed decides everything in them.
//
//	go test ./test/simulation -run TestEvents -v -timeout 0 -seeds 1000
package simulation

import (
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/cryptotest"
	"testing/synctest"

	"bunco/internal/live"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the first seed to play")
	seeds     = flag.Uint64("seeds", usualSeeds, "how many seeds to play, each with several events")
)

const usualSeeds = 8

// A tally counts what happened, to show what a run has covered.
type tally map[string]int

// play returns the record of each of a seed's events.
func play(t *testing.T, seed uint64, seen tally) (records []string) {
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("To repeat this: go test ./test/simulation -run TestEvents -seed %d -seeds 1", seed)
		}
	})
	cryptotest.SetGlobalRandom(t, seed)
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, seed, seen)
		defer w.down()
		w.playOut()
		for _, p := range w.parties {
			records = append(records, p.disk.record.String())
		}
	})
	return records
}

// playSeeds wants the usual seeds to come to each of some things.
func playSeeds(t *testing.T, play func(*testing.T, uint64, tally), covered ...string) {
	seen, played := tally{}, 0
	for n := range *seeds {
		seed := *firstSeed + n
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			played++
			play(t, seed, seen)
		})
	}
	for _, what := range slices.Sorted(maps.Keys(seen)) {
		t.Logf("%8d %s", seen[what], what)
	}
	if played < usualSeeds || t.Failed() {
		return
	}
	for _, what := range covered {
		if seen[what] == 0 {
			t.Errorf("these seeds never came to %q", what)
		}
	}
}

func TestEventsLoseNothingAndEnd(t *testing.T) {
	playSeeds(t, func(t *testing.T, seed uint64, seen tally) { play(t, seed, seen) },
		"events: rolled", "events: typed", "events: tallied", "events: cards",
		"rules: hall", "rules: forum", "rules: classic", "rules: house", "pace: live", "pace: by post",
		"house: movement losers-down", "house: group_tables 2", "house: head_keeps_partners true", "house: everyone_rolls true",
		"house: bunco_rings_bell true", "house: pair_points 5", "house: low_triple_points 3", "done: award",
		"fault: failed write", "fault: unsure write that landed", "fault: failed read",
		"world: restart", "world: clock forward", "world: clock back", "world: event left memory",
		"request: lost", "request: late", "request: repeated", "request: repeated after a restart", "commit: shared",
		"deadline: missed", "deadline: excused",
		"done: undo", "done: sheet", "done: swap", "done: card", "done: pick", "done: say", "done: pause", "done: resume",
		"done: join", "done: add-player", "done: remove-player", "done: rename", "done: replace", "done: away", "done: back",
		"done: plan-seats", "done: stay", "rounds: seated by a plan", "rounds: reseated for someone who stays put",
	)
}

// playClub returns what the club's standings and kitty came to.
func playClub(t *testing.T, seed uint64, seen tally) (outcome string) {
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("To repeat this: go test ./test/simulation -run TestClubs -seed %d -seeds 1", seed)
		}
	})
	cryptotest.SetGlobalRandom(t, seed)
	post := newPostOffice(t)
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, seed, seen, live.WithMail(make(chan struct{}, 1)), live.WithNews(make(chan struct{}, 1)))
		defer w.down()
		outcome = w.newLeague(post).playOut()
	})
	return outcome
}

func TestClubsAddUpAndTheirOutboxesLoseNothing(t *testing.T) {
	playSeeds(t, func(t *testing.T, seed uint64, seen tally) { playClub(t, seed, seen) },
		"fault: failed write", "fault: full disk", "fault: unsure write that landed", "fault: unsure write that was lost", "fault: failed read",
		"world: restart", "request: repeated", "request: tried again",
		"done: add-entry", "done: take-back", "done: add-person", "done: reply", "done: open-night", "done: mark-paid", "done: night-card", "done: end", "done: send",
		"given up: add-entry", "given up: reply", "given up: subscribe", "given up: end",
		"outbox: outage", "outbox: dead sender of mail", "outbox: dead sender of news",
		"arrived: confirmation", "arrived: seat", "arrived: night's results", "arrived: club's results", "arrived: test post", "arrived: results post",
	)
}

func TestASeedAlwaysGivesTheSameRecords(t *testing.T) {
	for n := range max(*seeds/usualSeeds, 1) {
		seed := *firstSeed + n
		var records [2][]string
		seen := [2]tally{{}, {}}
		for i := range records {
			t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
				records[i] = strings.Split(strings.Join(play(t, seed, seen[i]), "")+playClub(t, seed, seen[i]), "\n")
			})
		}
		if where := difference(records[0], records[1]) + difference(seen[0], seen[1]); where != "" {
			t.Errorf("seed %d played differently the second time: %.600s", seed, where)
		}
	}
}
