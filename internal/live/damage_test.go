package live_test

import (
	"io"
	"log/slog"
	"strings"
	"testing"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/rules"
	"bunco/internal/club"
	"bunco/internal/event/access"
	"bunco/internal/live"
	"bunco/internal/refusal"
	"bunco/internal/store"
)

func (r *room) wantDamaged(err error, restore access.EventID) {
	r.Helper()
	if !live.Damaged(err) || !strings.Contains(refusal.From(err).Detail, store.RestoreCommand(restore)) {
		r.Errorf("got %v, want to be told to restore %s", err, restore)
	}
}

func TestDamageThatADownloadFindsStopsTheEvent(t *testing.T) {
	inRoom(t, `"turn_time":"0s"`, func(r *room) {
		var log strings.Builder
		var err error
		r.service.Close()
		r.service, err = live.Start(r.Context(), r.db, slog.New(slog.NewTextHandler(&log, nil)))
		r.must(err)
		r.start()
		e := r.event()
		r.exec(`UPDATE revisions SET lines = replace(lines, 'Ann', 'Amy')`)
		r.wantDamaged(e.WriteRecord(r.Context(), io.Discard), e.ID)
		_, err = e.Do(r.Host, "", game.Roll{Table: 1})
		r.wantDamaged(err, e.ID)
		if !strings.Contains(log.String(), store.RestoreCommand(e.ID)) {
			r.Errorf("the log says %s", &log)
		}
	})
}

func TestADamagedClubIsRefusedAndItsNightPlaysOn(t *testing.T) {
	inLeague(t, rules.Rolled, func(c *league) {
		c.openWith(january, "Ann", "Bea", "Cy", "Di")
		refused := func(restore access.EventID) {
			c.restart(0)
			_, err := c.service.Club(c.Context(), c.club)
			c.wantDamaged(err, restore)
			_, err = c.service.DoInClub(c.Context(), c.club, c.organiser, "", club.AddPerson{Name: "Flo"})
			c.wantDamaged(err, restore)
		}
		c.exec(`DELETE FROM club_nights`)
		refused(c.Event.ID)
		c.exec(`UPDATE clubs SET details = replace(details, 'Ann', 'Amy')`)
		refused(c.club)
		c.start()
	})
}

func TestAClubCarriesOnPastADamagedNightAndCanBeDeleted(t *testing.T) {
	inLeague(t, rules.Rolled, func(c *league) {
		c.openWith(january, "Ann", "Bea", "Cy", "Di")
		c.exec(`DELETE FROM guests WHERE id = 'p1'`)
		c.restart(0)
		c.ask(club.AddPerson{Name: "Flo"})
		_, err := c.service.CatchUp(c.Context(), c.state())
		c.must(err)
		_, err = c.service.Event(c.Event.ID)
		c.wantDamaged(err, c.Event.ID)
		c.ask(club.Delete{})
		_, err = c.service.Event(c.Event.ID)
		c.refused(refusal.NotFound, err)
	})
}
