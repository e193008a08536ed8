package refusal_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"bunco/internal/refusal"
)

func TestARefusalIsFoundThroughWrapping(t *testing.T) {
	said := refusal.NotYourTurn.Say("It’s %s’s turn.", "Bea")
	err := fmt.Errorf("roll: %w", said)
	if !refusal.NotYourTurn.Is(err) || refusal.Stale.Is(err) || refusal.From(err) != said {
		t.Errorf("got %+v", refusal.From(err))
	}
}

func TestOurOwnFaultsAreNotShownToPlayers(t *testing.T) {
	got := refusal.From(errors.New("open /data/bunco.db: denied"))
	if got.Reason != refusal.Internal || strings.Contains(got.Detail, "bunco.db") {
		t.Errorf("got %+v", got)
	}
}
