package e2e

import (
	"slices"
	"strings"
	"testing"
)

const clubList = "Name,E-mail,Phone,Notes,Paid\r\n" +
	"Ann Lee,ann@example.org,555-0101,Needs a ride,yes\r\n" +
	"Jeen Smith,jean@example.org,,,\r\n" +
	"Sue Ray,sue@example.org,,,\r\n"

// invited is an event with an invitation, to which the club's list is invited.
type invited struct {
	*event
	host       *phone
	invitation string
}

func inviteTheClub(t *testing.T) *invited {
	t.Helper()
	needAxe(t)
	s := newPublicSite(t)
	l := &invited{event: s.tallied(nil, fields{})}
	l.host = s.phone("the host").open(l.hostLink()).open(l.page("invitation"))
	l.host.writeInvitation("The hall", "", "")
	l.invitation = l.host.value("The invitation’s link")
	l.read(clubList)
	l.host.tap("They’re invited")
	l.host.tap("Add 3 people")
	l.host.see("3 yet to reply")
	return l
}

func (l *invited) read(file string) {
	l.host.t.Helper()
	l.host.open(l.page("import")).attach("Or choose a spreadsheet", "club.csv", file)
	l.host.tap("See how it reads")
	l.host.see("Nothing is saved yet")
}

func (l *invited) visitor(owner string) *phone { return l.site.phone(owner).open(l.invitation) }

// want checks the whole list, with each person as "name reply address".
func (l *invited) want(people ...string) {
	t := l.site.t
	t.Helper()
	type guest struct {
		Name, Reply, Email string
	}
	var got []string
	if !eventually(func() bool {
		got = nil
		for _, g := range decode[struct{ Guests []guest }](t, l.get("/guests")).Guests {
			got = append(got, strings.TrimSpace(g.Name+" "+g.Reply+" "+g.Email))
		}
		return slices.Equal(got, people)
	}) {
		t.Fatalf("the list is %q, want %q", got, people)
	}
}

func TestACorrectedListUpdatesPeople(t *testing.T) {
	t.Parallel()
	l := inviteTheClub(t)
	host := l.host
	jean := l.visitor("Jean").sayYes("jeen smith", "")
	jean.see("You’re in, Jeen Smith")

	l.read(strings.NewReplacer("Jeen", "Jean", "sue@", "susan@").Replace(clubList) + "JosÃ© Luna,,,,\r\nBo Diaz Cy Oh,,,,\r\nDi Gold,,,,\r\n")
	host.see("Was Jeen Smith", "E-mail was sue@example.org", "2 in doubt · 1 new · 2 updated · 1 unchanged", "Before you can save")
	host.inspect("import-doubts")
	host.fill("Name", "José Luna")
	host.tap("Keep this row")
	host.see("1 in doubt")
	host.tap("Split in two")
	host.see("4 new")
	host.tap("Edit: Di Gold")
	host.tap("Leave out: Di Gold")
	host.see("3 new")
	host.inspect("import-split")
	host.tap("Add 3 people and update 2")
	host.see("The last list added 3 people and updated 2")
	l.want("Ann Lee invited ann@example.org", "Jean Smith yes jean@example.org", "Sue Ray invited susan@example.org",
		"José Luna invited", "Bo Diaz invited", "Cy Oh invited")
	jean.see("You’re in, Jean Smith")

	host.inspect("import-saved")
	host.tap("Undo that list")
	l.want("Ann Lee invited ann@example.org", "Jeen Smith yes jean@example.org", "Sue Ray invited sue@example.org")
}

func TestTheHostSaysWhichColumnIsWhat(t *testing.T) {
	t.Parallel()
	l := inviteTheClub(t)
	l.read("Name,Driver\r\nBea Fox,Di Gold\r\nCy Oh,Ed Hale\r\n")
	l.host.tap("Which column is what")
	l.host.choose("Name", "Note")
	l.host.choose("Driver", "Name")
	l.host.inspect("import-columns")
	l.host.tap("Read it again this way")
	l.host.seeIn(".preview th > bdi", "Di Gold", "Ed Hale")
}

func TestAGuestComesBackInASecondBrowser(t *testing.T) {
	t.Parallel()
	l := inviteTheClub(t)
	mailApp := l.visitor("Ann’s mail app").sayYes("Ann Lee", "")
	mailApp.see("You’re in, Ann Lee")
	mailApp.inspect("replied-as-listed")

	browser := l.visitor("Ann’s browser").sayYes("Ann", "")
	browser.see("Is that you?", "Ann Lee")
	browser.inspect("is-that-you")
	browser.tap("Yes, that’s me")
	browser.see("One more step")
	browser.inspect("claim-waiting")
	l.host.open(l.page("host")).see("Is Ann Lee on another phone?")
	l.host.inspect("claim-for-the-host")
	mailApp.tap("Yes, let it in")
	browser.see("You’re in, Ann Lee")
	l.host.seeNo("on another phone?")

	namesake := l.visitor("the other Ann").sayYes("Ann Lee", "")
	namesake.tap("No, I’m someone else")
	namesake.see("You’re in, Ann Lee (2)")
	l.want("Ann Lee yes ann@example.org", "Jeen Smith invited jean@example.org", "Sue Ray invited sue@example.org", "Ann Lee yes")
}

func TestABuyInIsSharedOutWithOnePress(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	e := s.create(fields{"title": "Club night", "preset": "classic", "dice": "cards", "players": []string{"Ann", "Bea", "Cy", "Di"}})
	host := s.phone("Host").open(e.hostLink()).open(e.page("money"))
	host.fill("Buy-in", "5")
	host.tap("Save")
	host.see("No prize has an amount yet", "40%, or $8")
	host.inspect("split")
	host.tap("Use these shares")
	host.see("So far that comes to")
}

func TestASpouseIsCountedOnce(t *testing.T) {
	t.Parallel()
	l := inviteTheClub(t)
	l.visitor("Sue").sayYes("Sue Ray", "Tom Ray").see("With Tom Ray")
	tom := l.visitor("Tom").sayYes("Thomas Ray", "")
	tom.tap("Yes, that’s me")
	tom.see("You’re in, Tom Ray")

	l.visitor("Bill").sayYes("Bill Lee", "").see("You’re in, Bill Lee!")
	ann := l.visitor("Ann").sayYes("Ann Lee", "William Lee")
	ann.see("Is that the same person?", "Bill Lee")
	ann.tap("No, someone else")
	ann.see("With William Lee")

	host := l.host.open(l.page("people"))
	host.tap("Bill Lee")
	host.tap("The same person as William Lee?")
	host.inspect("merge")
	host.tap("Same person: William Lee")
	host.see("William Lee was on the list too")
	host.inspect("merged")
	listed := []string{"Ann Lee yes ann@example.org", "Jeen Smith invited jean@example.org", "Sue Ray yes sue@example.org", "Tom Ray yes", "Bill Lee yes"}
	l.want(listed...)
	ann.see("With Bill Lee")
	host.tap("Undo: they are two people")
	l.want(append(listed, "William Lee yes")...)
}

func TestAFalseClaimHarmsNobody(t *testing.T) {
	t.Parallel()
	l := inviteTheClub(t)
	joker := l.visitor("a joker").sayYes("Ann Lee", "")
	joker.tap("Change your reply")
	if address := joker.value("E-mail"); address != "" {
		t.Errorf("the claim reads the address %q", address)
	}
	joker.open(l.page("people/p1")).tap("I can’t come after all")
	for _, secret := range []string{"ann@example.org", "555-0101", "Needs a ride", "e-mail address"} {
		joker.seeNo(secret)
	}
	joker.tap("Yes, I’m not coming")
	joker.see("Sorry you can’t come")

	ann := l.visitor("Ann").sayYes("Ann Lee", "")
	ann.tap("Yes, that’s me")
	ann.see("One more step")
	host := l.host.open(l.page("people"))
	host.tap("See who claimed a listed name")
	host.inspect("claims")
	host.tap("Not them: undo it")
	host.seeNo("Not them")
	host.tap("Yes, let it in")
	ann.see("You’re in, Ann Lee")
	joker.open(l.page("play/p1")).see("Your link to this event no longer works")
	host.open(l.page("people/p1")).see("ann@example.org", "555-0101", "Needs a ride")

	host.open(l.page("people")).tap("Close sign-ups")
	host.see("Sign-ups are closed")
	joker.open(l.invitation).see("The host has closed sign-ups")
	joker.open(l.joinLink()).see("The host has closed sign-ups")
	ann.open(l.page("play/p1")).see("You’re in, Ann Lee")
}

func TestANamesakeIsTakenForAListedGuest(t *testing.T) {
	t.Parallel()
	l := inviteTheClub(t)
	ann := l.visitor("another Ann").sayYes("Ann Lee", "")
	ann.tap("Not the person on the host’s list?")
	ann.tap("We only share a name")
	ann.see("You’re in, Ann Lee (2)")
	l.want("Ann Lee invited ann@example.org", "Jeen Smith invited jean@example.org", "Sue Ray invited sue@example.org", "Ann Lee yes")
}

func TestAGuestGoesBackFromTheQuestion(t *testing.T) {
	t.Parallel()
	l := inviteTheClub(t)
	sue := l.visitor("Sue").sayYes("Susan Ray", "")
	sue.tap("Yes, that’s me")
	sue.see("You’re in, Sue Ray")
	evaluate[bool](sue, "setTimeout(() => history.back()) > 0")
	sue.see("See Sue Ray’s reply")
}

func TestAMatchInThePreviewIsNeverGuessed(t *testing.T) {
	t.Parallel()
	l := inviteTheClub(t)
	l.read("Name\r\nAnne Lee\r\n")
	// The answer looks the same as the page before it, so only its loading shows that it has come.
	before := l.host.loadedAt()
	l.host.tap("Keep this row")
	l.host.waitTo("load the answer", func() bool { return ask[bool](l.host, "loadedAfter", before) })
	l.host.see("This may be Ann Lee", "Before you can save")
	l.host.tap("The same person as Ann Lee")
	l.host.tap("Keep this row")
	l.host.tap("Update 1 person")
	l.want("Anne Lee invited ann@example.org", "Jeen Smith invited jean@example.org", "Sue Ray invited sue@example.org")
}

func TestTheHostIsToldOfAClaimThatCancels(t *testing.T) {
	t.Parallel()
	l := inviteTheClub(t)
	l.act(fields{"type": "import", "text": "Name,RSVP\nAnn Lee,yes"})
	joker := l.visitor("a joker")
	joker.fill("Your name", "Ann Lee")
	joker.tap("I can’t come")
	l.host.see("You had them down as coming. Now: Not coming.")
	l.host.tap("Not them: undo it")
	l.want("Ann Lee yes ann@example.org", "Jeen Smith invited jean@example.org", "Sue Ray invited sue@example.org")
}

func TestTheHostSaysWhatARepeatedAmountIsAndTheBuyerNamesHerGuest(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	e := s.create(fields{"title": "Spring Bunco", "preset": "hall", "dice": "tallied", "players": []string{"Nora Quill"}})
	host := s.phone("Host").open(e.hostLink()).open(e.page("import"))
	host.fill("Paste names", "Order ID,Name,Amount\n7,Nora Quill,50\n7,Nora Quill,50")
	host.tap("See how it reads")
	host.see("please say what the amounts are")
	host.inspect("amounts")
	host.tap("The whole order’s total")
	host.see("This adds 2 tickets · $50 online · 1 unnamed place")
	host.tap("Add 1 person and update 1")
	host.see("2 paid, so the pot is $50")

	nora := s.phone("Nora").open(e.playerLink(0)).open(e.page("people/p1"))
	nora.fill("Name for Nora’s guest 2", "Tess Varga")
	nora.inspect("naming")
	nora.tap("Save the name for")
	host.see("Tess Varga")
}
