package shared

import (
	"slices"
	"strings"
	"time"

	"github.com/a-h/templ"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/guests"
	"bunco/internal/event/ledger"
	"bunco/internal/event/raffle"
	"bunco/internal/server/web/ui"
	"bunco/internal/text/names"
)

// TicketWords says in a line what it costs to come, if anything.
func TicketWords(c *ui.Context) string {
	if len(c.Books.Prices) == 0 && c.Pot.BuyIn > 0 {
		return c.Rules.Money(c.Pot.BuyIn) + " for each player"
	}
	return strings.Join(ui.Map(c.Prices(), func(p ledger.Price) string {
		switch {
		case p.Name == "":
			return c.Rules.Money(p.Amount) + " each"
		case p.Amount == 0:
			return names.InSentence(p.Name) + ": free"
		}
		return names.InSentence(p.Name) + ": " + c.Rules.Money(p.Amount)
	}), " · ")
}

// HasBooks reports whether there is more to an event's money than one buy-in, and so a use for a treasurer.
func HasBooks(c *ui.Context) bool {
	return len(c.Books.Prices)+len(c.Books.Lines) > 0 || slices.ContainsFunc(c.Guests.All, func(g *guests.Guest) bool {
		return slices.ContainsFunc(g.Payments, func(l ledger.Line) bool { return l.Method != ledger.Cash || l.Kind != ledger.Ticket })
	})
}

// DonorsTable lists whom to thank.
func DonorsTable(c *ui.Context) templ.Component {
	donors := c.Ledger().Donors()
	return donorsTable(donors, c.Rules.MoneyAmong(ui.Map(donors, func(d ledger.Donor) rules.Amount { return d.Amount })...))
}

const (
	sponsorsAtOnce = 6
	sponsorsEvery  = 8 * time.Second
)

// FundsStrip is for the foot of the big screen: what is raised, and the sponsors, as the host has chosen.
func FundsStrip(c *ui.Context) templ.Component {
	var raised string
	var sponsors []string
	if c.Books.Shown.Raised {
		if sum := c.Accounts().Raised; sum > 0 {
			raised = sum.In(c.Rules.Money)
		}
	}
	if c.Books.Shown.Sponsors {
		sponsors = sponsorNames(c)
	}
	if raised == "" && sponsors == nil {
		return templ.NopComponent
	}
	if pages := slices.Collect(slices.Chunk(sponsors, sponsorsAtOnce)); len(pages) > 1 {
		sponsors = pages[c.Now.UnixNano()/int64(sponsorsEvery)%int64(len(pages))]
	}
	return fundsStrip(raised, KeptFor(c), sponsors)
}

func sponsorNames(c *ui.Context) (sponsors []string) {
	for _, d := range c.Books.Lines.Donors() {
		if d.Sponsor {
			sponsors = append(sponsors, d.Name)
		}
	}
	return sponsors
}

// RaffleStage takes over the big screen while the host has the raffle up. The remote is empty on any screen but hers.
func RaffleStage(c *ui.Context) (stage, remote templ.Component, showing bool) {
	r := c.Books.Raffle
	if !r.Showing {
		return templ.NopComponent, templ.NopComponent, false
	}
	const shown = 6
	earlier := slices.DeleteFunc(slices.Clone(r.Draws[:max(len(r.Draws)-1, 0)]), func(d raffle.Draw) bool { return d.Unclaimed })
	stage, remote = raffleStage(r.Latest(), earlier[max(len(earlier)-shown, 0):]), templ.NopComponent
	if c.IsHost {
		remote = raffleRemote(r)
	}
	return stage, remote, true
}

// UnnamedPlaces lets a buyer, or the host, say who will have the places in her party. It is empty if there are none.
func UnnamedPlaces(c *ui.Context, buyer record.ID) templ.Component {
	var places []ui.Person
	for _, g := range c.Guests.Party(buyer)[1:] {
		if g.Unnamed() {
			places = append(places, c.Person(g.ID))
		}
	}
	if len(places) == 0 || c.Finished && !c.IsHost {
		return templ.NopComponent
	}
	return unnamedPlaces(places, c.As(buyer))
}
