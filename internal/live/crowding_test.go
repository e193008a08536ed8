package live_test

import (
	"slices"
	"testing"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/live"
)

func TestIdleEventsLeaveEarlyWhenMemoryIsCrowded(t *testing.T) {
	inRoom(t, `"turn_time":"0s"`, func(r *room) {
		const people = 200
		r.service.LimitRoom(1 << 20) // which three of these fit in, beside the party of four
		var crowds []live.Created
		for range 8 {
			c, err := r.service.Create(event.Plan{Title: "Crowd", Dice: rules.Tallied, Rules: rules.Hall(), Players: slices.Repeat([]string{"Ann"}, people)})
			r.must(err)
			crowds = append(crowds, c)
		}
		for _, c := range crowds[:4] {
			_, err := c.Event.Do(c.Host, "", game.NextRound{})
			r.must(err)
		}
		wait(5 * time.Second)
		r.wantInMemory(1 + 4) // those in play
		wait(time.Minute)
		r.wantInMemory(1 + 2)
		for _, c := range crowds {
			r.must(c.Event.Read(func(v live.View) {
				if len(v.Guests.All) != people {
					r.Errorf("an event came back with %d people", len(v.Guests.All))
				}
			}))
		}
	})
}
