package event_test

import (
	"strings"
	"testing"

	"bunco/internal/event"
	"bunco/internal/event/guests"
	"bunco/internal/refusal"
)

// newDoubled has Ann Lee on the list, and again as Nancy, who has paid too and brings Zed and a pie.
func newDoubled(t tester) (p *party, ann, nancy event.Joined) {
	p = newListed(t)
	ann = p.join("Ann Lee", event.ThatsMe)
	reply := withEmail(replyOf(guests.Yes, "Nancy Zed"), "nancy@example.org")
	nancy = *p.do(event.Visitor, event.FirstReply{Reply: reply, Namesake: event.SomeoneElse}).Player
	p.do(caller(nancy), bring(nancy.ID, "Pie"))
	p.do(p.host, event.MarkPaid{Player: nancy.ID, On: true})
	return p, ann, nancy
}

func TestAMergeLosesNothingAndCanBeUndone(t *testing.T) {
	for name, listedStays := range map[string]bool{"into the listed entry": true, "into the other": false} {
		t.Run(name, func(t *testing.T) {
			p, ann, nancy := newDoubled(t)
			c := event.Merge{Player: nancy.ID, With: ann.ID}
			if listedStays {
				c.Player, c.With = c.With, c.Player
			}
			before := p.entries()
			p.do(p.host, c)
			p.reload()
			one := p.Guests.Get(c.Player)
			kept := string(p.encode(one.Bare()))
			for _, want := range []string{"Ann Lee", "Nancy", "ann@example.org", "nancy@example.org", "Soup", "Pie", annsRow.Phone, annsRow.Note} {
				if !strings.Contains(kept, want) {
					t.Errorf("%s is lost from %s", want, kept)
				}
			}
			if len(p.Guests.All) != 4 || p.Guests.Count().Paid != 2 || len(p.Guests.Party(one.ID)) != 2 {
				t.Errorf("a payment or a party is lost from %s", p.entries())
			}
			if p.identify(ann.Token).Player != one.ID || p.identify(nancy.Token).Player != one.ID {
				t.Error("a link is not the merged entry's")
			}
			p.do(p.host, event.Unmerge{Player: c.With})
			p.reload()
			p.wantEntries(before)
			if p.identify(ann.Token).Player != ann.ID || p.identify(nancy.Token).Player != nancy.ID {
				t.Error("a link has not gone back to its entry")
			}
			p.refused(p.host, event.Unmerge{Player: c.With}, refusal.Stale)
		})
	}
}

func TestAMergeOutlastsTheListAndAForgottenAddress(t *testing.T) {
	p, ann, nancy := newDoubled(t)
	p.do(p.host, event.Merge{Player: nancy.ID, With: ann.ID})
	before := p.entries()
	p.do(p.host, event.Import{People: []guests.Listed{annsRow}})
	p.wantEntries(before)
	p.do(caller(nancy), event.Forget{Player: nancy.ID})
	if g := p.Guests.Get(nancy.ID); g.Also != "Ann Lee" || strings.Contains(string(p.encode(g)), "@") {
		t.Errorf("what is left is %s", p.encode(g))
	}
}

func TestMailToAMergedEntryCanStillBeStopped(t *testing.T) {
	p, ann, nancy := newDoubled(t)
	p.subscribe(nancy, "nancy@example.org")
	proof := p.MailProof(p.Guests.Get(nancy.ID))
	p.do(p.host, event.Merge{Player: ann.ID, With: nancy.ID})
	p.do(event.Visitor, event.SetMail{Player: nancy.ID, Proof: proof})
	if got := p.Guests.Get(ann.ID).Mail; got != "" {
		t.Errorf("the mail is still %s", got)
	}
}

func TestRemovingAMergedEntryCancelsBothLinks(t *testing.T) {
	p, ann, nancy := newDoubled(t)
	p.do(p.host, event.Merge{Player: ann.ID, With: nancy.ID})
	p.do(p.host, event.RemovePlayer{Player: ann.ID})
	p.wantWorks(false, ann.Token, nancy.Token)
}

func TestAMergeThatCannotBeMadeIsRefused(t *testing.T) {
	p := newInvitation(t, 0)
	a, b := p.reply(guests.Yes, "A1 A2 A3 A4 A5 A6 A7")[0], p.reply(guests.Yes, "B1 B2 B3 B4 B5 B6 B7")[0]
	p.refused(p.host, event.Merge{Player: a.ID, With: b.ID}, refusal.Full)
	p.refused(p.host, event.Merge{Player: a.ID, With: a.ID}, refusal.Malformed)
	p.refused(p.host, event.Merge{Player: a.ID, With: "p99"}, refusal.NoSuchPlayer)
	p = newParty(t, "")
	p.start()
	p.refused(p.host, event.Merge{Player: "p1", With: "p2"}, refusal.Started)
}

func TestAnUndoLeavesSomeoneWhoIsPlayingAsComing(t *testing.T) {
	p := newOneRound(t, "Bea Cy Di")
	p.do(p.host, event.Import{People: []guests.Listed{{Name: "Flo"}}, Reply: guests.Invited})
	p.do(p.host, event.Import{People: []guests.Listed{{Name: "Flo", Reply: guests.SaidYes}}})
	p.start()
	p.do(p.host, event.UndoImport{})
	p.wantList("Bea Cy Di Flo")
}
