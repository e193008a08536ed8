package shared

import (
	"slices"
	"time"

	"github.com/a-h/templ"

	"bunco/internal/bunco/rules"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/server/web/ui"
	"bunco/internal/text/names"
)

// A Claim is someone with only the join code saying that a listed name is theirs.
type Claim struct {
	Guest  ui.Person
	id     access.ClaimID
	at     time.Time
	state  guests.ClaimState
	story  string
	taken  bool // someone else has the name's link
	urgent bool
}

// Claims returns the claims on some guests' names: the urgent first, and then the newest.
func Claims(c *ui.Context, of ...*guests.Guest) []Claim { return claimsWhere(c, of, nil) }

// WaitingClaims asks about the latest few claims that cannot go on until they are let in.
func WaitingClaims(c *ui.Context, of ...*guests.Guest) templ.Component {
	return latest(c, claimsWhere(c, of, func(_ *guests.Guest, claim guests.Claim) bool { return claim.State == guests.ClaimWaiting }))
}

// UrgentClaims asks the host about the latest few claims that wait, or that have cost someone their place.
func UrgentClaims(c *ui.Context) templ.Component {
	return latest(c, claimsWhere(c, c.Guests.All, isUrgent))
}

func latest(c *ui.Context, claims []Claim) templ.Component {
	return ClaimCards(c.Basics, claims[:min(len(claims), 3)])
}

func claimsWhere(c *ui.Context, of []*guests.Guest, wanted func(*guests.Guest, guests.Claim) bool) []Claim {
	var urgent, others []Claim
	for _, g := range of {
		for _, made := range g.Claims {
			if wanted != nil && !wanted(g, made) {
				continue
			}
			claim := Claim{c.Person(g.ID), made.ID, made.At, made.State, claimStory(c, g, made), g.HasLink(), isUrgent(g, made)}
			if claim.urgent {
				urgent = append(urgent, claim)
			} else {
				others = append(others, claim)
			}
		}
	}
	newestFirst := func(a, b Claim) int { return b.at.Compare(a.at) }
	slices.SortStableFunc(urgent, newestFirst)
	slices.SortStableFunc(others, newestFirst)
	return append(urgent, others...)
}

func isUrgent(g *guests.Guest, claim guests.Claim) bool {
	return claim.State == guests.ClaimWaiting || cancels(g, claim)
}

// cancels reports whether an unconfirmed claim has taken back someone's yes.
func cancels(g *guests.Guest, claim guests.Claim) bool {
	if claim.State != guests.ClaimStanding || g.Reply == guests.Yes {
		return false
	}
	before, _ := g.WithoutClaimAnswer(claim.ID)
	return before.Reply == guests.Yes
}

func claimStory(c *ui.Context, g *guests.Guest, claim guests.Claim) string {
	story := "Someone typed “" + names.InSentence(claim.Name) + "”"
	if by := c.Guests.Current(claim.By); by != nil {
		story = c.Name(by.ID) + " replied for them"
	}
	story += " " + ago(c.Now.Sub(claim.At))
	if claim.Email != "" && c.IsHost && !claim.Email.Is(g.Email) {
		story += ", and gave the address " + string(claim.Email)
	}
	switch {
	case claim.State == guests.ClaimWaiting:
		return story + "."
	case cancels(g, claim):
		return story + ". You had them down as coming. Now: " + replyOf(c, g) + "."
	}
	return story + ". Now: " + Whereabouts(c, g.ID) + "."
}

func ago(d time.Duration) string {
	switch {
	case d < 2*time.Minute:
		return "just now"
	case d < 2*time.Hour:
		return rules.Count(int(d.Minutes()), "minute") + " ago"
	case d < 48*time.Hour:
		return rules.Count(int(d.Hours()), "hour") + " ago"
	}
	return rules.Count(int(d.Hours()/24), "day") + " ago"
}
