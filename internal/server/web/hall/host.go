package hall

import (
	"slices"

	"github.com/a-h/templ"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/guests"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// A step is one part of giving a party. The Host page shows them as a trail.
type step string

const (
	stepInvite     step = "Invite"
	stepGetReady   step = "Get ready"
	stepDoor       step = "The door"
	stepPlay       step = "Play"
	stepPrizes     step = "Prizes"
	stepAfterwards step = "Afterwards"
)

// A moment is what the Host page is about now. With its folds closed, the page has at most
// ten links, buttons and fields apart from rows of people, and TestTheHostPage holds it to that.
type moment struct {
	step          step
	heading, line string
	target        dice.Face
	large         templ.Component   // the one large button
	beside        []templ.Component // in the same card
	below         []templ.Component
	repairs       []templ.Component // folded away under "Put something right"
}

type hostView struct {
	*ui.Basics
	moment
	trail    []step
	alerts   []templ.Component
	unmailed string // whom e-mail could not be sent to
	unposted string // why news is not reaching Discord
	menu     []menuGroup
	expiry   templ.Component
}

// hostPage follows the party, and offers the one next thing to do.
func hostPage(c *ui.Context) ui.Page {
	v := &hostView{
		Basics: c.Basics, trail: trail(c), menu: hostMenu(c), unmailed: shared.NamesOrCount(c, shared.Unmailed(c)),
		alerts: []templ.Component{mixupCards(c), handedInCard(c)}, unposted: c.Discord.Trouble.Words(),
	}
	if v.expiry = ui.EventExpiry(c.Live.Expiry()); c.Club.ID != "" {
		v.expiry = ui.ClubExpiry(c.Live.Expiry())
	}
	switch {
	case !c.Started:
		v.moment = beforePlay(c)
	case c.Finished:
		v.moment = afterPlay(c)
	default:
		v.moment = inPlay(c)
	}
	v.offerAwards(c)
	if !c.Finished {
		v.alerts = append(v.alerts, shared.WaitingClaims(c, c.Guests.All...), shared.WaitingCard(c), unlinkedNote(c.Basics, unlinked(c)))
	}
	p := ui.Page{Title: "Host", Tab: ui.HostTab, Frame: ui.Wide, Script: "unsaved.js", Body: v.html(), Changed: c.Live.AnyChanged(), Awake: c.AtTables()}
	if !c.Started {
		p.Say = v.line
	}
	return p
}

func trail(c *ui.Context) []step {
	if c.Dice.ByRoll() {
		return []step{stepInvite, stepPlay, stepPrizes}
	}
	return []step{stepInvite, stepGetReady, stepDoor, stepPlay, stepPrizes}
}

// passed reports whether a step of the trail is behind the host.
func (v *hostView) passed(s step) bool {
	return v.step == stepAfterwards || slices.Index(v.trail, s) < slices.Index(v.trail, v.step)
}

// unlinked returns the first few who cannot roll, because the host added them and they have no link.
func unlinked(c *ui.Context) []ui.Person {
	var ids []record.ID
	for _, g := range c.Guests.All {
		if c.Dice == rules.Rolled && !g.HasLink() && g.Reply == guests.Yes && len(ids) < 4 {
			ids = append(ids, g.ID)
		}
	}
	return c.People(ids...)
}
