package club_test

import (
	"strings"
	"testing"
	"time"

	"bunco/internal/club"
	"bunco/internal/event"
	"bunco/internal/event/guests"
	"bunco/internal/event/pot"
	"bunco/internal/refusal"
)

func (f *fixture) message(night club.NightID, topic club.Topic) string {
	m, _ := f.MessageOn(night, topic)
	return m.Text
}

func TestEachMessageIsWholeWithoutALink(t *testing.T) {
	f := newClub(t)
	f.do(event.SetPot{Plan: pot.Plan{BuyIn: 500 * cent}})
	f.do(club.SetPerson{Person: f.id("Ann"), Place: new("12 Elm Street")})
	const particulars = "When: Thursday 14 January 2027, 7:00 pm\nHost: Ann\nWhere: 12 Elm Street\nBring: $5\n\n"
	f.want("the invitation", f.message(jan, club.Invitation), "Dice Divas: our next night!\n"+particulars+"Please say if you can come. If you can’t, say if you have a sub.")
	f.want("with no gap", f.message(jan, club.NeedSubs), "")

	f.reply(jan, guests.No, "Bea", "Cy")
	f.want("subs", f.message(jan, club.NeedSubs), "We need 2 subs for Dice Divas.\n"+particulars+"Can you play, or do you know someone who can? Please let us know.")

	f.reply(jan, guests.Yes, "Ann")
	f.do(club.NameSub{Night: jan, Person: f.id("Bea"), Name: "Sue"})
	f.want("the reminder", f.message(jan, club.Reminder), "Don’t forget Dice Divas!\n"+particulars+"Coming: Ann and Sue (for Bea)\nStill to hear from: Di\nWe still need 1 sub.")

	f.do(club.Skip{Night: jan, On: true})
	f.want("skipped", f.message(jan, club.Invitation), "Dice Divas is not meeting on Thursday 14 January.\nNext time: Thursday 11 February 2027, 7:00 pm, hosted by Bea.")
}

func TestResultsOfATypedNightNameItsWinners(t *testing.T) {
	f := newClub(t)
	bea := f.score("Bea", 3, 0)
	bea.Bear, bea.Won = true, 250*cent
	f.want("results", f.message(f.typeIn("2026-12-10", f.score("Ann", 9, 0), bea, f.score("Cy", 0, 0)), club.Results),
		"Dice Divas, 10 December 2026: the winners\nAnn – most wins (9)\nBea – the Bear, $2.50\n\n"+
			"Most wins this season: Ann (9), Bea (3)\nNext time: Thursday 14 January 2027, 7:00 pm, hosted by Ann.")
}

func TestNamesInMessagesStayText(t *testing.T) {
	f := clubOf(t, secondThursday, "<b>%s & co</b>\nWhen: never", "שרה")
	text := f.message(jan, club.Reminder)
	if !strings.Contains(text, "Host: <b>%s & co</b> When: never\n") || !strings.Contains(text, "\u2068שרה\u2069") {
		t.Errorf("got %q", text)
	}
}

func (f *fixture) subscribe(people ...string) {
	f.Helper()
	for _, name := range people {
		f.doAs(f.as(name), club.Subscribe{Email: name + "@example.com"})
		f.doAs(club.Server, club.SetMail{Person: f.id(name), Proof: f.MailProof(f.Person(f.id(name))), On: true})
	}
}

// sendAll empties the outbox, and says whom it was for.
func (f *fixture) sendAll() string {
	f.Helper()
	readers := words(f.Outbox, func(l club.Letter) string { return f.Label(l.Person) })
	for _, l := range f.Outbox {
		f.doAs(club.Server, club.MoveLetter{Letter: l})
	}
	return readers
}

func TestMailGoesOnceToThoseWhoConfirmedAndAreConcerned(t *testing.T) {
	f := newClub(t)
	f.addSubs("Sue", "Tess")
	f.subscribe("Ann", "Bea", "Cy", "Sue", "Tess")
	f.doAs(f.as("Di"), club.Subscribe{Email: "di@example.com"})
	f.want("confirmations", f.sendAll(), "Ann Bea Cy Sue Tess Di")
	f.reply(jan, guests.No, "Bea", "Cy")
	f.reply(jan, guests.Yes, "Sue")
	for topic, want := range map[club.Topic]string{club.Invitation: "Ann Bea Cy Sue", club.Reminder: "Ann Sue", club.NeedSubs: "Tess"} {
		f.do(club.Send{Night: jan, Topic: topic})
		f.want(string(topic), f.sendAll(), want)
		f.do(club.Send{Night: jan, Topic: topic})
		f.want(string(topic)+" again", f.sendAll(), "")
	}
	f.refused(refusal.Stale, club.Send{Night: jan, Topic: club.Results})
}

func TestAProofIsForOneAddress(t *testing.T) {
	f := newClub(t)
	f.subscribe("Ann")
	ann := f.id("Ann")
	proof := f.MailProof(f.Person(ann))
	f.refusedAs(club.Server, refusal.NotFound, club.SetMail{Person: f.id("Bea"), Proof: proof, On: true})
	f.do(club.SetPerson{Person: ann, Email: new("other@example.com")})
	f.want("her mail", f.Person(ann).Mail, "")
	f.refusedAs(club.Server, refusal.NotFound, club.SetMail{Person: ann, Proof: proof, On: true})
}

func TestAskingForMailIsLimited(t *testing.T) {
	f, ask := newClub(t), club.Subscribe{Email: "ann@example.com"}
	for range 5 {
		f.doAs(f.as("Ann"), ask)
	}
	f.refusedAs(f.as("Ann"), refusal.NoMail, ask)
	f.mails = false
	f.refusedAs(f.as("Bea"), refusal.NoMail, ask)
}

func TestOnlyOneServerCanClaimALetter(t *testing.T) {
	f := newClub(t)
	f.subscribe("Ann")
	letter, _ := f.NextLetter()
	claim := club.MoveLetter{Letter: letter, To: f.now.Add(time.Minute)}
	f.doAs(club.Server, claim)
	f.refusedAs(club.Server, refusal.Stale, claim)
}
