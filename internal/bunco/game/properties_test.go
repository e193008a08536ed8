package game_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/go-json-experiment/json"
	"pgregory.net/rapid"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
)

var allDice = []rules.Dice{rules.Rolled, rules.Typed, rules.Tallied, rules.Cards}

// TestMain makes every run the same. To explore, pass -rapid.seed=0 -rapid.checks=2000.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "21", "rapid.checks": "100", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

func anyRules(t *rapid.T) rules.Rules {
	settings := map[string]any{}
	for _, s := range []struct {
		key     string
		choices []any
	}{
		{"games", []any{1, 2}},
		{"rounds", []any{1, 2, 3}},
		{"target", []any{"in-order", "drawn-each-round", "drawn-each-game"}},
		{"target_order", []any{[]int{1, 2, 3}, []int{6}, []int{5, 1}}},
		{"goal", []any{1, 5, 12, 21}},
		{"bunco_points", []any{1, 21}},
		{"triple_points", []any{0, 5, 15}},
		{"triple_keeps_turn", []any{false, true}},
		{"wipeout", []any{false, true}},
		{"round_ends", []any{"head-table", "any-table", "each-table", "timer"}},
		{"cap_at_goal", []any{false, true}},
		{"after_bell", []any{"stop", "finish-turn"}},
		{"tie", []any{"lap", "sudden-death", "high-die"}},
		{"seating", []any{"random", "signup"}},
		{"movement", []any{"ring-up", "ring-down", "drop", "ladder", "losers-down", "stay"}},
		{"group_tables", []any{0, 0, 2, 3}},
		{"head_keeps_partners", []any{false, true}},
		{"everyone_rolls", []any{false, true}},
		{"bunco_rings_bell", []any{false, true}},
		{"pair_points", []any{2, 1, 5}},
		{"low_triple_points", []any{nil, 0, 3}},
		{"partners", []any{"assigned", "chosen"}},
		{"ghost_credit", []any{"partner", "nobody"}},
		{"bear", []any{"bunco", "triple", "wipeout", "off"}},
		{"decimals", []any{0, 1, 2}},
		{"one_prize_each", []any{false, true}},
		{"must_be_present", []any{false, true}},
		{"round_time", []any{"0s", "30s"}},
		{"turn_time", []any{"0s", "2s", "20s"}},
		{"missed_turns", []any{0, 1, 2}},
		{"roll_gap", []any{"0s", "1s"}},
	} {
		settings[s.key] = rapid.SampledFrom(s.choices).Draw(t, s.key)
	}
	if settings["round_ends"] == "timer" && settings["bunco_rings_bell"] == false {
		settings["round_time"] = "30s"
	}
	settings["prizes"] = anyPrizes(t)
	text, err := json.Marshal(settings)
	if err != nil {
		t.Fatal(err)
	}
	r, err := rules.Classic().With(text)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestAnyEventPlaysToASoundEnd(t *testing.T) {
	for _, kind := range allDice {
		t.Run(string(kind), rapid.MakeCheck(func(t *rapid.T) {
			n := rapid.Int64().Draw(t, "seed")
			g := newEvent(t, anyRules(t), with(kind), seed(n))
			for i := range rapid.OneOf(rapid.IntRange(1, 13), rapid.IntRange(1, 200)).Draw(t, "people") {
				g.join(fmt.Sprint("p", i))
			}
			party{g, rand.New(rand.NewPCG(uint64(n), 0))}.playOut()
			g.giveAnyPrizes(t)
			g.wantCardsToAddUp()
			g.wantPayoutsWithinThePrizes()
			// The party tries much that is refused, so this also shows that refusals change nothing.
			g.wantSameAsReplay()
		}))
	}
}

func (g *event) wantOneSeatEach() {
	seated := map[record.ID]bool{}
	for _, seats := range g.Tables() {
		for _, id := range seats {
			if seated[id] {
				g.t.Fatalf("%s has two seats", id)
			}
			seated[id] = true
		}
	}
	if r := g.Seating(); r != nil {
		for _, t := range r.Tables {
			for _, id := range t.Seats {
				g.want("the index of seats", r.TableOf(id).Number, t.Number)
			}
		}
	}
	if g.Bear != "" && (!seated[g.Bear] || g.Player(g.Bear).Ghost) {
		g.t.Fatalf("%s cannot hold the Bear", g.Bear)
	}
}

// wantNewPartners checks a round that has just opened against the one before.
func (g *event) wantNewPartners(opened record.Round) {
	if opened.Round == 1 {
		return
	}
	before := g.Rounds[opened.Round-2]
	for i, seats := range opened.Tables {
		first := i == 0 || g.Rules.GroupTables > 0 && i%g.Rules.GroupTables == 0
		for _, id := range seats {
			if old := before.TableOf(id).Seats.PartnerOf(id); seats.Of(old) >= 0 {
				g.want(fmt.Sprint(id, " kept their partner in round ", opened.Round), seats.PartnerOf(id) == old, first && g.Rules.HeadKeepsPartners)
			}
		}
	}
}

// wantEveryoneToHaveRolled checks the current round's done tables.
func (g *event) wantEveryoneToHaveRolled() {
	if r := g.Current(); r != nil && g.Rules.EveryoneRolls && g.Dice.ByRoll() {
		for _, t := range r.Tables {
			// The fourth turn may have won the race, and then the dice never passed.
			g.want("a table stopped too soon", t.Done() && (t.Turns < 3 || t.Rolls < 4), false)
		}
	}
}

// wantStayersStayed checks a round that has just opened, which only they may have caused to be reseated.
func (g *event) wantStayersStayed(opened record.Round) {
	if opened.Round == 1 {
		return
	}
	held := false
	for i, seats := range opened.Tables {
		t := g.Rounds[opened.Round-2].Tables[i]
		winners, losers := g.Rules.Next(t.Number, len(opened.Tables))
		for _, id := range g.StayersAt(t) {
			g.want(string(id)+" has stayed", seats.Of(id) >= 0, true)
			won := record.TeamOf(t.Seats.Of(id)) == t.Winner
			held = held || won && winners != t.Number || !won && losers != t.Number
		}
	}
	g.want("reseated", opened.Reseated, held)
}

// wantCardsToAddUp counts what the ghosts won and lost too, since they have no cards.
func (g *event) wantCardsToAddUp() {
	var got, want card
	for _, p := range g.Results().Players {
		got.Add(card{Points: p.Points, Wins: p.Wins, Losses: p.Losses})
	}
	if g.Dice == rules.Cards {
		for _, p := range g.Players {
			for n := 1; n <= g.Rules.Games; n++ {
				c, _ := g.Card(p.ID, n)
				want.Add(card{Points: c.Points, Wins: c.Wins, Losses: c.Losses})
			}
		}
		g.want("all cards together", got, want)
		return
	}
	for _, r := range g.Rounds {
		for _, t := range r.Tables {
			g.want("the winners are not behind", t.Points[t.Winner] >= t.Points[t.Winner.Other()], true)
			want.Add(card{Points: 2 * (t.Points[0] + t.Points[1]), Wins: 2, Losses: 2})
			for seat, id := range t.Finishers {
				switch team := record.TeamOf(seat); {
				case !g.Player(id).Ghost:
				case team == t.Winner:
					got.Add(card{Points: t.Points[team], Wins: 1})
				default:
					got.Add(card{Points: t.Points[team], Losses: 1})
				}
			}
		}
	}
	g.want("all cards together", got, want)
}

func (g *event) wantPayoutsWithinThePrizes() {
	results := g.Results()
	for _, prize := range g.Rules.Prizes {
		var pot rules.Amount
		for _, amount := range prize.Amounts {
			pot += amount
		}
		if prize.For == rules.Everyone {
			pot *= rules.Amount(len(results.Players))
		}
		for _, a := range results.Awards {
			if a.Of(prize) {
				pot -= a.Amount
			}
		}
		if pot < 0 {
			g.t.Fatalf("the prize for %s paid out too much: %+v", prize.For, results.Awards)
		}
	}
	for i, a := range results.Awards {
		twice := slices.ContainsFunc(results.Awards[:i], func(b game.Award) bool {
			return a.Player == b.Player && (a.For == b.For && a.Name == b.Name || g.Rules.OnePrizeEach && a.For.Ranked() && b.For.Ranked())
		})
		if twice || g.Player(a.Player).Ghost || g.Rules.MustBePresent && !g.Seated(a.Player) {
			g.t.Fatalf("%s should not have won %s", a.Player, a.For)
		}
	}
}
