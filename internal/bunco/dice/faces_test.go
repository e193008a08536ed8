package dice_test

import (
	"fmt"
	"slices"
	"testing"

	"bunco/internal/bunco/dice"
)

func FuzzReadFaces(f *testing.F) {
	for _, typed := range []string{"4 4 2", "４４２", "⚃⚃⚁", "🎲 1+2|7", "four"} {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		faces, _ := dice.ReadFaces(typed)
		if again, err := dice.ReadFaces(fmt.Sprintf("%d", faces)); err != nil || !slices.Equal(again, faces) {
			t.Errorf("%d reads back as %d (%v)", faces, again, err)
		}
	})
}
