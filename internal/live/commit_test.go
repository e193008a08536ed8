package live

import (
	"log/slog"
	"testing"

	"bunco/internal/bunco/rules"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/store"
)

// Which requests share a commit cannot be chosen from outside the package.
func TestATokenCancelledAndGrantedInOneCommitIsKept(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	db, err := store.Open(t.Context(), t.TempDir())
	must(err)
	defer db.Close()
	s, err := Start(t.Context(), db, slog.New(slog.DiscardHandler))
	must(err)
	defer s.Close()
	c, err := s.Create(Plan{Title: "Friday", Dice: rules.Cards, Rules: rules.Hall(), Players: []string{"Ann"}})
	must(err)

	ann := c.Players[0]
	var again Joined
	must(c.Event.write(func(t *tx) (err error) {
		if err = (RemovePlayer{ann.ID}).run(t, c.Host); err == nil {
			again, err = t.addGuest(guests.Guest{Name: ann.Name}, ann.Token)
		}
		return err
	}))
	loaded, err := db.Since(t.Context(), c.Event.ID, 0)
	must(err)
	if got := newData(loaded.Rows).grants[ann.Token.Hash()]; got != access.AsPlayer(again.ID) {
		t.Errorf("on disk the token stands for %+v, want %s", got, again.ID)
	}
}
