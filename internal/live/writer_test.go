package live_test

import (
	"reflect"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/live"
	"bunco/internal/refusal"
)

func TestPressesAtOnceMakeOneRoll(t *testing.T) {
	inRoom(t, `"roll_gap":"0s"`, func(r *room) {
		r.start()
		by, version := r.holder()
		var taken atomic.Int32
		var presses sync.WaitGroup
		for range 50 {
			presses.Go(func() {
				if _, err := r.Event.Do(by, "", game.Roll{Table: 1, Seen: game.Saw(version)}); err == nil {
					taken.Add(1)
				} else {
					r.refused(refusal.Stale, err)
				}
			})
		}
		presses.Wait()
		r.wantPlayed("roll")
		if taken.Load() != 1 {
			r.Errorf("%d presses were taken", taken.Load())
		}
	})
}

func TestAFailedSaveShowsNothingAndLosesNothing(t *testing.T) {
	inRoom(t, `"roll_gap":"0s"`, func(r *room) {
		r.start()
		by, _ := r.holder()
		r.do(by, game.Roll{Table: 1})
		by, version := r.holder()
		var changed live.Changed
		r.read(func(v live.View) { changed = v.AnyChanged() })

		// The roll is written before its receipt, so this also needs the rollback.
		free := r.fill("receipts")
		roll := game.Roll{Table: 1, Seen: game.Saw(version)}
		_, err := r.Event.Do(by, "k", roll)
		r.refused(refusal.NotSaved, err)
		r.wantPlayed("roll")
		if _, now := r.holder(); now != version || fired(changed) {
			r.Errorf("the roll was shown: version %d, was %d; watchers told: %t", now, version, fired(changed))
		}

		free()
		_, err = r.Event.Do(by, "k", roll)
		r.must(err)
		r.wantPlayed("roll roll")
		if !fired(changed) {
			r.Error("those who were watching before the failure were not told")
		}
	})
}

func TestAGuestWhoWasNotSavedIsNotOnTheList(t *testing.T) {
	inRoom(t, "", func(r *room) {
		r.fill("grants")
		_, err := r.Event.Join("Mo", "", event.SomeoneElse)
		r.refused(refusal.NotSaved, err)
		_, err = r.service.Create(event.Plan{Title: "Saturday", Dice: rules.Cards, Rules: rules.Hall()})
		r.refused(refusal.NotSaved, err)
		r.read(func(v live.View) {
			if len(v.Guests.All) != 4 {
				r.Errorf("%d guests, want 4", len(v.Guests.All))
			}
		})
	})
}

func TestTheClockTriesAgainAfterAFailedSave(t *testing.T) {
	inRoom(t, `"missed_turns":1`, func(r *room) {
		r.start()
		free := r.fill("revisions")
		wait(turn + 4*time.Second)
		r.wantPlayed("")
		free()
		wait(5 * time.Second)
		r.wantPlayed("excused")
	})
}

func TestADamagedEventDoesNotStopTheOthers(t *testing.T) {
	inRoom(t, "", func(r *room) {
		damaged := r.create(rules.Hall())
		_, err := damaged.Event.Do(damaged.Host, "", game.NextRound{})
		r.must(err)
		r.exec(`UPDATE revisions SET lines = 'smudge' WHERE number = 2`)
		r.start()
		r.restart(0)
		wait(turn)
		r.wantPlayed("late")
		_, err = r.service.Event(damaged.Event.ID)
		r.refused(refusal.Internal, err)
	})
}

func TestAClosedServiceTakesNoAction(t *testing.T) {
	inRoom(t, "", func(r *room) {
		r.start()
		r.service.Close()
		_, err := r.Event.Do(r.Host, "", game.Bell{})
		r.refused(refusal.NotSaved, err)
		wait(time.Hour)
		r.wantPlayed("")
	})
}

func TestAChangeWakesOnlyThoseItConcerns(t *testing.T) {
	inRoom(t, `"turn_time":"0s"`, func(r *room) {
		r.do(r.Host, event.AddPlayer{Name: "Mo"})
		r.start()
		for _, c := range []struct {
			action event.Command
			want   []bool // table 1, table 2, the room, anything
		}{
			{game.Roll{Table: 2}, []bool{false, true, false, true}},
			{event.AddPlayer{Name: "Nell"}, []bool{false, false, true, true}},
			{game.Pause{}, []bool{true, true, true, true}},
		} {
			var watchers []live.Changed
			r.read(func(v live.View) {
				watchers = append(watchers, v.TablesChanged(1), v.TablesChanged(2), v.RoomChanged(), v.AnyChanged())
			})
			r.do(r.Host, c.action)
			var got []bool
			for _, w := range watchers {
				got = append(got, fired(w))
			}
			if !reflect.DeepEqual(got, c.want) {
				r.Errorf("%s woke %v, want %v", c.action.Type(), got, c.want)
			}
		}
	})
}
