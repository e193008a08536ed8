package main

import (
	"context"
	"log"
	"os"
	"path"
	"strings"
	"testing"
	"time"
)

var built string

func TestMain(m *testing.M) {
	if os.Getenv(baselineVariable) != "" {
		log.Fatal(serveBaseline())
	}
	dir, err := os.MkdirTemp("", "bunco-bench-")
	if err == nil {
		built, err = build(context.Background(), dir)
	}
	if err != nil {
		log.Fatal(err)
	}
	m.Run()
	_ = os.RemoveAll(dir)
}

func tiny(t *testing.T) *bench {
	return &bench{
		binary: built, dir: t.TempDir(), length: 30 * time.Millisecond, rounds: 1, together: 2,
		busyTables: 3, hallTables: 3, interval: 10 * time.Millisecond,
	}
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func TestEveryMeasureReportsItsRows(t *testing.T) {
	var out strings.Builder
	if err := tiny(t).report(t.Context(), &out, measures); err != nil {
		t.Fatal(err)
	}
	for start, want := range map[string]int{
		"rolls a second": 5, "hall of 3": 3, "race in": 3, "memory when idle": 1,
		"server CPU": 1, "restart into round 20 of 12 people": 1, "a player's first page": 1,
	} {
		if got := strings.Count(out.String(), "\n| "+start); got != want {
			t.Errorf("%d rows begin %q, want %d:\n%s", got, start, want, &out)
		}
	}
}

func TestEachRollInAHallIsTimedToThreePhones(t *testing.T) {
	v := must(tiny(t).runHall(t.Context(), 3, raceRules, 1))(t)
	if v.rolls != 3 || len(v.delays) != 9 {
		t.Errorf("%d rolls and %d delays, want 3 and 9", v.rolls, len(v.delays))
	}
	if readsProcesses && v.peak < megabyte {
		t.Errorf("the server held %d bytes", v.peak)
	}
}

func TestAFirstVisitFetchesWhatStylesAndScriptsLoad(t *testing.T) {
	d := must(tiny(t).firstVisit(t.Context()))(t)
	sizes := map[string]int{"link": d.link, "page": d.html, "event": d.firstEvent}
	for address, size := range d.files {
		sizes[path.Base(address)], sizes[path.Ext(address)] = size, size
	}
	for _, part := range []string{"link", "page", "event", "site.css", ".woff2", "icons.svg", "main.js", "view.js"} {
		if sizes[part] == 0 {
			t.Errorf("%s was not counted: %v", part, sizes)
		}
	}
}

func TestARefusalOrAWrongRecordFailsTheRun(t *testing.T) {
	s := must(tiny(t).serveEmpty(t.Context()))(t)
	defer s.stop()
	e := must(startEvent(must(s.dial())(t), 1, timerRules))(t)
	table := must(joinTable(s, e, e.tables[0]))(t)
	if err := table.roll(false); err != nil {
		t.Fatal(err)
	}
	for acknowledged := range 3 {
		if err := e.checkRecord(s, []int{acknowledged}); (err == nil) != (acknowledged == 1) {
			t.Errorf("one roll checked against %d: %v", acknowledged, err)
		}
	}
	table.version--
	if err := table.roll(false); err == nil || !strings.Contains(err.Error(), "stale") {
		t.Errorf("a stale roll gave %v", err)
	}
}

func TestPercentilesAreByNearestRank(t *testing.T) {
	for p, want := range map[float64]int{0: 1, 50: 2, 75: 3, 99: 4} {
		if got := percentile([]int{4, 1, 3, 2}, p); got != want {
			t.Errorf("p%v is %d, want %d", p, got, want)
		}
	}
}
