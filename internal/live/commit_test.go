package live

import (
	"log/slog"
	"testing"

	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/access"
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
	c, err := s.Create(event.Plan{Title: "Friday", Dice: rules.Cards, Rules: rules.Hall(), Players: []string{"Ann"}})
	must(err)

	// A token follows from the key, so the same one is granted, cancelled and granted again.
	add := event.AddPlayer{Name: "Mo"}
	first, err := c.Event.Do(c.Host, "k", add)
	must(err)
	var again event.Result
	must(c.Event.write(func(t *tx) (err error) {
		if _, err = t.Do(c.Host, "", event.RemovePlayer{Player: first.Player.ID}); err == nil {
			again, err = t.Do(c.Host, "k", add)
		}
		return err
	}))
	got, err := db.Grant(t.Context(), c.Event.ID, first.Player.Token.Hash())
	if err != nil || got != access.AsPlayer(again.Player.ID) {
		t.Errorf("on disk the token stands for %+v (%v), want %s", got, err, again.Player.ID)
	}
}
