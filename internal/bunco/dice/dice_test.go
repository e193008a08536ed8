package dice_test

import (
	"slices"
	"testing"

	"bunco/internal/bunco/dice"
)

// wantUniform is a chi-squared test. The limit is the value that fair dice
// exceed once in a thousand seeds.
func wantUniform[K comparable](t *testing.T, counts map[K]int, outcomes int, limit float64) {
	t.Helper()
	total := 0
	for _, n := range counts {
		total += n
	}
	expected, chi := float64(total)/float64(outcomes), 0.0
	for _, n := range counts {
		chi += (float64(n) - expected) * (float64(n) - expected) / expected
	}
	if len(counts) != outcomes || chi > limit {
		t.Errorf("chi-squared is %.1f (limit %.1f) over %d outcomes: %v", chi, limit, len(counts), counts)
	}
}

func TestFacesAreUniformAndIndependent(t *testing.T) {
	seed := dice.SeedFrom(1)
	faces, rolls, neighbours := map[dice.Face]int{}, map[[3]dice.Face]int{}, map[[2]dice.Face]int{}
	// Enough dice to show the bias of a plain byte modulo 6.
	for i := range 150_000 {
		round, table, count := 1+i%10, 1+i/10%50, i/500*3
		roll := [3]dice.Face{seed.Die(round, table, count), seed.Die(round, table, count+1), seed.Die(round, table, count+2)}
		rolls[roll]++
		for _, face := range roll {
			faces[face]++
		}
		if table%10 == 1 {
			neighbours[[2]dice.Face{roll[0], seed.Die(round, table+1, count)}]++
		}
	}
	for face := range faces {
		if !face.Valid() {
			t.Errorf("a die showed %d", face)
		}
	}
	wantUniform(t, faces, 6, 20.5)
	wantUniform(t, neighbours, 36, 66.6)
	wantUniform(t, rolls, 216, 284.8)
}

func TestEveryShuffleIsAsLikely(t *testing.T) {
	orders := map[[4]int]int{}
	for n := range int64(4800) {
		order := [4]int{1, 2, 3, 4}
		dice.Shuffle(dice.SeedFrom(n), "seating", order[:])
		orders[order]++
	}
	wantUniform(t, orders, 24, 49.7)
}

func TestDiceFollowFromTheirSeed(t *testing.T) {
	throw := func(seed dice.Seed) (faces []dice.Face) {
		for count := range 40 {
			faces = append(faces, seed.Die(1, 1, count))
		}
		return faces
	}
	first := throw(dice.SeedFrom(7))
	if !slices.Equal(first, throw(dice.SeedFrom(7))) {
		t.Error("one seed gave two runs of dice")
	}
	if fresh := throw(dice.NewSeed()); slices.Equal(first, throw(dice.SeedFrom(8))) || slices.Equal(fresh, throw(dice.NewSeed())) {
		t.Error("two seeds gave the same dice")
	}
}
