package raffle_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"bunco/internal/event/raffle"
)

func sold(t interface{ Fatal(...any) }, runs ...raffle.Run) (r raffle.Raffle) {
	for _, run := range runs {
		var err error
		if r, err = r.Add(run); err != nil {
			t.Fatal(err)
		}
	}
	return r
}

func TestEveryTicketIsDrawnOnceWithItsZeros(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := sold(t, raffle.Run{First: "400", Last: "402"}, raffle.Run{First: "008", Last: "011"}, raffle.Run{First: "99", Last: "100"}, raffle.Run{First: "7"})
		intN := func(n int) int { return rapid.IntRange(0, n-1).Draw(t, "ticket") }
		var drawn []raffle.Number
		for r.Left() > 0 {
			var err error
			if r, err = r.Draw("", intN); err != nil {
				t.Fatal(err)
			}
			drawn = append(drawn, r.Latest().Ticket)
		}
		if slices.Sort(drawn); !slices.Equal(drawn, []raffle.Number{"008", "009", "010", "011", "100", "400", "401", "402", "7", "99"}) {
			t.Fatalf("drew %v", drawn)
		}
		if _, err := r.Draw("", intN); err == nil {
			t.Fatal("drew from an empty drum")
		}
	})
}

func TestAnUnclaimedTicketStaysOutUntilTheRedrawIsTakenBack(t *testing.T) {
	first := func(int) int { return 0 }
	drawn, _ := sold(t, raffle.Run{First: "1", Last: "3"}).Draw("Ham", first)
	again, _ := drawn.Redraw(first)
	if want := []raffle.Draw{{Ticket: "1", Prize: "Ham", Unclaimed: true}, {Ticket: "2", Prize: "Ham"}}; !slices.Equal(again.Draws, want) {
		t.Errorf("drew %v", again.Draws)
	}
	if undone, _ := again.Undo(); !slices.Equal(undone.Draws, []raffle.Draw{{Ticket: "1", Prize: "Ham"}}) || drawn.Latest().Unclaimed {
		t.Errorf("took back to %v, from %v", undone.Draws, drawn.Draws)
	}
	if _, err := drawn.Remove("1"); err == nil {
		t.Error("a run was taken out from under its winner")
	}
}

func TestBadRunsAreRefused(t *testing.T) {
	r := sold(t, raffle.Run{First: "101", Last: "250"})
	for _, run := range []raffle.Run{{}, {First: "9", Last: "3"}, {First: "A1"}, {First: "-4"}, {First: "1", Last: "1234567890"}, {First: "0250", Last: "300"}, {First: "1", Last: "999"}} {
		if _, err := r.Add(run); err == nil {
			t.Errorf("%+v was taken", run)
		}
	}
}
