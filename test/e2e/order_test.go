package e2e

import (
	"testing"

	"bunco/internal/bunco/record"
)

func TestAGameMasterEntersPicksAndOrders(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	people := []string{"Ann", "Bea", "Cy", "Di", "Eve", "Fay", "Gus", "Hal", "Ida", "Jo", "Kit"}
	e := s.create(fields{"title": "On our forum", "preset": "forum", "dice": "typed", "players": people})
	wantSeats := func(table int, want record.Seats) {
		t.Helper()
		if got := e.state().Tables[table-1].Seats; got != want {
			t.Fatalf("table %d has %v, want %v", table, got, want)
		}
	}
	host, laptop := s.phone("the host").open(e.hostLink()), s.laptop("her laptop").open(e.hostLink())
	host.open(e.page("order")).tap("Let the first roll say who starts")
	host.see("Draw who starts instead")
	e.act(fields{"type": "next-round"})

	laptop.open(e.page("picks")).tap("Eve and Hal")
	laptop.inspect("picks-laptop")
	host.open(e.page("picks")).tap("Ann and Bea")
	host.tap("Eve and Fay")
	host.tapIn("#table-1", "Set who starts")
	host.choose("Who starts?", "Di")
	host.choose("Who goes second?", "Cy")
	host.tap("Save and start stage 1")
	host.see("Ann or Bea goes second, after Di")
	host.inspect("picks")
	host.choose("Who goes second?", "Bea")
	host.tap("Save and start stage 1")
	host.waitTo("go to the game master's page", func() bool { return host.address() == e.page("forum") })
	wantSeats(1, record.Seats{"p4", "p2", "p3", "p1"})
	wantSeats(2, record.Seats{"p5", "p7", "p6", "p8"})
	if turn := e.state().Tables[1].Turn; turn != nil {
		t.Errorf("it is %s's turn before anyone has rolled", *turn)
	}

	laptop.see("You can change a table until play begins there", "Change who starts")
	laptop.tap("Eve and Gus")
	laptop.tap("Save")
	laptop.waitTo("go to the game master's page", func() bool { return laptop.address() == e.page("forum") })
	wantSeats(2, record.Seats{"p5", "p6", "p7", "p8"})

	host.open(e.page("tables/2")).see("Whoever rolls first starts")
	host.inspect("open-order")
	host.tapIn("fieldset", "Hal")
	host.fill("What did the dice show?", "234")
	host.tap("Enter")
	host.see("Undo the last throw")
	wantSeats(2, record.Seats{"p8", "p5", "p6", "p7"})
	gus := s.phone("Gus").open(e.playerLink(6))
	gus.fill("You may go next", "123")
	gus.inspect("second-roll")
	gus.tap("Enter")
	gus.see("Your turn!")
	wantSeats(2, record.Seats{"p8", "p7", "p6", "p5"})

	laptop.open(e.page("order")).see("Play has begun here")
	laptop.inspect("order")
}
