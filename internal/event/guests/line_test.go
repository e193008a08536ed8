package guests_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"

	"bunco/internal/bunco/record"
	"bunco/internal/event/guests"
)

func copyOf(l *guests.List) (all []guests.Guest) {
	for _, g := range l.All {
		all = append(all, *g)
	}
	return all
}

// A new list knows nothing of an earlier Settle, so it goes through the whole line.
func TestSettlingAsPeopleComeIsTheSameAsSettlingAfresh(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 1))
		l, capacity, turn := guests.NewList(nil), random.IntN(12), 0
		next := func() int { turn++; return turn }
		for range 60 {
			var g guests.Guest
			if len(l.All) > 0 {
				g = *l.All[random.IntN(len(l.All))]
			}
			switch n := random.IntN(16); {
			case n < 8 || g.ID == "":
				order, leader, reply := next(), record.ID(""), []guests.Reply{guests.Yes, guests.Yes, guests.Maybe}[random.IntN(3)]
				for range 1 + random.IntN(4)*random.IntN(2) {
					place := next()
					g := l.Put(guests.Guest{ID: record.ID(fmt.Sprint("p", place)), Computer: true, Label: "x", Place: place, ReplyOrder: order, BroughtBy: leader, Reply: reply})
					leader = g.Leader()
				}
			case n == 8:
				capacity = random.IntN(12)
			case n == 9:
				l.Remove(g.ID)
			default:
				[]func(){
					func() { g.Reply = guests.No },
					func() { g.Reply = guests.Yes },
					func() { g.Reply, g.ReplyOrder = guests.Yes, next() },
					func() { g.Present = !g.Present },
					func() { g.BroughtBy = "" },
					func() { g.Waiting = false },
				}[n-10]()
				l.Put(g)
			}
			if random.IntN(4) == 0 {
				continue
			}
			fresh := guests.NewList(copyOf(l))
			if got, want := l.Settle(capacity), fresh.Settle(capacity); !reflect.DeepEqual(got, want) {
				t.Fatalf("seed %d changed\n%+v\nwant\n%+v", seed, got, want)
			}
		}
	}
}

func TestALabelThatPassesToAnEarlierGuestStaysTaken(t *testing.T) {
	l := guests.NewList([]guests.Guest{{ID: "p1", Place: 1, Name: "Bea"}, {ID: "p2", Place: 2, Name: "Ann"}})
	l.Update([]record.ID{"p9"}, []guests.Guest{{ID: "p1", Place: 1, Name: "Ann", Label: "Ann"}, {ID: "p2", Place: 2, Name: "Cy", Label: "Cy"}})
	if g := l.Put(guests.Guest{ID: "p3", Place: 3, Name: "Ann"}); g.Label != "Ann (2)" {
		t.Errorf("the second Ann is %q", g.Label)
	}
}
