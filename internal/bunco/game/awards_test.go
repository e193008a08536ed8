package game_test

import (
	"slices"

	"pgregory.net/rapid"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
)

func anyPrizes(t *rapid.T) (prizes []any) {
	feats := rapid.SliceOfDistinct(rapid.SampledFrom(rules.Feats()), rapid.ID).Draw(t, "prizes")
	feats = append(feats, rapid.SliceOfN(rapid.SampledFrom([]rules.Feat{rules.Named, rules.Draw}), 0, 2).Draw(t, "more prizes")...)
	for i, feat := range feats {
		places := 1
		if feat.HasPlaces() {
			places = 3
		}
		prizes = append(prizes, map[string]any{
			"for": feat, "name": rules.Ordinal(i + 1),
			"amounts": rapid.SliceOfN(rapid.SampledFrom([]float64{0, 0.29, 10, 1001}), 1, places).Draw(t, "amounts"),
			"then":    rapid.SliceOfN(rapid.SampledFrom(rules.Counts()), 0, 3).Draw(t, "then"),
		})
	}
	return prizes
}

// giveAnyPrizes names winners, and has the server draw others, who must have won nothing else.
func (g *event) giveAnyPrizes(t *rapid.T) {
	host := game.Actor{Host: true}
	for _, prize := range g.Rules.Prizes {
		before := g.Results()
		if !prize.For.Given() || len(before.Players) == 0 {
			continue
		}
		give := game.Give{Name: prize.Name}
		if prize.For == rules.Named || rapid.Bool().Draw(t, "by hand") {
			give.Players = []record.ID{}
			for _, i := range rapid.SliceOfNDistinct(rapid.IntRange(0, len(before.Players)-1), 0, 4, rapid.ID).Draw(t, "winners") {
				give.Players = append(give.Players, before.Players[i].ID)
			}
			g.do(host, give)
			continue
		}
		hat := g.EmptyHanded()
		if len(hat) == 0 {
			continue
		}
		g.do(host, give)
		g.want("how many are drawn", len(g.Winners(prize)), min(len(hat), len(prize.Amounts)))
		for _, a := range before.Awards {
			if a.For != rules.Everyone && slices.Contains(g.Winners(prize), a.Player) {
				t.Fatalf("%s was drawn, and had won %s", a.Player, a.For)
			}
		}
	}
}
