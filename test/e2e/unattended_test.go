package e2e

import (
	"bytes"
	"testing"
)

// On a nearly full disk it takes seconds for a game to count as playing itself.
func TestAGameThatPlaysItselfSaysThatItIsPaused(t *testing.T) {
	t.Parallel()
	s := newSite(t, func(s *site) { s.config.Upkeep.Expiry = 90 })
	e := s.create(fields{
		"title": "Friday dice", "dice": "rolled", "players": []string{"Ann", "Bea", "Cy", "Di"},
		"rules": fields{"round_ends": "timer", "round_time": "24h", "turn_time": "10ms", "roll_gap": "0s"},
	})
	s.stop()
	s.config.Upkeep.MaxSize = 1
	s.start()
	e.act(fields{"type": "next-round"})

	ann, host := s.phone("Ann").open(e.playerLink(0)), s.phone("Hana").open(e.hostLink())
	ann.see("Nobody had played for a long while")
	ann.inspect("player")
	host.see("Nobody had played for a long while")
	host.see("This site deletes an event 90 days after")
	host.inspect("host")
	host.tap("Start the clocks again")
	host.open("/new").tap("Online")
	host.tap("Create the event")
	host.see("disk is nearly full")
	host.inspect("new")
	if !bytes.Contains(e.get("/record"), []byte(`"type":"resume"`)) {
		t.Error("one press did not start the clocks")
	}
}
