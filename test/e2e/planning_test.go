package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

var nextYear = time.Now().Year() + 1

func (p *phone) writeInvitation(where, note, capacity string) {
	p.t.Helper()
	p.pick("Which day?", fmt.Sprint(nextYear, "-11-14"))
	p.pick("What time?", "19:00")
	p.tap("A limit on numbers")
	p.fill("Time zone", "America/Toronto")
	p.fill("Where?", where)
	p.fill("A note from you", note)
	p.fill("The most people", capacity)
	page := p.address()
	p.tap("Save the invitation")
	p.see("Everything else")
	p.open(page).see("The invitation")
}

// sayYes replies on an invitation, for someone and perhaps one more.
func (p *phone) sayYes(name, with string) *phone {
	p.t.Helper()
	p.fill("Your name", name)
	p.tap("Yes, I’m coming")
	if with != "" {
		p.bringAlong(with)
	}
	return p
}

func (p *phone) bringAlong(name string) {
	p.t.Helper()
	p.see("Change your reply")
	p.tap("Bring someone")
	p.fill("Their name", name)
	p.tap("Save the reply")
}

func (p *phone) askFor(wanted string) {
	p.t.Helper()
	for i, course := range strings.Split(wanted, ", ") {
		count, kind, _ := strings.Cut(course, " ")
		p.fill(fmt.Sprint("How many, line ", i+1), count)
		p.fill(fmt.Sprint("Kind of dish, line ", i+1), kind)
	}
	p.tap("Save what’s wanted")
	p.see("We still need")
	p.settle()
}

func (p *phone) describeDish(course, dish string) {
	p.t.Helper()
	p.tapIn("#bring", course)
	p.fill("What is it?", dish)
}

func (p *phone) bring(course, dish string) {
	p.t.Helper()
	p.describeDish(course, dish)
	p.tap("Put it on the list")
	p.settle()
}

// setMoney, for a hall night, chooses sums that do not divide evenly.
func (p *phone) setMoney() {
	p.t.Helper()
	p.fill("Buy-in", "5.35")
	p.share("Set aside", "15")
	p.fill("Who is that for", "the food bank")
	p.share("1st", "33")
	p.share("2nd", "17")
	p.tap("Most wins")
	p.tapIn(`[aria-label="Most wins"]`, "1st")
	p.press("7.01")
	p.fill("What is the door prize?", "A candle")
	p.fill("Money for each winner", "2")
	p.tap("Save")
	p.see("so the pot is")
}

func (p *phone) share(label, percent string) {
	p.t.Helper()
	p.fill(label, percent)
	p.choose("Money or a share: "+label, "%")
}

func (p *phone) markPaid(people ...string) {
	p.t.Helper()
	for i, name := range people {
		p.tap("Paid: " + name)
		p.see(fmt.Sprint(i+1, " paid, so"))
	}
}

func TestALaptopAtHomeTakesRepliesByHand(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	e := s.tallied(crowd(3), fields{})
	host := s.phone("the host").open(e.hostLink()).open(e.page("invitation"))
	host.writeInvitation("Our kitchen", "Bring a fork.", "")
	host.see("can’t be reached from people’s homes")
	if text := host.copy("Copy the invitation"); strings.Contains(text, hostName) || !strings.Contains(text, "Where: Our kitchen") {
		t.Errorf("the e-mail is %q, want the place and no link", text)
	}
	host.open(e.page("replies")).inspect("replies")
	host.tap("Enter a reply for a couple")
	host.fill("Name", "Zelda")
	host.tap("Save the reply")
	host.see("Zelda", "4 playing")
}

// planningTour shows every page around the dice.
func planningTour(t *testing.T, at stop) {
	t.Helper()
	s := newPublicSite(t)
	e := s.create(fields{"title": title, "preset": "hall", "dice": "tallied", "players": awkwardNames, "rules": fields{"seating": "signup"}})
	host, guest := s.phone("the host").open(e.hostLink()), s.phone("a guest")
	at.visit(host.open(e.page("invitation")), "invitation-blank", "Which day?")
	host.writeInvitation(markup, markup+"\nBring a fork.", "8")
	at.visit(host, "invitation-made", "Copy the invitation")
	at.visit(host.open(e.page("messages")), "messages", "A reminder", markup)
	host.open(e.page("invitation"))
	link := host.value("The invitation’s link")
	host.open(e.page("money")).setMoney()
	at.visit(host, "money", "Door prize")
	host.open(e.page("potluck")).askFor("2 mains, 1 dessert, 1 " + long)
	host.choose("Who is bringing it?", markup)
	host.tapIn(".ticks", "")
	host.bring("Mains", markup)
	at.visit(host, "potluck-host", markup+" from")

	at.visit(host.open(e.page("import")), "import", "Paste names")
	host.fill("Paste names", "Zed "+long+" <"+strings.ToLower(long)+"@example.org>\n"+awkwardNames[1])
	host.tap("See how it reads")
	at.visit(host, "import-read", "Nothing is saved yet", "Unchanged")
	host.tap("They’re invited")
	host.tap("Add 1 person")
	host.see("1 yet to reply")

	at.visit(guest.open(link), "invitation", title, markup, "1 place left")
	s.phone("a quicker guest").open(link).sayYes("Yan", "").see("You’re in, Yan!")
	at.visit(guest.sayYes("Zed", ""), "invitation-namesake", "Is that you?")
	guest.tap("Yes, that’s me")
	guest.bringAlong("Bob " + long)
	at.visit(guest, "waiting-list", "on the waiting list")
	guest.tap("Change your reply")
	at.visit(guest, "reply", "Save the reply")
	at.visit(guest.open(e.page("potluck")), "potluck", "Bring something")

	e.act(fields{"type": "admit", "players": strings.Fields("p1 p2 p3 p4 p5 p6")})
	host.open(e.page("people"))
	host.markPaid(awkwardNames[:6]...)
	at.visit(host, "check-in", "Not checked in")
	for _, sheet := range []string{"invitation", "potluck", "labels"} {
		at.visit(host.open(e.page("print/"+sheet)), "print-"+sheet, markup)
	}
	host.resize(laptop)
	at.visit(host.open(e.page("host")), "door", "Everything else")
	host.open(e.page("house-rules")).tap("Keep these rules in a file")
	host.tap("More rules")
	host.tap("Seats and partners")
	at.visit(host, "house-rules", "How long will it take?", "First seats")
	host.resize(handheld)

	e.nextRound()
	at.visit(host.open(e.page("house-rules")), "house-rules-locked", "The rules are locked")
	e.final(1, 1, 21, 3)
	e.final(1, 2, 9, 3)
	e.act(fields{"type": "end"})
	host.open(e.page("host")).tap("Draw for")
	at.visit(host, "payout", "Paying out")
	host.tap("A candle:")
	at.visit(host.open(e.page("print/payout")), "print-payout", "Left over")
	host.open(e.page("again")).tap("Delete this event")
	at.visit(host, "again", "Yes, delete it for good")
	host.tap("Make it for someone else")
	at.visit(host, "hand-over", "Give this link to the next host")
}

func TestEveryListInAReplyHasALabelInSight(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	e := s.tallied(crowd(1), fields{})
	host := s.laptop("the host")
	host.open(e.hostLink()).open(e.page("reply")).tap("Bring someone")
	host.inspect("reply")
	host.seeIn("label:has(+ select)", "Member, spouse or friend", "Playing, or only eating", "Member, spouse or friend", "Playing, or only eating")
}
