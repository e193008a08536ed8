package event_test

import (
	"fmt"
	"testing"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/event/notice"
	"bunco/internal/event/potluck"
	"bunco/internal/refusal"
)

var annsRow = guests.Listed{Name: "Ann Lee", Email: "ann@example.org", Dish: "Soup", Phone: "555 0101", Note: "Owes for May", Paid: true}

// newListed has Ann Lee (p1), Tom Ray (p2) and Cy Fox (p3) invited, with no links.
func newListed(t tester) *party {
	p := newInvitation(t, 0)
	p.do(p.host, event.Import{People: []guests.Listed{annsRow, {Name: "Tom Ray"}, {Name: "Cy Fox"}}, Reply: guests.Invited})
	return p
}

// wait asks for a name that has a link, and returns the token that must wait and its claim.
func (p *party) wait(name string) (event.Joined, access.ClaimID) {
	p.t.Helper()
	r := p.do(event.Visitor, event.Join{Name: name, Namesake: event.ThatsMe})
	if r.Player != nil || r.Waiting == nil {
		p.t.Fatalf("%s was let in unasked: %+v", name, r)
	}
	p.wantWorks(false, r.Waiting.Token)
	_, claim := p.WaitingClaim(r.Waiting.Token)
	return *r.Waiting, claim.ID
}

// nod has the host let in the real guest.
func (p *party) nod(name string) event.Joined {
	p.t.Helper()
	guest, claim := p.wait(name)
	p.do(p.host, event.ConfirmClaim{Claim: claim})
	return guest
}

func (p *party) claimOf(who event.Joined) access.ClaimID { return p.ClaimOf(caller(who)).ID }

// entries is the list without what only serves an undo or a limit.
func (p *party) entries() string {
	var all []guests.Guest
	for _, g := range p.list() {
		g.ReplyOrder, g.LinkAsks, g.Changes = 0, 0, 0
		all = append(all, *g.Bare())
	}
	return string(p.encode(all))
}

func (p *party) wantEntries(want string) {
	p.t.Helper()
	if got := p.entries(); got != want {
		p.t.Fatalf("the list is\n%s\nwant\n%s", got, want)
	}
}

func (p *party) wantDishes(id record.ID, want string) {
	p.t.Helper()
	var dishes []string
	for _, d := range p.Guests.Get(id).Dishes {
		dishes = append(dishes, d.Name)
	}
	if got := fmt.Sprint(dishes); got != "["+want+"]" {
		p.t.Fatalf("%s brings %s, want %s", id, got, want)
	}
}

func bring(id record.ID, dish string) event.Bring {
	return event.Bring{Player: id, Dish: potluck.Dish{Name: dish}}
}

func withEmail(r event.Reply, address string) event.Reply {
	r.Email = address
	return r
}

func TestASecondBrowserIsLetIn(t *testing.T) {
	for name, letIn := range map[string]func(p *party, first event.Joined) event.Caller{
		"by the host":     func(p *party, _ event.Joined) event.Caller { return p.host },
		"by her own link": func(_ *party, first event.Joined) event.Caller { return caller(first) },
		"by her mail": func(p *party, _ event.Joined) event.Caller {
			p.wantLetters(notice.Claim, "p1")
			token := p.env.NewToken()
			p.do(event.Server, event.GrantMailLink{To: *p.Guests.Get("p1"), Token: token})
			return p.identify(token)
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := newListed(t)
			first, other := p.join("Ann Lee", event.ThatsMe), p.join("Mo", "")
			p.refused(event.Visitor, event.Join{Name: "ann lee"}, refusal.Namesake)
			second, claim := p.wait("ann lee")
			by := letIn(p, first)
			p.refused(caller(other), event.ConfirmClaim{Claim: claim}, refusal.NotYours)
			p.refused(caller(second), event.ConfirmClaim{Claim: claim}, refusal.NoToken)
			p.do(by, event.ConfirmClaim{Claim: claim})
			p.reload()
			p.wantWorks(true, first.Token, second.Token)
			p.wantList("Ann Lee Tom Ray:invited Cy Fox:invited Mo")
		})
	}
}

func TestAFalseClaimDestroysNothing(t *testing.T) {
	p := newListed(t)
	liar := caller(p.join("Ann Lee", event.ThatsMe))
	for _, harm := range []event.Command{
		event.Forget{Player: "p1"}, event.Subscribe{}, event.Subscribe{Email: "liar@example.org"},
		game.Rename{Player: "p1", Name: "Gone"}, again(guests.Yes, event.Joined{ID: "p1", Name: "Gone"}),
		event.Unbring{Player: "p1", Name: "Soup"}, event.NewLink{Player: "p1", Cancel: true},
		event.ConfirmClaim{Claim: p.ClaimOf(liar).ID}, event.RemovePlayer{Player: "p2"},
	} {
		p.refused(liar, harm, refusal.NotYours)
	}
	p.do(liar, withEmail(again(guests.No, event.Joined{ID: "p1", Name: "Ann Lee"}), "liar@example.org"))
	p.do(liar, event.RemovePlayer{Player: "p1"})
	if g := p.Guests.Get("p1"); g.Email != "ann@example.org" || !g.Listing.Equal(annsRow) || !g.Paid || p.AddressFor(liar, g) != "" {
		t.Errorf("Ann is now %+v, and the claim reads the address %q", g, p.AddressFor(liar, g))
	}
	p.wantDishes("p1", "Soup")
}

func TestAFalseClaimIsUndoneWhole(t *testing.T) {
	for name, harm := range map[string]func(p *party, liar event.Joined) []access.Token{
		"leaving": func(p *party, liar event.Joined) []access.Token {
			p.do(caller(liar), event.RemovePlayer{Player: liar.ID})
			return nil
		},
		"a dish and an address": func(p *party, liar event.Joined) []access.Token {
			p.do(caller(liar), bring(liar.ID, "Mud"))
			p.do(caller(liar), event.Subscribe{Email: "liar@example.org"})
			return nil
		},
		"declining for others": func(p *party, liar event.Joined) []access.Token {
			p.do(caller(liar), again(guests.No, liar, event.Joined{Name: "Ann Lee"}, event.Joined{Name: "Zed"}))
			p.do(caller(liar), again(guests.No, liar))
			return nil
		},
		"bringing others": func(p *party, liar event.Joined) []access.Token {
			p.do(caller(liar), again(guests.Yes, liar, event.Joined{Name: "Cy Fox"}, event.Joined{Name: "Zed"}))
			return nil
		},
		"another link": func(p *party, liar event.Joined) []access.Token {
			return tokensOf(p.do(caller(liar), event.NewLink{Player: liar.ID}))
		},
		"letting in an accomplice": func(p *party, liar event.Joined) []access.Token {
			second, claim := p.wait("Tom Ray")
			p.do(caller(liar), event.ConfirmClaim{Claim: claim})
			p.do(caller(second), bring(liar.ID, "Mud"))
			p.do(caller(second), again(guests.Maybe, second, event.Joined{Name: "Zed"}))
			p.do(caller(liar), again(guests.No, liar))
			return []access.Token{second.Token}
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := newListed(t)
			before := p.entries()
			liar := p.join("Tom Ray", event.ThatsMe)
			tokens := append(harm(p, liar), liar.Token)
			p.reload()
			p.do(p.host, event.UndoClaim{Claim: p.claimOf(liar)})
			p.wantEntries(before)
			p.wantWorks(false, tokens...)
			p.wantWorks(true, p.join("Tom Ray", event.ThatsMe).Token)
		})
	}
}

func TestUndoingAFalseReplyUndoesWhatItsPartysLinksDid(t *testing.T) {
	p := newListed(t)
	before := p.entries()
	reply := again(guests.Yes, event.Joined{Name: "Tom Ray"}, event.Joined{Name: "Cy Fox"}, event.Joined{Name: "Zed"})
	first := p.do(event.Visitor, event.FirstReply{Reply: reply, Namesake: event.ThatsMe})
	cy := first.Party[0]
	p.do(caller(cy), bring(cy.ID, "Mud"))
	p.do(caller(cy), withEmail(again(guests.No, cy), "liar@example.org"))
	p.do(p.host, event.UndoClaim{Claim: p.claimOf(*first.Player)})
	p.wantEntries(before)
	p.wantWorks(false, tokensOf(first)...)
}

func TestReplyingForListedPeopleIsAClaimOnEach(t *testing.T) {
	p := newListed(t)
	mo := p.join("Mo", "")
	before := p.entries()
	p.do(caller(mo), again(guests.Yes, mo, event.Joined{Name: "Ann Lee"}))
	p.do(caller(mo), again(guests.Yes, mo))
	p.wantList("Ann Lee:no Tom Ray:invited Cy Fox:invited Mo")
	claims := p.Guests.Get("p1").Claims
	if len(claims) != 1 || claims[0].By != mo.ID {
		t.Fatalf("the host sees the claims %+v", claims)
	}
	p.do(p.host, event.UndoClaim{Claim: claims[0].ID})
	p.wantEntries(before)
}

func TestWhatTheRealGuestDoesOutlastsAFalseClaim(t *testing.T) {
	p := newListed(t)
	liar := p.join("Tom Ray", event.ThatsMe)
	p.do(caller(liar), bring("p2", "Mud"))
	tom := p.nod("Tom Ray")
	p.do(caller(tom), withEmail(again(guests.Yes, tom, event.Joined{Name: "Zed"}), "tom@example.org"))
	p.do(caller(tom), bring("p2", "Pie"))
	p.refused(caller(liar), event.Unbring{Player: "p2", Index: 1, Name: "Pie"}, refusal.NotYours)
	p.do(caller(liar), again(guests.No, liar))
	if g := p.Guests.Get("p2"); p.AddressFor(caller(liar), g) != "" || p.AddressFor(caller(tom), g) != "tom@example.org" {
		t.Error("the address is not for the real guest alone")
	}
	p.do(p.host, event.UndoClaim{Claim: p.claimOf(liar)})
	p.wantList("Ann Lee:invited Tom Ray Cy Fox:invited Zed")
	p.wantDishes("p2", "Pie")
	p.wantWorks(true, tom.Token)
}

func TestTheAnswerThatWaitedReplacesAFalseOne(t *testing.T) {
	p := newListed(t)
	asTom := func(answer guests.Reply) event.Result {
		return p.do(event.Visitor, event.FirstReply{Reply: again(answer, event.Joined{Name: "Tom Ray"}), Namesake: event.ThatsMe})
	}
	liar := *asTom(guests.No).Player
	_, claim := p.WaitingClaim(asTom(guests.Maybe).Waiting.Token)
	p.do(p.host, event.ConfirmClaim{Claim: claim.ID})
	p.do(p.host, event.UndoClaim{Claim: p.claimOf(liar)})
	p.wantList("Ann Lee:invited Tom Ray:maybe Cy Fox:invited")
}

func TestAFalseClaimUsesUpNoneOfTheRealGuestsAllowances(t *testing.T) {
	p := newListed(t)
	liar := p.join("Ann Lee", event.ThatsMe)
	for range 500 {
		p.do(caller(liar), again(guests.No, liar))
	}
	p.refused(caller(liar), again(guests.No, liar), refusal.Full)
	mails := 0
	for range 5 {
		p.do(caller(liar), event.Subscribe{Email: annsRow.Email})
	}
	p.refused(caller(liar), event.Subscribe{Email: annsRow.Email}, refusal.NoMail)
	for range 20 {
		p.wait("Ann Lee")
		mails += len(p.last.Letters)
	}
	if g := p.Guests.Get("p1"); mails != 5 || len(g.Claims) != 6 || !g.LinkMailed() {
		t.Errorf("20 claims sent %d mails, and left %+v", mails, g.Claims)
	}
	ann := p.nod("Ann Lee")
	p.do(caller(ann), again(guests.Yes, ann))
	p.do(caller(ann), event.Subscribe{Email: annsRow.Email})
	p.wantLetters(notice.Confirm, "p1")
}

func TestAClaimLetsInOnlyAFewMore(t *testing.T) {
	p := newListed(t)
	liar := caller(p.join("Tom Ray", event.ThatsMe))
	for range 4 {
		_, claim := p.wait("Tom Ray")
		p.do(liar, event.ConfirmClaim{Claim: claim})
	}
	_, claim := p.wait("Tom Ray")
	p.refused(liar, event.ConfirmClaim{Claim: claim}, refusal.NotYours)
	p.do(p.host, event.ConfirmClaim{Claim: claim})
}

func TestNoLinkIsMailedToAnAddressInDoubt(t *testing.T) {
	for name, cancel := range map[string]bool{"a claim gave it": false, "a cancelled link gave it": true} {
		t.Run(name, func(t *testing.T) {
			p := newListed(t)
			liar := p.join("Tom Ray", event.ThatsMe)
			if cancel {
				liar.Token = p.do(p.host, event.NewLink{Player: "p2"}).Link.Token
			}
			p.do(caller(liar), withEmail(again(guests.Yes, liar), "liar@example.org"))
			p.do(p.host, event.NewLink{Player: "p2", Cancel: cancel})
			p.wait("Tom Ray")
			p.wantLetters(notice.Claim)
		})
	}
}

func TestWhoeverBroughtSomeoneLosesTheirLinkOnceTheyAreConfirmed(t *testing.T) {
	p := newInvitation(t, 0)
	shared := p.reply(guests.Yes, "Mo Olly")[1]
	olly := p.join("Olly", event.ThatsMe)
	p.do(caller(olly), withEmail(again(guests.Yes, olly), "olly@example.org"))
	if got := p.AddressFor(caller(shared), p.Guests.Get(olly.ID)); got != "" {
		t.Errorf("Mo reads %s", got)
	}
	p.do(p.host, event.ConfirmClaim{Claim: p.claimOf(olly)})
	p.wantWorks(false, shared.Token)
	p.wantWorks(true, olly.Token)
}

func TestSomeoneTakenForANamesakePutsItRight(t *testing.T) {
	p := newListed(t)
	mistaken := p.join("Ann Lee", event.IfUnclaimed)
	herself := *p.do(caller(mistaken), event.NotMe{}).Player
	p.wantList("Ann Lee:invited Tom Ray:invited Cy Fox:invited Ann Lee (2)")
	p.wantWorks(false, mistaken.Token)
	p.refused(caller(herself), event.NotMe{}, refusal.Stale)
}

func TestARepeatedClaimGivesTheSameTokens(t *testing.T) {
	couple := again(guests.Yes, event.Joined{Name: "Tom Ray"}, event.Joined{Name: "Cy Fox"}, event.Joined{Name: "Zed"})
	for name, c := range map[string]event.Command{
		"a claim":            event.Join{Name: "Tom Ray", Namesake: event.ThatsMe},
		"a claim that waits": event.Join{Name: "Ann Lee", Namesake: event.ThatsMe},
		"a party":            event.FirstReply{Reply: couple, Namesake: event.ThatsMe},
		"a reply that waits": event.FirstReply{Reply: replyOf(guests.No, "Ann"), Namesake: event.ThatsMe},
	} {
		t.Run(name, func(t *testing.T) {
			p := newListed(t)
			p.join("Ann Lee", event.ThatsMe)
			first := p.doWithKey(event.Visitor, key, c)
			p.reload()
			if got, want := string(p.encode(p.repeat(event.Visitor, first))), string(p.encode(first)); got != want || len(p.last.Grants) > 0 {
				t.Errorf("got %s, then %s with the grants %v", want, got, p.last.Grants)
			}
		})
	}
}
