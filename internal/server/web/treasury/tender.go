package treasury

import (
	"cmp"
	"net/url"
	"strings"

	"bunco/internal/bunco/rules"
	"bunco/internal/event/access"
	"bunco/internal/event/ledger"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/ui"
)

// A till is what a form needs to take money.
type till struct {
	*ui.Basics
	prices  ledger.Prices
	charges bool
	once    string // makes a form safe to send twice. It changes with every new place and every new line
}

func newTill(c *ui.Context) till {
	return till{Basics: c.Basics, prices: c.Prices(), charges: c.Charges(), once: ui.Number(c.Signups) + "." + ui.Number(c.Books.Last)}
}

// sender is who this device's forms are from.
func (t till) sender() access.Identity {
	if t.IsHost {
		return ui.AsHost
	}
	return access.Identity{Role: access.Door}
}

func (t till) currency() string { return strings.TrimSpace(t.Rules.Currency) }

// An offer is a ticket to choose, and what it comes to.
type offer struct{ ticket, name, cost string }

// offers returns the tickets that fit some number of places or, with 0, each ticket as it is sold.
func (t till) offers(places int) (offers []offer) {
	for _, p := range t.prices {
		amount, whole := p.For(cmp.Or(places, p.Admits()))
		o := offer{p.Name, cmp.Or(p.Name, "Usual price"), t.Rules.Money(amount)}
		if amount == 0 {
			o.cost = "Free"
		}
		if places == 0 && p.Admits() > 1 {
			o.cost += " for " + rules.Count(p.Admits(), "person")
		}
		if whole {
			offers = append(offers, o)
		}
	}
	return offers
}

// due is what to ask of some people, in words that follow "Take".
func (t till) due(places int) string {
	if offers := t.offers(places); len(offers) == 1 && offers[0].cost != "Free" {
		return offers[0].cost
	}
	return "payment"
}

// sell goes on to the buyer, since she may not be among those that the page was showing.
func sell(r *handle.Request, f handle.Form) (string, error) {
	c, err := f.Command()
	if err != nil {
		return "", err
	}
	if !f.Has("player") && !f.Has("namesake") {
		f.Del("once") // the name is refused a second time, which tells a second helper not to take the money
	}
	result, err := r.Do(f, c)
	switch {
	case err != nil || f.Get("player") != "":
		return "", err
	case f.Has("here"):
		return ui.Path(r.Event.ID, "door") + "?" + url.Values{"find": {f.Get("name")}}.Encode(), nil
	}
	return ui.Path(r.Event.ID, "people", string(result.Added[0]), "money"), nil
}

func sellPage(c *ui.Context) ui.Page {
	return ui.Page{Title: "Sell tickets", Tab: ui.HostTab, Body: newTill(c).sellPage()}
}
