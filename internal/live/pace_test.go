package live_test

import (
	"bytes"
	"slices"
	"testing"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/live"
)

// hasty starts an event that plays itself as fast as it is let.
func (r *room) hasty(people int, roundTime string) live.Created {
	r.Helper()
	house, err := rules.Classic().With([]byte(`{"round_ends":"timer","round_time":"` + roundTime + `","turn_time":"1ms","roll_gap":"0s"}`))
	r.must(err)
	c, err := r.service.Create(event.Plan{Title: "Haste", Dice: rules.Rolled, Rules: house, Players: slices.Repeat([]string{"Ann"}, people)})
	r.must(err)
	_, err = c.Event.Do(c.Host, "", game.NextRound{})
	r.must(err)
	return c
}

func (r *room) recordOf(c live.Created) []byte {
	r.Helper()
	var text bytes.Buffer
	r.must(c.Event.WriteRecord(r.Context(), &text))
	return text.Bytes()
}

func TestAHallThatPlaysItselfStoresLittleAndThenNothing(t *testing.T) {
	inRoom(t, "", func(r *room) {
		c := r.hasty(2000, "8760h")
		wait(10 * time.Second)
		if size := len(r.recordOf(c)); size < 1<<20 || size > 4<<20 {
			r.Errorf("the record has %d bytes after ten seconds, want 1 to 4 MB", size)
		}
		wait(time.Minute)
		paused := r.recordOf(c)
		wait(24 * time.Hour)
		state, err := game.Replay(bytes.NewReader(r.recordOf(c)))
		r.must(err)
		if !state.Unattended() || len(r.recordOf(c)) != len(paused) {
			r.Errorf("it was still playing after 70 seconds, and has %d entries", state.Length)
		}
	})
}

func TestEventsThatPlayThemselvesShareOnePaceAndHoldUpNoOther(t *testing.T) {
	inRoom(t, `"turn_time":"4s"`, func(r *room) {
		var all []live.Created
		for range 20 {
			all = append(all, r.hasty(200, "8760h"))
		}
		entries := func() (n int) {
			for _, c := range all {
				n += bytes.Count(r.recordOf(c), []byte("\n"))
			}
			return n
		}
		r.start()
		wait(4 * time.Second)
		r.wantPlayed("late")
		before := entries()
		wait(4 * time.Second)
		r.wantPlayed("late house")
		if each := (entries() - before) / 4; each < 1500 || each > 3500 {
			r.Errorf("together they wrote %d entries a second, want about 2,500", each)
		}
	})
}

func TestPeoplesActionsDoNotHurryTheHouse(t *testing.T) {
	inRoom(t, "", func(r *room) {
		c := r.hasty(2000, "8760h")
		for range 100 {
			wait(5 * time.Millisecond)
			for _, action := range []event.Command{game.Pause{}, game.Resume{}} {
				_, err := c.Event.Do(c.Host, "", action)
				r.must(err)
			}
		}
		if entries := bytes.Count(r.recordOf(c), []byte("\n")); entries > 10_000 {
			r.Errorf("the record has %d entries after a second", entries)
		}
	})
}

func TestTheTimersBellDoesNotWaitForThePace(t *testing.T) {
	inRoom(t, "", func(r *room) {
		c := r.hasty(2000, "2s")
		wait(2 * time.Second)
		if !bytes.Contains(r.recordOf(c), []byte(`"type":"bell"`)) {
			r.Error("the bell has not rung")
		}
	})
}
