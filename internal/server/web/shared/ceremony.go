package shared

import (
	"cmp"
	"slices"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/pot"
	"bunco/internal/server/web/ui"
)

// Podium is how many places are announced one by one. Any below them are announced together.
const Podium = 3

// An Announcement is one prize in the prize-giving. It takes a step for its drum roll, and then its reveals.
type Announcement struct {
	Name, Icon string
	Door       bool
	HasPlaces  bool    // by the rules, however many were won
	Places     []Place // the best first
	first      rules.Amount
}

// A Place is those who share one place in a prize.
type Place struct {
	Number       int
	Winners      []record.ID // none for a door prize that is still to be drawn
	Feat, Payout string
}

func (a Announcement) reveals() int { return min(len(a.Places), Podium+1) }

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
		if len(prize.Places) > 0 && len(prize.Places[0].Winners) > 0 {
			shown = append(shown, prize)
		}
	}
	slices.Reverse(shown)
	return shown
}

// announcements puts the door prize first, and the others from the least to the top. Those go by what
// first place pays if all are money, and otherwise by the rules' order. What everyone gets needs no drum roll.
func announcements(c *ui.Context) (all []Announcement) {
	money := MoneyAmongPrizes(c)
	for _, p := range Prizes(c) {
		if len(p.Places) == 0 || p.For == rules.Everyone {
			continue
		}
		a := Announcement{Name: c.Rules.PrizeName(p.Prize), Icon: p.IconName(), HasPlaces: len(p.Amounts) > 1, first: p.Amounts[0]}
		for _, awards := range p.Places {
			winners := ui.Map(awards, func(a game.Award) record.ID { return a.Player })
			a.Places = append(a.Places, Place{awards[0].Place, winners, feat(c, awards[0]), eachGets(awards, money)})
		}
		all = append(all, a)
	}
	if !slices.ContainsFunc(all, func(a Announcement) bool { return a.first == 0 }) {
		slices.SortStableFunc(all, func(a, b Announcement) int { return cmp.Compare(b.first, a.first) })
	}
	// It has its steps before it is drawn, so that drawing it moves no other prize's.
	if door := c.Pot.Door; door.Drawn() || door.Offered() && c.Results().Rounds > 0 && len(pot.EmptyHanded(c.Game, c.Results())) > 0 {
		won, place := DoorWon(c), Place{Number: 1}
		if door.Drawn() {
			place.Winners = []record.ID{door.Winner}
		}
		if won.Amount != 0 {
			place.Payout = money(won.Amount)
		}
		all = append(all, Announcement{Name: won.Name, Icon: "gift", Door: true, Places: []Place{place}})
	}
	slices.Reverse(all)
	return all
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
