package live_test

import (
	"bytes"
	"context"
	"sync/atomic"
	"testing"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/rules"
	"bunco/internal/club"
	"bunco/internal/event"
	"bunco/internal/event/guests"
	"bunco/internal/live"
	"bunco/internal/refusal"
)

// withDisk restarts the service with a disk that is nearly full whenever the result says so.
func (r *room) withDisk() *atomic.Bool {
	low := new(atomic.Bool)
	r.options = append(r.options, live.WithSpace(func(context.Context) (bool, error) { return low.Load(), nil }))
	r.restart(0)
	return low
}

func TestANearlyFullDiskRefusesWhatIsNewAndPlayGoesOn(t *testing.T) {
	inRoom(t, "", func(r *room) {
		ctx, low := r.Context(), r.withDisk()
		plan := club.Plan{Name: "Divas", Pattern: event.Pattern{Dice: rules.Tallied, Rules: rules.Hall()}, Members: []string{"Ann"}}
		ours, err := r.service.CreateClub(ctx, plan)
		r.must(err)
		var eventFile, clubFile bytes.Buffer
		packed, err := r.event().Pack(r.Host)
		r.must(err)
		r.must(packed.Write(ctx, &eventFile))
		r.must(r.service.WriteClubFile(ctx, ours.ID, &clubFile))
		r.start()

		makers := map[string]func() error{
			"an event": func() error {
				_, err := r.service.Create(event.Plan{Title: "Saturday", Dice: rules.Cards, Rules: rules.Hall()})
				return err
			},
			"the same again":  func() error { _, err := r.event().Again(r.Host, "", "Again", guests.Yes); return err },
			"an event's file": func() error { _, err := r.service.Unpack(ctx, eventFile.Bytes()); return err },
			"a club":          func() error { _, err := r.service.CreateClub(ctx, plan); return err },
			"a club from it":  func() error { _, err := r.event().StartClub(ctx, r.Host, "UTC"); return err },
			"a club's file":   func() error { _, _, err := r.service.OpenClubFile(ctx, clubFile.Bytes()); return err },
			"a club's night": func() error {
				_, err := r.service.DoInClub(ctx, ours.ID, ours.Identify(ours.Organiser)[0], "", club.OpenNight{})
				return err
			},
		}
		low.Store(true)
		for name, try := range makers {
			if err := try(); !refusal.NotSaved.Is(err) {
				r.Errorf("%s: got %v, want a refusal", name, err)
			}
		}
		_, err = r.event().SetPicture(ctx, r.Host, nil)
		r.refused(refusal.NotSaved, err)
		if c, err := r.db.Census(ctx); err != nil || c.Events != 1 || c.Clubs != 1 {
			r.Errorf("there are now %+v (%v)", c.Contents, err)
		}
		by, _ := r.holder()
		r.do(by, game.Roll{Table: 1})
		wait(turn)
		r.wantPlayed("roll late")

		low.Store(false)
		for name, try := range makers {
			if err := try(); err != nil {
				r.Errorf("%s, with room again: %v", name, err)
			}
		}
	})
}

func TestANearlyFullDiskIsNoticedUnaskedAndPausesAGameThatPlaysItself(t *testing.T) {
	inRoom(t, `"round_ends":"timer","round_time":"24h","turn_time":"1s"`, func(r *room) {
		low := r.withDisk()
		r.start()
		low.Store(true)
		wait(10 * time.Minute)
		if !r.replay().Unattended() {
			r.Error("it is still playing")
		}
	})
}
