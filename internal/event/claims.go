package event

import (
	"slices"
	"strconv"
	"strings"

	"bunco/internal/bunco/record"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/event/notice"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
)

// Anyone with the join code can say that a listed name is theirs. So until the host or the
// guest's own link confirms it, a claim can destroy nothing, and all that it does can be undone.

// maxWaitingClaims is for each guest. One more pushes out the oldest.
const maxWaitingClaims = 5

// maxStandingClaims is how many a guest can have before only the host or their own link can let in another.
const maxStandingClaims = 5

func init() {
	register(Spec{Who: hostOrPlayer, Doc: "Says that a claim is really that guest's, and lets in one that is waiting."}, ConfirmClaim.run)
}

// ConfirmClaim vouches for a claim.
type ConfirmClaim struct {
	Claim access.ClaimID `json:"claim"`
}

func (ConfirmClaim) Type() record.Type { return "confirm-claim" }

func claimant(id access.ClaimID) access.Identity {
	return access.Identity{Role: access.Claimant, Claim: id}
}

// claimedGuest returns the entry that a claim was made on, which its id begins with.
func claimedGuest(id access.ClaimID) record.ID {
	guest, _, _ := strings.Cut(string(id), ".")
	return record.ID(guest)
}

func (s *State) findClaim(id access.ClaimID) (*guests.Guest, *guests.Claim) {
	if g := s.Guests.Current(claimedGuest(id)); g != nil && g.FindClaim(id) != nil {
		return g, g.FindClaim(id)
	}
	return nil, nil
}

// ClaimOf returns the claim that a caller's link rests on, or nil if it is confirmed or needs none.
func (s *State) ClaimOf(by Caller) *guests.Claim {
	if by.Role != access.Player {
		return nil
	}
	if _, claim := s.findClaim(s.grants.Holder(by.tokenHash()).Claim); claim != nil && claim.State == guests.ClaimStanding {
		return claim
	}
	return nil
}

// WaitingClaim returns the claim that one of some tokens is waiting on, and whose name it is for.
func (s *State) WaitingClaim(tokens ...access.Token) (*guests.Guest, *guests.Claim) {
	for _, token := range tokens {
		if g, claim := s.findClaim(s.grants.Holder(token.Hash()).Claim); claim != nil && claim.State == guests.ClaimWaiting {
			return g, claim
		}
	}
	return nil, nil
}

// AddressFor returns a guest's address if the caller may see it: the host may, and whoever gave it.
func (s *State) AddressFor(by Caller, g *guests.Guest) guests.Email {
	var under access.ClaimID
	if claim := s.ClaimOf(by); claim != nil {
		under = claim.ID
	}
	if by.Role == access.Host || by.Identity == access.AsPlayer(g.ID) && !g.FromHost && g.Claim == under {
		return g.Email
	}
	return ""
}

// addClaim returns the guest with one more claim, and that claim's id.
func (t *Tx) addClaim(g guests.Guest, claim guests.Claim) (guests.Guest, access.ClaimID) {
	g.ClaimsMade++
	claim.ID, claim.At = access.ClaimID(string(g.ID)+"."+strconv.Itoa(g.ClaimsMade)), t.env.Now
	g.Claims = append(slices.Clone(g.Claims), claim)
	return g, claim.ID
}

// claim gives a visitor a name that has no link. What the command then changes is under that claim.
func (t *Tx) claim(id record.ID, typed string) {
	g, claim := t.addClaim(*t.Guests.Get(id), guests.Claim{Name: names.OneLine(typed), State: guests.ClaimStanding})
	t.putGuest(g)
	t.senderClaim = claim
	t.result.Player = &Joined{g.ID, g.Name, t.guestToken()}
	t.grant(t.result.Player.Token, claimant(claim))
}

// withClaimBy notes that the sender replies for a listed guest, so that the host can see that and undo it.
func (t *Tx) withClaimBy(g guests.Guest) guests.Guest {
	if g.ClaimBy(t.sender) == nil {
		g, _ = t.addClaim(g, guests.Claim{Name: g.Name, By: t.sender, Via: t.senderClaim, State: guests.ClaimStanding})
	}
	return g
}

// askToClaim gives a visitor a token that works once the host or the guest's own link lets it in.
// Their link is also mailed to the guest, if we have an address that no claim has given.
func (t *Tx) askToClaim(g guests.Guest, claim guests.Claim) {
	var waiting []access.ClaimID
	for _, earlier := range g.Claims {
		if earlier.State == guests.ClaimWaiting {
			waiting = append(waiting, earlier.ID)
		}
	}
	if len(waiting) >= maxWaitingClaims {
		claim.Mailed = g.FindClaim(waiting[0]).Mailed // or a burst of claims could stop that mail
		g = t.withoutClaim(g, waiting[0])
	}
	mails := t.env.Mails && g.Email != "" && g.Claim == "" && g.LinkAsks < maxAsks
	claim.State, claim.Mailed = guests.ClaimWaiting, claim.Mailed || mails
	g, id := t.addClaim(g, claim)
	if mails {
		g.LinkAsks++
		t.post(g.ID, notice.Notice{Kind: notice.Claim, About: string(id), Due: t.env.Now})
	}
	t.putGuest(g)
	t.wakeTableOf(g.ID)
	t.result.Waiting = &Joined{g.ID, g.Name, t.guestToken()}
	t.grant(t.result.Waiting.Token, claimant(id))
}

func (t *Tx) withoutClaim(g guests.Guest, id access.ClaimID) guests.Guest {
	t.revoke(claimant(id))
	t.wakeTableOf(g.ID)
	g.Claims = slices.DeleteFunc(slices.Clone(g.Claims), func(c guests.Claim) bool { return c.ID == id })
	return g
}

// editClaim saves a change to one claim.
func (t *Tx) editClaim(id access.ClaimID, edit func(*guests.Claim)) {
	holder, _ := t.findClaim(id)
	g := *holder
	g.Claims = slices.Clone(g.Claims)
	edit(g.FindClaim(id))
	t.putGuest(g)
}

func errUnconfirmed(what string) error {
	return refusal.NotYours.Say("Please ask the host to %s, or to confirm that it’s you.", what)
}

// checkRename keeps a claim from hiding a name from its real owner.
func (t *Tx) checkRename(g guests.Guest, name string) error {
	if t.senderClaim != "" && name != g.Name && !g.Unnamed() && !g.AddedUnder(t.senderClaim) {
		return errUnconfirmed("change that name")
	}
	return nil
}

// ownsAddress reports whether the sender may replace or erase a guest's address.
func (t *Tx) ownsAddress(g guests.Guest) bool {
	return t.senderClaim == "" || g.Email == "" || g.Claim == t.senderClaim
}

func errNoClaim() error { return refusal.Stale.Say("That has been dealt with already.") }

func (c ConfirmClaim) run(t *Tx) error {
	if _, err := t.ownGuest(claimedGuest(c.Claim)); refusal.NotYours.Is(err) {
		return err
	}
	holder, claim := t.findClaim(c.Claim)
	if claim == nil {
		return errNoClaim()
	}
	g, asked := *holder, *claim
	waited := asked.State == guests.ClaimWaiting
	// Someone can let in another of their devices, but only as far as they are believed themselves.
	switch standing := slices.DeleteFunc(slices.Clone(g.Claims), func(c guests.Claim) bool { return c.State != guests.ClaimStanding }); {
	case t.senderClaim == "":
		t.vouchFor(g, asked)
	case !waited || len(standing) >= maxStandingClaims:
		return errUnconfirmed("do that")
	default:
		t.editClaim(asked.ID, func(claim *guests.Claim) { claim.State, claim.Via = guests.ClaimStanding, t.senderClaim })
	}
	if waited && asked.Answer != nil {
		t.answerLate(g.ID, *asked.Answer)
	}
	t.wakeTableOf(g.ID)
	t.settle()
	return nil
}

// vouchFor makes a claim's link as good as any.
func (t *Tx) vouchFor(g guests.Guest, claim guests.Claim) {
	if claim.By == "" {
		// Whoever brought them holds a token, which would show any address that they give.
		if ownAddress := g.Email != "" && !g.FromHost && g.Claim == ""; g.Brought && g.Unlinked && !ownAddress && g.LinkAsks == 0 {
			t.revoke(access.AsPlayer(g.ID))
		}
		g.Unlinked = false
	}
	if g.Claim == claim.ID {
		g.Claim = ""
	} else if claim.Email != "" && !claim.Email.Is(g.Email) {
		g.Contact = guests.Contact{Email: claim.Email}
	}
	g.Asks += claim.Asks
	t.putGuest(g)
	t.editClaim(claim.ID, func(claim *guests.Claim) { claim.State, claim.Email, claim.Asks = guests.ClaimConfirmed, "", 0 })
}

// answerLate gives the answer that a claim waited with, unless someone who is believed has given one.
func (t *Tx) answerLate(id record.ID, answer guests.Reply) {
	party := t.Guests.Party(id)
	leader := *party[0]
	if leader.Reply != guests.Invited && len(leader.Layers) == 0 || leader.Present || t.Game.Player(id) != nil {
		return
	}
	if leader.Reply != answer {
		leader.Reply, leader.ReplyOrder, leader.BroughtBy, leader.Waiting = answer, t.nextInLine(), "", false
		t.regroup(party[1:]) // the answer is for one person
	}
	t.putAnswer(leader)
}
