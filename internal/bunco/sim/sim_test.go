package sim_test

import (
	"bytes"
	"errors"
	"reflect"
	"testing"
	"time"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/bunco/sim"
	"bunco/internal/refusal"
)

func discard(record.Entry) error { return nil }

func simulate(t *testing.T, r rules.Rules, players int, seed int64) (*game.State, *bytes.Buffer) {
	t.Helper()
	var file bytes.Buffer
	state, err := sim.Play(r, players, dice.SeedFrom(seed), func(e record.Entry) error { return record.Write(&file, e) })
	if err != nil {
		t.Fatal(err)
	}
	return state, &file
}

func TestASimulationSeatsEveryoneAndReplaysToItsResults(t *testing.T) {
	timed := rules.Forum()
	timed.RoundEnds, timed.RoundTime = rules.Timer, rules.Duration(time.Minute)
	untilBunco := rules.Forum()
	untilBunco.RoundEnds, untilBunco.BuncoRingsBell, untilBunco.EveryoneRolls = rules.Timer, true, true
	untilBunco.HeadKeepsPartners, untilBunco.GroupTables, untilBunco.LowTriplePoints = true, 2, new(0)
	for name, r := range map[string]rules.Rules{
		"hall": rules.Hall(), "forum": rules.Forum(), "classic": rules.Classic(), "timed": timed, "until a Bunco": untilBunco,
	} {
		t.Run(name, func(t *testing.T) {
			for _, players := range []int{1, 5, 12} {
				state, file := simulate(t, r, players, 1)
				results := state.Results()
				if !results.Finished || len(results.Players) != players {
					t.Fatalf("%d players: got %+v", players, results)
				}
				for _, p := range results.Players {
					if p.Wins+p.Losses != r.TotalRounds() {
						t.Errorf("%s played %d rounds", p.Name, p.Wins+p.Losses)
					}
				}
				replayed, err := game.Replay(file)
				if err != nil {
					t.Fatal(err)
				}
				if !reflect.DeepEqual(replayed.Results(), results) || !reflect.DeepEqual(replayed.Rules, r) {
					t.Errorf("%d players: the record has other results or rules", players)
				}
			}
		})
	}
}

func TestTheSameSeedGivesTheSamePlay(t *testing.T) {
	_, first := simulate(t, rules.Forum(), 9, 1)
	_, again := simulate(t, rules.Forum(), 9, 1)
	_, other := simulate(t, rules.Forum(), 9, 2)
	if first.String() != again.String() || first.String() == other.String() {
		t.Error("play does not follow from the seed")
	}
}

func TestATableRollsOnceASecondWhateverThePace(t *testing.T) {
	_, file := simulate(t, rules.Forum(), 8, 1)
	var rolls []time.Time
	err := record.Read(file, func(e record.Entry) error {
		if roll, ok := e.Fact.(record.Roll); ok && roll.Table == 1 {
			rolls = append(rolls, e.At)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	if each := rolls[len(rolls)-1].Sub(rolls[0]) / time.Duration(len(rolls)-1); each < time.Second || each > 1200*time.Millisecond {
		t.Errorf("a roll every %v of pretend time", each)
	}
}

func TestTheNumberOfPlayersIsBounded(t *testing.T) {
	for _, players := range []int{-1, 0, sim.MaxPlayers + 1} {
		if _, err := sim.Play(rules.Hall(), players, dice.SeedFrom(1), discard); !refusal.Malformed.Is(err) {
			t.Errorf("%d players: got %v", players, err)
		}
	}
}

func TestAFailedWriteStopsTheSimulation(t *testing.T) {
	full := errors.New("disk full")
	if _, err := sim.Play(rules.Hall(), 4, dice.SeedFrom(1), func(record.Entry) error { return full }); !errors.Is(err, full) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkHallWith2000(b *testing.B) {
	entries := 0
	for b.Loop() {
		state, err := sim.Play(rules.Hall(), 2000, dice.SeedFrom(1), discard)
		if err != nil {
			b.Fatal(err)
		}
		entries = state.Length
	}
	b.ReportMetric(float64(entries), "entries/op")
}
