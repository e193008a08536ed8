package rules

import "slices"

// Prizes are settled in the order listed.
type Prizes []Prize

// A Prize is what is paid for one feat, by place.
type Prize struct {
	For     Feat     `json:"for"`
	Amounts []Amount `json:"amounts"`
	Name    string   `json:"name,omitzero"`
	Then    []Feat   `json:"then,omitempty" doc:"Counts that order, highest first, people who are level."`
	Shares  []Amount `json:"shares,omitempty" doc:"Per cents of the pot, by place, each instead of that place's amount. Never in a record."`
}

// Same reports whether two prizes cannot both be in one list.
func (p Prize) Same(other Prize) bool {
	if p.For.Given() {
		return other.For.Given() && p.Name == other.Name
	}
	return p.For == other.For
}

// Uses reports whether the prize looks at a count.
func (p Prize) Uses(count Feat) bool {
	return p.For == count || p.For.Ranked() && slices.Contains(p.Then, count)
}

// Tiebreaks is Then without the counts that could never part two people.
func (p Prize) Tiebreaks() []Feat {
	var counts []Feat
	for _, count := range p.Then {
		own := count == p.For || count == MostPoints && p.For == FewestPoints
		if p.For.Ranked() && !own && !slices.Contains(counts, count) {
			counts = append(counts, count)
		}
	}
	return counts
}

// MaxPlaces is the most that one prize has.
const MaxPlaces = maxList

// A Feat is what a prize is for.
type Feat string

// The feats.
const (
	MostPoints   Feat = "points"
	MostWins     Feat = "wins"
	MostLosses   Feat = "losses"
	MostBuncos   Feat = "buncos"
	MostTriples  Feat = "triples"
	MostWipeouts Feat = "wipeouts"
	FewestPoints Feat = "fewest-points"
	HoldsBear    Feat = "bear"
	Everyone     Feat = "everyone"
	Named        Feat = "named" // the host says who won
	Draw         Feat = "draw"  // drawn among those who won nothing
)

// Feats lists everything that a prize can be for.
func Feats() []Feat {
	return []Feat{MostPoints, MostWins, MostLosses, MostBuncos, MostTriples, MostWipeouts, FewestPoints, HoldsBear, Everyone, Named, Draw}
}

// Valid reports whether a prize can be for this.
func (f Feat) Valid() bool { return slices.Contains(Feats(), f) }

// Ranked reports whether people are put in order for it.
func (f Feat) Ranked() bool { return f != HoldsBear && f != Everyone && !f.Given() }

// Given reports whether an award entry says who wins, and not the cards.
func (f Feat) Given() bool { return f == Named || f == Draw }

// HasPlaces reports whether a prize for it may have more than one amount.
func (f Feat) HasPlaces() bool { return f.Ranked() || f == Draw }

// Has reports whether there is a prize for the feat.
func (ps Prizes) Has(f Feat) bool {
	return slices.ContainsFunc(ps, func(p Prize) bool { return p.For == f })
}

// Uses reports whether any prize looks at a count, if only to settle a tie.
func (ps Prizes) Uses(count Feat) bool {
	return slices.ContainsFunc(ps, func(p Prize) bool { return p.Uses(count) })
}

// Given returns the named or draw prize of a name.
func (ps Prizes) Given(name string) (Prize, bool) {
	if i := slices.IndexFunc(ps, Prize{For: Named, Name: name}.Same); i >= 0 {
		return ps[i], true
	}
	return Prize{}, false
}

// HasShares reports whether any prize has shares of the pot.
func (ps Prizes) HasShares() bool {
	return slices.ContainsFunc(ps, func(p Prize) bool { return len(p.Shares) > 0 })
}

// WithoutShares returns the prizes as a record holds them.
func (ps Prizes) WithoutShares() Prizes {
	ps = slices.Clone(ps)
	for i := range ps {
		ps[i].Shares = nil
	}
	return ps
}

// Counts are the numbers on a card, in their usual order.
func Counts() []Feat {
	return []Feat{MostPoints, MostWins, MostLosses, MostBuncos, MostTriples, MostWipeouts}
}

// CardCounts are the counts that the prizes need from a paper card, so that nobody keeps or types any other.
func (r *Rules) CardCounts() []Feat {
	var counts []Feat
	for _, feat := range Counts() {
		ranksFewest := feat == MostPoints || feat == MostWins || feat == MostLosses
		if r.Prizes.Uses(feat) || ranksFewest && r.Prizes.Has(FewestPoints) {
			counts = append(counts, feat)
		}
	}
	if len(counts) == 0 {
		return []Feat{MostPoints}
	}
	return counts
}
