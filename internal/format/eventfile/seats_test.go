package eventfile_test

import (
	"fmt"
	"strings"
	"testing"
)

func withSeats(t *testing.T, seats string) string {
	return edited(t, `"signups"`, `"seats":`+seats+`,"signups"`)
}

func TestTheSeatingPlanTravels(t *testing.T) {
	first, err := read(t, withSeats(t, `{"tables":[["p2"],[],["p1","p3"]],"stay":["p3"]}`))
	must(t, err)
	second, err := read(t, written(t, first))
	must(t, err)
	if got := fmt.Sprint(second.Seats.Tables, second.Seats.Stay, second.Seats.TableOf("p3")); got != "[[p2] [] [p1 p3]] [p3] 3" {
		t.Errorf("got %s", got)
	}
}

func TestASeatingPlanInAFileIsChecked(t *testing.T) {
	for seats, why := range map[string]string{
		`{"tables":[["p1"],["p1"]]}`:                         "p1 is in the seating plan twice",
		`{"tables":[["p1","p2","p3","p4","p5"]]}`:            "a table seats four",
		`{"tables":[["ghost1"]]}`:                            "not a guest’s id",
		`{"stay":[""]}`:                                      "not a guest’s id",
		`{"stay":["p1","p1"]}`:                               "twice",
		`{"tables":[` + strings.Repeat("[],", 2500) + `[]]}`: "at most 2500 tables",
	} {
		wantRefused(t, withSeats(t, seats), why)
	}
}
