package potluck_test

import (
	"testing"

	"bunco/internal/event/potluck"
)

func TestWhatIsWantedCanBeASentence(t *testing.T) {
	wanted, err := potluck.ReadWanted("Two mac and cheese, 1 dessert and two salads & 3 three-bean dips")
	if want := "2 mac and cheese\n1 dessert\n2 salads\n3 three-bean dips"; err != nil || wanted.String() != want {
		t.Errorf("got %q (%v), want %q", wanted, err, want)
	}
}
