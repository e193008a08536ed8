package shared

import (
	"cmp"
	"slices"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/server/web/ui"
)

// Podium is how many places are announced one by one. Any below them are announced together.
const Podium = 3

// An Announcement is one prize in the prize-giving. It takes a step for its drum roll, and then its reveals.
type Announcement struct {
	Prize      rules.Prize
	Name, Icon string
	HasPlaces  bool    // by the rules, however many were won
	Places     []Place // the best first
}

// A Place is those who share one place in a prize.
type Place struct {
	Number       int
	Winners      []record.ID // none for a named or draw prize that has not been awarded
	Feat, Payout string
}

// reveals is one for a named or draw prize, so that awarding it moves no other prize's steps.
func (a Announcement) reveals() int {
	if a.Prize.For.Given() {
		return 1
	}
	return min(len(a.Places), Podium+1)
}

// Awarded reports whether the prize has a winner.
func (a Announcement) Awarded() bool { return len(a.Places) > 0 && len(a.Places[0].Winners) > 0 }

// A Ceremony is the prize-giving as it stands. Step 0 is before it, and the last step is the results picture.
type Ceremony struct {
	Prizes []Announcement // the top one last
	Step   int
	// Now is the prize on the screen: -1 before the first, and len(Prizes) after the last.
	Now int
	// Hidden is how many of that prize's best places are still to come.
	Hidden int
}

// NewCeremony makes sense of any stored step, since a correction can change how many there are.
func NewCeremony(c *ui.Context) Ceremony {
	cy := Ceremony{Prizes: announcements(c), Now: -1}
	if c.Ceremony == 0 && len(cy.Prizes) > 0 {
		return cy
	}
	for i, prize := range cy.Prizes {
		drumRoll := cy.Step + 1
		if shown := c.Ceremony - drumRoll; shown <= prize.reveals() {
			cy.Step, cy.Now, cy.Hidden = c.Ceremony, i, prize.reveals()-shown
			if shown == 0 {
				cy.Hidden = len(prize.Places)
			}
			return cy
		}
		cy.Step = drumRoll + prize.reveals()
	}
	if cy.Now = len(cy.Prizes); cy.Now > 0 {
		cy.Step++
	}
	return cy
}

// Over reports whether the last step has been shown, or there is nothing to announce.
func (cy Ceremony) Over() bool { return cy.Now == len(cy.Prizes) }

// CeremonyOver reports whether the event is finished and its prizes have been given out.
func CeremonyOver(c *ui.Context) bool { return c.Finished && NewCeremony(c).Over() }

// Announced returns what the big screen has shown so far, the latest first.
func (cy Ceremony) Announced() (shown []Announcement) {
	for i, prize := range cy.Prizes[:min(cy.Now+1, len(cy.Prizes))] {
		if i == cy.Now {
			prize.Places = prize.Places[cy.Hidden:]
		}
		if prize.Awarded() {
			shown = append(shown, prize)
		}
	}
	slices.Reverse(shown)
	return shown
}

// announcements puts the named prizes first, since a draw leaves out their winners, and then the draws. The others go from
// the least to the top: by what first place pays if all are money, and otherwise by the rules' order. What everyone gets needs no drum roll.
func announcements(c *ui.Context) []Announcement {
	if c.Results().Rounds == 0 {
		return nil
	}
	var named, draws, won []Announcement
	money := MoneyAmongPrizes(c)
	for _, p := range Prizes(c) {
		a := Announcement{Prize: p.Prize, Name: c.Rules.PrizeName(p.Prize), Icon: p.IconName(), HasPlaces: p.HasPlaces()}
		for _, awards := range p.Places {
			winners := ui.Map(awards, func(a game.Award) record.ID { return a.Player })
			a.Places = append(a.Places, Place{awards[0].Place, winners, feat(c, p.Prize, awards[0]), eachGets(awards, money)})
		}
		if p.For.Given() && !a.Awarded() {
			a.Places = make([]Place, 1)
		}
		switch {
		case p.For == rules.Named:
			named = append(named, a)
		case p.For == rules.Draw:
			draws = append(draws, a)
		case p.For != rules.Everyone && a.Awarded():
			won = append(won, a)
		}
	}
	if !slices.ContainsFunc(won, func(a Announcement) bool { return a.Prize.Amounts[0] == 0 }) {
		slices.SortStableFunc(won, func(a, b Announcement) int { return cmp.Compare(b.Prize.Amounts[0], a.Prize.Amounts[0]) })
	}
	slices.Reverse(won)
	return slices.Concat(named, draws, won)
}

// ForEveryone says what all who played get, if anything.
func ForEveryone(c *ui.Context) string {
	for _, p := range Prizes(c) {
		if p.For == rules.Everyone && len(p.Places) > 0 {
			return game.Won{Name: c.Rules.PrizeName(p.Prize), Amount: p.Places[0][0].Amount}.Words(MoneyAmongPrizes(c))
		}
	}
	return ""
}

// Winners lists a place's winners in a sentence, with no more than most names.
func Winners(c *ui.Context, p Place, most int) string {
	if len(p.Winners) <= most {
		return c.Names(p.Winners...)
	}
	listed := ui.Map(p.Winners[:most-1], c.Name) // so that it never says "1 others"
	return rules.List(append(listed, ui.Number(len(p.Winners)-len(listed))+" others"), "and")
}
