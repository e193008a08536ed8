package live_test

import (
	"reflect"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/potluck"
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
		_, err := r.Event.Do(event.Visitor, "", event.Join{Name: "Mo"})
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

func TestAPlayerAndAPartnerPressingTogetherMakeOneRoll(t *testing.T) {
	inRoom(t, `"roll_gap":"0s"`, func(r *room) {
		r.start()
		wait(turn)
		t := r.replay().Current().Table(1)
		var presses sync.WaitGroup
		errs := make([]error, 2)
		for i, id := range []record.ID{t.Holder(), t.Seats.PartnerOf(t.Holder())} {
			by := caller(r.Players[slices.IndexFunc(r.Players, func(p event.Joined) bool { return p.ID == id })])
			presses.Go(func() { errs[i] = r.try(by, game.Roll{Table: 1, Seen: game.Saw(t.Version)}) })
		}
		presses.Wait()
		r.wantPlayed("late roll")
		if !slices.Contains(errs, nil) || !slices.ContainsFunc(errs, refusal.Stale.Is) {
			r.Errorf("got %v, want one roll and one refusal as stale", errs)
		}
	})
}

func TestOneOfThoseRacingForTheLastDessertGetsIt(t *testing.T) {
	inRoom(t, "", func(r *room) {
		r.do(r.Host, event.SetWanted{Wanted: potluck.Wanted{{Name: "desserts", Count: 1}}})
		errs := make([]error, len(r.Players))
		var racers sync.WaitGroup
		for i, p := range r.Players {
			racers.Go(func() {
				errs[i] = r.try(caller(p), event.Bring{Player: p.ID, Dish: potluck.Dish{Name: "Pie", Course: "desserts"}})
			})
		}
		racers.Wait()
		if won := slices.DeleteFunc(slices.Clone(errs), refusal.Full.Is); len(won) != 1 || won[0] != nil {
			r.Errorf("got %v, want one dish and the rest refused as full", errs)
		}
	})
}

func TestAllOfALongQueueIsSaved(t *testing.T) {
	inRoom(t, `"turn_time":"0s"`, func(r *room) {
		r.start()
		const messages = 2000
		said := make(chan error, messages)
		for range messages {
			go func() {
				_, err := r.Event.Do(caller(r.Players[0]), "", event.Say{Table: 1, Text: "Hello"})
				said <- err
			}()
		}
		for range messages {
			r.must(<-said)
		}
		if got := len(r.stored().Messages); got != messages {
			r.Errorf("%d messages are on disk, want %d", got, messages)
		}
	})
}

func TestTheCeremonyWakesTheScreen(t *testing.T) {
	inRoom(t, "", func(r *room) {
		r.start()
		r.do(r.Host, game.End{})
		var screen live.Changed
		r.read(func(v live.View) { screen = v.RoomChanged() })
		r.do(r.Host, event.Ceremony{Step: 2})
		if !fired(screen) {
			r.Error("the screen was not told")
		}
	})
}
