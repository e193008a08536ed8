package e2e

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"bunco/internal/server/api"
)

// A supper is a potluck and two rounds, from the invitation to next month's.
type supper struct {
	*event
	t            *testing.T
	host         *phone
	invitation   string
	points, wins map[string]int // the test's own book
}

// Gus never comes, Ida cancels, and Kit only eats.
var supperPlayers = []string{"Ann", "Bob", "Cy", "Di", "Eve", "Flo", "Hal", "Jo"}

func TestFromInvitationToPayout(t *testing.T) {
	t.Parallel()
	s := newPublicSite(t)
	host := s.laptop("the host").open("/new")
	host.tap("A phone at each table")
	host.tap("Its name and rules")
	host.fill("What’s it called?", "Harvest supper")
	host.tap("Hall night")
	host.tap("Create the event")
	host.see("Get ready")
	n := &supper{event: s.eventOn(host), t: t, host: host, points: map[string]int{}, wins: map[string]int{}}

	n.goTo("Date and place").see("Which day?")
	host.writeInvitation("St Anne’s hall", "Bring a fork.", "10")
	n.invitation = host.value("The invitation’s link")
	n.goTo("Potluck").askFor("2 mains, 1 dessert")
	n.goTo("Money and prizes").setMoney()
	n.changeTheRules()
	n.addLists()
	couple, hal := n.replyAsACouple(), s.phone("Hal").open(n.invitation).sayYes("Hal", "")
	n.raceForTheDessert(couple, hal)
	n.waitAndMoveUp()
	n.checkIn()
	n.play()
	n.wantThePayout()
	n.hostAgain()
}

// goTo opens one of the host's pages from their menu.
func (n *supper) goTo(label string) *phone {
	n.t.Helper()
	n.host.open(n.page("host")).goTo(label)
	return n.host
}

func (n *supper) wantIn(what, text string, parts ...string) {
	n.t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			n.t.Fatalf("%s lacks %q:\n%s", what, part, text)
		}
	}
}

func (n *supper) changeTheRules() {
	host := n.goTo("House rules")
	host.see("How long will it take?")
	before := host.texts("#length .lead")[0]
	host.fill("How many games?", "1")
	host.tap("Save the rules")
	host.seeNo(before)
	host.tap("More rules")
	host.tap("Seats and partners")
	host.choose("First seats", "Go in sign-up order")
	host.settle()

	host.tap("Keep these rules in a file")
	file := host.download("Download the rules")
	n.wantIn("the rules file", file, "games = 1\n", "rounds = 10\n", "signup")
	host.attach("Or use a rules file", "ours.toml", strings.Replace(file, "rounds = 10\n", "rounds = 2\n", 1))
	host.tap("Use this file")
	host.waitTo("see the file’s rules", func() bool { return host.value("Rounds in each game") == "2" })
}

func (n *supper) addLists() {
	host := n.goTo("Add a list of names")
	host.fill("Paste names", `To: Cy <cy@example.org>; "Di" <di@example.org>; Eve <eve@example.org>`)
	host.tap("See how it reads")
	host.see("Nothing is saved yet", "di@example.org")
	host.tap("Add 3 people")
	host.see("3 playing")

	host.tap("Add a list of names")
	host.attach("Or choose a spreadsheet", "club.csv", "Bunco sign-up;\r\n;\r\nE-mail;Guest\r\ncy@example.org;Cy\r\n; Flo \r\ngus@example.org;Gus\r\n")
	host.tap("See how it reads")
	host.see("2 new", "1 unchanged")
	host.tap("Add 2 people")
	host.see("5 playing: 2 tables with 3 ghosts. 3 more would fill them")
}

func (n *supper) replyAsACouple() *phone {
	couple := n.site.phone("the couple").open(n.invitation)
	couple.see("Harvest supper", "November", "St Anne’s hall", "Bring a fork.", "$5.35 for each player", "5 places left")
	n.wantIn("the calendar file", couple.download("Add it to my calendar"), "SUMMARY:Harvest supper", fmt.Sprint(nextYear, "1115T000000Z"))
	couple.sayYes("Ann", "").see("You’re in, Ann!")
	couple.tap("Bring someone")
	couple.fill("E-mail", "ann@example.org")
	couple.fill("Their name", "Bob")
	couple.choose("Member, spouse or friend: person 2", "Spouse")
	couple.tap("Save the reply")
	couple.see("You’re in, Ann!", "With Bob")
	couple.seeIn("[aria-label='People on this phone'] a", "Ann", "Bob")
	n.host.see("7 playing", "Playing, with Ann")
	return couple
}

func (n *supper) raceForTheDessert(ann, hal *phone) {
	dishes := map[*phone]string{ann: "Apple pie", hal: "Trifle"}
	for p, dish := range dishes {
		p.tap("Say what you’ll bring")
		p.describeDish("Dessert", dish)
	}
	// Both press before either request leaves, so that neither has heard of the other.
	for p := range dishes {
		evaluate[bool](p, `new Promise((pressed) => {
			const send = fetch, held = new Promise((go) => (window.letGo = go));
			window.fetch = (...request) => (pressed(true), held.then(() => send(...request)));
			document.querySelector("#bring button").click();
		})`)
	}
	for p := range dishes {
		evaluate[bool](p, "letGo(), true")
	}
	var winner, loser *phone
	ann.waitTo("see who has the dessert", func() bool {
		switch text := ann.text(); {
		case strings.Contains(text, "Apple pie from Ann"):
			winner, loser = ann, hal
		case strings.Contains(text, "Trifle from Hal"):
			winner, loser = hal, ann
		}
		return winner != nil
	})
	loser.see("Someone has just taken the last of the dessert", "all taken", dishes[winner]+" from")
	winner.seeNo(dishes[loser])
	if kept := loser.value("What is it?"); kept != dishes[loser] {
		n.t.Errorf("the refused form has %q, want %q", kept, dishes[loser])
	}
	loser.tap("An extra")
	loser.tap("Put it on the list")
	winner.see("Extras "+dishes[loser]+" from", "We still need mains (2).")
	if page := evaluate[string](hal, "document.documentElement.outerHTML"); strings.Contains(page, "@example.org") {
		n.t.Errorf("Hal’s page has someone’s address: %s", page)
	}
}

func (n *supper) waitAndMoveUp() {
	ida := n.site.phone("Ida").open(n.invitation).sayYes("Ida", "")
	ida.see("You’re in, Ida!")
	jo := n.site.phone("Jo").open(n.invitation)
	jo.see("1 place left")
	jo.tap("Bring someone")
	jo.fill("Their name", "Kit")
	jo.choose("Playing, or only eating: person 2", "Only eating")
	jo.sayYes("Jo", "").see("You’re on the waiting list, Jo", "With Kit", "1st in line")
	n.host.see("9 playing", "2 waiting")

	ida.tap("Change your reply")
	ida.tapIn(".answers-row", "No")
	ida.tap("Save the reply")
	ida.see("Sorry you can’t come, Ida")
	jo.see("You’re in, Jo!")
	n.host.see("9 playing", "1 only eating, 1 not coming")
}

func (n *supper) checkIn() {
	host := n.host
	host.tap("Check people in at the door")
	all := decode[api.Guests](host.t, host.site.eventOn(host).get("/guests")).Guests
	for i, name := range supperPlayers {
		row := "#at-door-" + string(all[slices.IndexFunc(all, func(g api.Guest) bool { return g.Name == name })].ID)
		host.tapIn(row, "Take $5.35")
		// The rest pay later, by the one tap under People.
		host.tapIn(row, map[bool]string{true: "Cash", false: "Check in, and pay later"}[i == len(supperPlayers)-1])
		host.see(fmt.Sprint(i+1, " of 10 here"))
	}
	host.open(strings.Replace(host.address(), "/door", "/people", 1))
	for i, name := range supperPlayers[:len(supperPlayers)-1] {
		host.tap("Paid: " + name)
		host.see(fmt.Sprint(i+2, " paid, so"))
	}
	host.see("8 playing: 2 tables, with every seat taken", "1 not checked in", "the pot is $42.80")
	n.wantIn("the guest list", host.download("Download as CSV"), "Ann,ann@example.org", "Gus,gus@example.org", "Kit")
}

func (n *supper) play() {
	host := n.host.open(n.page("host"))
	host.tap("Next: get ready")
	host.tap("No need to print")
	host.see("Start playing")
	// No two people can end level on points, as partners change.
	for i, scores := range [][4]int{{21, 14, 7, 0}, {1, 24, 2, 6}} {
		host.tapIn("form:has(#next-step)", "Start")
		host.see(fmt.Sprintf("ound %d of 2", i+1), "No score yet")
		pairs := host.pairs()
		if seated := slices.Sorted(slices.Values(slices.Concat(pairs...))); !slices.Equal(seated, supperPlayers) {
			n.t.Fatalf("round %d seats %q, want %q", i+1, seated, supperPlayers)
		}
		for team, pair := range pairs {
			for _, name := range pair {
				n.points[name] += scores[team]
				if scores[team] > scores[team^1] {
					n.wins[name]++
				}
			}
		}
		host.tap("Type scores from paper")
		host.typeRow(gridRow(i+1, 1), scores[0], scores[1], scores[2], scores[3])
		host.seeIn(gridRow(i+1, 2)+" .status", "✓ Saved")
		host.tap("Back to hosting")
	}
}

// owed works out, in cents, what setMoney's prizes give each winner.
func (n *supper) owed(forPrizes int) map[string]int {
	ranked := slices.SortedFunc(maps.Keys(n.points), func(a, b string) int { return cmp.Compare(n.points[b], n.points[a]) })
	owed := map[string]int{ranked[0]: forPrizes * 33 / 100, ranked[1]: forPrizes * 17 / 100}
	most := slices.Max(slices.Collect(maps.Values(n.wins)))
	level := slices.DeleteFunc(ranked, func(name string) bool { return n.wins[name] < most })
	for _, name := range level {
		owed[name] += 701 / len(level)
	}
	return owed
}

func (n *supper) wantThePayout() {
	host := n.host
	host.tap("Draw for “A candle”")
	host.seeNo("Draw for “A candle”")
	fund := 535 * len(supperPlayers)
	kept := fund * 15 / 100
	want := n.owed(fund - kept)
	lucky := host.texts(".prize:last-child .winner strong")[0]
	if want[lucky] > 0 || !slices.Contains(supperPlayers, lucky) {
		n.t.Errorf("the door prize went to %s, and the other prizes to %v", lucky, want)
	}
	want[lucky], want["Set aside for the food bank"] = 200, kept
	left := fund
	for _, cents := range want {
		left -= cents
	}
	want["Left over, also for the food bank"], want["The pot: 8 paid $5.35"] = left, fund

	host.tap("Print the payout sheet")
	host.see("Back to the list")
	got, sums := map[string]int{}, host.texts("#payout .sum")
	for i, line := range host.texts("#payout tr > th:first-child:not(:has(bdi)), #payout tr > th > bdi") {
		dollars, err := strconv.ParseFloat(strings.TrimPrefix(sums[i], "$"), 64)
		must(n.t, err)
		got[line] = int(math.Round(100 * dollars))
	}
	if !maps.Equal(got, want) || len(sums) != len(want) {
		n.t.Errorf("the payout sheet has %v in %d lines, want %v", got, len(sums), want)
	}
}

func (n *supper) hostAgain() {
	host := n.goTo("Host it again")
	host.fill("What’s the next one called?", "Winter supper")
	host.tap("Make it for someone else")
	next := n.site.laptop("the next host").open(host.value("Give this link to the next host"))
	next.see("Winter supper", "When is it?")
	winter := n.site.eventOn(next)
	next.open(winter.page("people")).see("11 yet to reply")
	next.open(winter.page("house-rules"))
	if games, rounds := next.value("How many games?"), next.value("Rounds in each game"); games != "1" || rounds != "2" {
		n.t.Errorf("next month has %s games of %s rounds", games, rounds)
	}
	next.open(winter.page("potluck")).see("We still need mains (2) and dessert (1).")

	n.goTo("Host it again").tap("Delete this event")
	host.tap("Yes, delete it for good")
	host.see("Joining a game?", "Winter supper")
	host.seeNo("Harvest supper")
	host.open(n.invitation).see("No event has that code")
	next.open(winter.page("people")).see("11 people")
}
