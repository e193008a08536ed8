package live_test

import (
	"reflect"
	"testing"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/event"
	"bunco/internal/live"
)

func TestDeadlinesFireByThemselves(t *testing.T) {
	inRoom(t, "", func(r *room) {
		r.start()
		var changed live.Changed
		r.read(func(v live.View) { changed = v.TablesChanged(1, 1) })
		wait(turn - time.Second)
		r.wantPlayed("")
		wait(time.Second)
		r.wantPlayed("late")
		if !fired(changed) {
			r.Error("the table's watchers were not told")
		}
		wait(turn)
		r.wantPlayed("late house")
	})
}

func TestARollPutsTheDeadlineOff(t *testing.T) {
	inRoom(t, "", func(r *room) {
		r.start()
		wait(turn / 2)
		by, _ := r.holder()
		r.do(by, game.Roll{Table: 1})
		wait(turn - time.Second)
		r.wantPlayed("roll")
		wait(time.Second)
		r.wantPlayed("roll late")
	})
}

func TestTheTimerRingsOnTimeAcrossARestart(t *testing.T) {
	inRoom(t, `"round_ends":"timer","round_time":"3m","turn_time":"0s"`, func(r *room) {
		r.start()
		wait(time.Minute)
		r.restart(time.Minute)
		wait(time.Minute - time.Second)
		r.wantPlayed("")
		wait(time.Second)
		r.wantPlayed("bell")
	})
}

func TestARestartCarriesOnMidRound(t *testing.T) {
	inRoom(t, "", func(r *room) {
		r.start()
		by, _ := r.holder()
		r.do(by, game.Roll{Table: 1})
		by, version := r.holder()
		wait(5 * time.Second)
		r.restart(5 * time.Second)
		wait(9 * time.Second)
		r.wantPlayed("roll")
		wait(time.Second)
		r.wantPlayed("roll late")
		r.do(by, game.Roll{Table: 1, Seen: game.Saw(version)})
		r.wantPlayed("roll late roll")
	})
}

func TestADeadlineThatPassedWhileDownIsActedOnOnce(t *testing.T) {
	for name, down := range map[string]time.Duration{"briefly": turn + time.Second, "for days": 72 * time.Hour} {
		t.Run(name, func(t *testing.T) {
			inRoom(t, `"missed_turns":1`, func(r *room) {
				r.start()
				r.restart(down)
				wait(0)
				r.wantPlayed("excused")
				wait(turn - time.Second)
				r.wantPlayed("excused")
				wait(time.Second)
				r.wantPlayed("excused house")
			})
		})
	}
}

func TestAPauseOutlastsARestart(t *testing.T) {
	inRoom(t, "", func(r *room) {
		r.start()
		wait(turn / 2)
		r.do(r.Host, game.Pause{})
		if ids, err := r.db.DueBefore(r.Context(), time.Now().AddDate(1, 0, 0)); err != nil || len(ids) > 0 {
			r.Errorf("a restart would load %v (%v), though no clock runs", ids, err)
		}
		r.restart(time.Hour)
		r.do(r.Host, game.Resume{})
		r.restart(0)
		wait(turn/2 - time.Second)
		r.wantPlayed("pause resume")
		wait(time.Second)
		r.wantPlayed("pause resume late")
	})
}

func TestTheFirstWaitingTakesAnInactivePlayersSeat(t *testing.T) {
	inRoom(t, `"missed_turns":1`, func(r *room) {
		r.start()
		mo := r.do(r.Host, event.AddPlayer{Name: "Mo"}).Player
		r.do(r.Host, event.AddPlayer{Name: "Nell"})
		r.restart(0)
		wait(turn)
		r.wantPlayed("late player replace")
		r.do(caller(*mo), game.Roll{Table: 1})
		r.wantPlayed("late player replace roll")
	})
}

func TestOnlyTheBreakWaitsForTheHost(t *testing.T) {
	inRoom(t, `"games":2,"rounds":2,"round_ends":"timer","round_time":"10s","tie":"high-die"`, func(r *room) {
		for _, rounds := range []int{2, 4} {
			r.start()
			wait(time.Hour)
			replayed := r.replay().Results()
			r.read(func(v live.View) {
				if got := v.Results(); got.Rounds != rounds || got.Finished != (rounds == 4) || !reflect.DeepEqual(got, replayed) {
					r.Errorf("got %+v, and %+v by replay; want both after %d rounds", got, replayed, rounds)
				}
			})
		}
	})
}
